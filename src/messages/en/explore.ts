// What Explore finds, what it did not try, and the moves of a run that it shows.
import { formatList } from '../language.js';
import type { Message, Say } from '../message.js';
import { t, texts } from '../t.js';
import { quote } from './grammar.js';

type Step = { step: string };
type Path = { from: string; to: string };
type Field = { field: string };

const HEADINGS = texts({
  incident: 'A run ends in an incident',
  failure: 'A run ends in a failure',
  'dead-end': 'A run ends in a dead end',
  nobody: 'A run comes to a task that nobody may answer',
  'two-outcomes': 'A run goes on to two outcomes at once',
  'never-taken': 'A path is never taken',
});

export const explore = {
  'explore.heading': (p: { kind: keyof typeof HEADINGS }) => HEADINGS[p.kind],
  'explore.noBranchLeft': () => t('No branch is left, and none reached an end.'),
  'explore.noEventType': (p: Step) => t('“{step}” names no event type, so it waits for ever.', p),
  'explore.noWayToEnd': (p: Step) => t('No path leads from “{step}” to an end.', p),
  'explore.backAndOn': (p: Path & { other: string }) =>
    t('“{from}” sends the work back to “{to}”, while it also goes on to “{other}”.', p),
  'explore.twoEnds': (p: { first: string; second: string }) =>
    t('The same instance comes to both “{first}” and “{second}”. If both are meant, mark both ends as good.', p),
  'explore.nobodyNamed': (p: Step) =>
    t('Nobody may answer “{step}”. The answer that should name its person is blank.', p),
  'explore.personBarred': ({ step, person, why }: Step & { person: string; why: Message }, say: Say) =>
    t('Nobody may answer “{step}”. It is for {person} alone. {why}', { step, person, why: say(why) }),
  'explore.endless': () => t('From here on it goes round for ever: no answer leads to an end.'),
  'explore.neverTaken': (p: Path) =>
    t('No answer leads from “{from}” to “{to}”. Change the conditions there, or remove the path.', p),

  'untried.states': () => t('There are more situations than the search looks at.'),
  'untried.depth': (p: { moves: number }) => t('Some runs go on for more than {moves} moves.', p),
  'untried.orders': () => t('So many steps are open at once that only some of their orders were tried.'),
  'untried.answers': (p: Step) => t('“{step}” accepted none of the answers that were made up for it.', p),
  'untried.path': (p: Path) => t('No run that was tried took the path from “{from}” to “{to}”.', p),
  'untried.combinations': (p: Step) => t('Not every combination of the answers to “{step}” was tried.', p),
  'untried.mixes': (p: Step & Field) => t('Not every mix of items was tried for “{field}” in “{step}”.', p),
  'untried.items': (p: Field) => t('Nothing says what the items of “{field}” are, so only sample texts were tried.', p),
  'untried.values': (p: Field & Partial<Step>) =>
    p.step === undefined
      ? t('Only sample values were tried for “{field}”, since a condition calculates with it.', p)
      : t('Only sample values were tried for “{field}” in “{step}”, since a condition calculates with it.', p),
  'untried.morePresses': (p: { name: string; times: number }) =>
    t('“{name}” was tried up to {times} times in a run.', p),
  'untried.longerList': (p: Field & { items: number }) => t('“{field}” was tried with up to {items} items.', p),

  'run.timer': (p: Step) => t('Time passes until the next timer of “{step}”.', p),
  'run.fails': (p: Step) => t('“{step}” fails.', p),
  'run.madeToFail': () => t('The search made it fail.'),
  'run.justInTime': (p: { move: Message }, say: Say) => t('Just before the next timer: {move}', { move: say(p.move) }),
  'run.move': (p: { what: Message; values: readonly { label: string; value: Message }[] }, say: Say) => {
    const listed = p.values.map(({ label, value }) => `${label}: ${say(value)}`);
    const what = say(p.what);
    return listed.length > 0 ? t('{what} with {values}.', { what, values: formatList(listed, 'none') }) : `${what}.`;
  },
  'run.event': (p: { type: string }) => t('The event “{type}” comes', p),
  'run.press': (p: Step & { button: string }) => t('“{button}” is pressed at “{step}”', p),
  'run.start': (p: { by?: string | undefined }) =>
    p.by === undefined ? t('The workflow starts') : t('The workflow is started by {by}', p),
  'run.step': (
    p: Step & { item?: { number: number; count: number } | undefined; isEvent: boolean; by?: string | undefined },
  ) => {
    const step = p.item
      ? t('“{step}” ({number} of {count})', { step: p.step, number: p.item.number, count: p.item.count })
      : quote(p.step);
    if (p.isEvent) return t('{step} gets its event', { step });
    return p.by === undefined
      ? t('{step} is completed', { step })
      : t('{step} is completed by {by}', { step, by: p.by });
  },
  'run.value': (p: { is: 'blank' | 'yes' | 'no' | 'given' | 'notAsked' }) =>
    t('{is, select, blank {blank} yes {Yes} no {No} given {given} other {not asked}} ## an answer', p),
  'run.entries': (p: { count: number }) => t('{count} given ## entries of a list', p),
  'run.options': (p: { chosen: readonly Message[] }, say: Say) => formatList(p.chosen.map((option) => say(option))),
};

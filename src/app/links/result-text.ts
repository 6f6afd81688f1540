// An instance's result as a message: how it ended, and how its choices were answered in the last round.
import { isVisit, type Visit } from '../../engine/history.js';
import { getOwn } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { type Field, keyOf, kindOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import { answerText } from '../form/answer-text.js';
import type { Chronicle } from '../instance/history.js';
import { isSealed } from '../instance/sealed.js';
import { isPlainEnd } from '../instance/standing.js';
import { formatDateTime, formatList, formatNumber } from '../ui/format.js';

interface Tally {
  readonly field: Field;
  /** The authors of each answer, by its words. */
  readonly given: Map<string, (string | undefined)[]>;
}

const noAnswer = () => t('No answer');
const awaited = () => t('Still to answer');

function lastRound({ view, history, rounds }: Chronicle): Visit[] {
  // A for-each step's own visit is no task: its items are.
  const tasks = history
    .filter(isVisit)
    .filter(({ nodeId, items }) => view.nodes.get(nodeId)?.type === 'human-task' && items === undefined);
  const latest = new Map(tasks.map(({ nodeId, seq }) => [nodeId, rounds?.get(seq)]));
  return tasks.filter(({ nodeId, seq }) => rounds?.get(seq) === latest.get(nodeId));
}

function talliesOf(chronicle: Chronicle): Tally[] {
  const { view } = chronicle;
  const tallies = new Map<string, Tally>();
  for (const visit of lastRound(chronicle)) {
    const { id, nodeId, output, outcome, completedOn, by, onBehalfOf, item } = visit;
    if (isSealed(view, visit)) continue;
    const person =
      onBehalfOf ??
      by ??
      view.tokens.get(id)?.task?.assignee ??
      (typeof item?.value === 'string' ? item.value : undefined);
    for (const field of view.fieldsOf(nodeId).filter((each) => ['choice', 'yes-no'].includes(kindOf(each)))) {
      const labels = optionsOf(field).map(({ label }) => label);
      const question = JSON.stringify([labelOf(field), labels]);
      const tally = tallies.get(question) ?? { field, given: new Map(labels.map((label) => [label, []])) };
      tallies.set(question, tally);
      const answer = outcome || !output ? '' : answerText(getOwn(output, keyOf(field)), field);
      const words = completedOn === undefined ? awaited() : answer || noAnswer();
      tally.given.set(words, [...(tally.given.get(words) ?? []), person]);
    }
  }
  return [...tallies.values()];
}

function standing({ view }: Chronicle): string {
  const { state, updatedAt } = view.detail;
  const when = formatDateTime(updatedAt);
  if (state.status === 'waiting') return t('Not finished yet. As of {when}.', { when });
  if (state.status !== 'completed')
    return state.status === 'failed' ? t('Failed on {when}.', { when }) : t('Cancelled on {when}.', { when });
  const end = view.nameOf(state.endNodeId ?? '');
  return t('{end}, on {when}.', { end: isPlainEnd(end) ? t('Finished') : end, when });
}

function standingLine(chronicle: Chronicle): string {
  const doubt = chronicle.view.detail.home ? '' : t('This is from a copy, which may lack later answers.');
  return `${standing(chronicle)} ${doubt}`.trim();
}

export function resultText(chronicle: Chronicle, withNames: boolean): string {
  const blocks = talliesOf(chronicle).map(({ field, given }) => {
    const lines = [...given].map(([words, people]) => {
      const names = withNames ? formatList(people.filter((person) => person !== undefined)) : '';
      return `${words}: ${formatNumber(people.length)}${names ? ` (${names})` : ''}`;
    });
    return [labelOf(field), ...lines].join('\n');
  });
  return [`${chronicle.view.detail.title}\n${standingLine(chronicle)}`, ...blocks].join('\n\n');
}

import { html, nothing, type TemplateResult } from 'lit';
import { keysRead } from '../../../../expression/index.js';
import { JOIN_SETTINGS } from '../../../../workflow/checks/join-settings.js';
import { parseDuration } from '../../../../workflow/duration.js';
import type { JoinKind, JoinSettings, JoinTimeout, WhenFired, WorkflowNode } from '../../../../workflow/format.js';
import { declaredJoin, nameOf } from '../../../../workflow/reading.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { branchesInto, durationWords, joinWords } from '../../../diagram/words.js';
import { formatList } from '../../../ui/format.js';
import { banner } from '../../../ui/marks.js';
import { namer } from '../../edits/create.js';
import { patched } from '../../edits/members.js';
import { type Choice, checkbox, KEY, numberField, parsedField, section, selectField } from '../controls/basic.js';
import { clauseFor, conditionField } from '../controls/condition.js';
import { durationField } from '../controls/duration.js';
import { mappingRows } from '../controls/pairs.js';
import { group, rows } from '../controls/rows.js';
import type { Desk } from '../desk.js';
import { knownOnArriving, type Vocabulary, waysWithout } from '../reading/answers.js';
import { writeRule } from '../reading/clauses.js';
import { writePath } from '../reading/source.js';
import type { Slot } from '../slot.js';

type Share = 'count' | 'percent' | 'majority';

const KINDS: readonly Choice<JoinKind>[] = [
  ['wait_all', 'When all have arrived'],
  ['matching', 'When all that set out have arrived'],
  ['threshold', 'When some have arrived'],
  ['quorum', 'When enough say yes'],
  ['immediate', 'Each time one arrives'],
];
const KIND_HELP: Readonly<Record<JoinKind, string>> = {
  wait_all: 'Every path must deliver. If one is skipped or cancelled, someone is asked to sort it out.',
  matching: 'Paths that were skipped or cancelled are not waited for.',
  threshold: 'The first to arrive count, whatever they say.',
  quorum: 'It also continues as soon as too few can still say yes, so test its result on the paths that follow.',
  immediate: 'For paths of which only one is taken, and for loops.',
};
const SHARES: readonly Choice<Share>[] = [
  ['count', 'A number of them'],
  ['majority', 'More than half'],
  ['percent', 'A percentage'],
];
const WHEN_FIRED: readonly Choice<WhenFired>[] = [
  ['cancel_heading', 'Withdraw what was heading here'],
  ['cancel_split', 'Withdraw all that the split began'],
  ['ignore', 'Let it finish, without counting it'],
];

/** Keeps what the new kind can use, and fills in what it needs with a likely choice. */
function withKind(
  old: JoinSettings | undefined,
  kind: JoinKind,
  desk: Desk,
  known: Vocabulary,
  ways: number,
): JoinSettings {
  const unused = JOIN_SETTINGS.quorum.filter((setting) => !JOIN_SETTINGS[kind].includes(setting));
  const join = patched<JoinSettings>(
    { ...old, kind },
    Object.fromEntries(unused.map((setting) => [setting, undefined])),
  );
  if (kind === 'threshold') return { ...join, count: join.count ?? 1 };
  if (kind !== 'quorum') return join;
  const vote = known.answers.find((answer) => answer.kind === 'yes-no' || answer.kind === 'choice');
  const results = desk.workflow.nodes.map((node) => node.join?.resultKey ?? '');
  return patched(join, {
    count: join.count ?? Math.floor(ways / 2) + 1,
    condition: vote && writeRule({ joiner: '&&', clauses: [clauseFor(vote)] }),
    resultKey: join.resultKey ?? namer(results, '')('result'),
  });
}

function sentence(desk: Desk, linked: LinkedNode, join: JoinSettings): string {
  if (join.kind === 'immediate') return 'Continue each time a path arrives.';
  const plain = { ...linked, node: { ...linked.node, join: patched(join, { timeout: undefined }) } };
  const fixed: Partial<Record<JoinKind, string>> = {
    wait_all: 'all have arrived',
    matching: 'all that set out have arrived',
  };
  const rule = `Continue when ${fixed[join.kind] ?? joinWords(desk.links, plain)?.long}`;
  if (!join.timeout) return `${rule}.`;
  const after = `${durationWords(join.timeout.after)} after the first arrives`;
  return join.timeout.action === 'incident' ? `${rule}. Ask for help ${after}.` : `${rule}, or ${after}.`;
}

export function joinSection(desk: Desk, linked: LinkedNode, node: Slot<WorkflowNode>): unknown {
  const ways = branchesInto(desk.links, linked) ?? linked.incoming.length;
  const join = declaredJoin(linked.node, linked.incoming.length);
  if (!join && ways < 2) return nothing;
  const known = knownOnArriving(desk.links, linked.node);
  const slot = node.at('join').as('settings', join, (next) => next);
  const kind = slot.as('choice', join?.kind, (next) => next && withKind(join, next, desk, known, ways));
  const undeclared: Choice<JoinKind>[] = join ? [] : [[undefined, 'As the drawing suggests']];
  return section('Where paths meet', linked.node.type !== 'end' || join !== undefined, [
    join ? html`<p class="sentence" role="status">${sentence(desk, linked, join)}</p>` : nothing,
    selectField(kind, [...undeclared, ...KINDS], { label: 'Continue', help: join && KIND_HELP[join.kind] }),
    join?.kind === 'threshold' ? countField(slot, 'How many must arrive') : nothing,
    join?.kind === 'quorum' ? [voteFields(slot, join, known, ways), silentWays(desk, linked, join)] : nothing,
    join && join.kind !== 'immediate' ? waitingFields(slot, join, known) : nothing,
  ]);
}

/** A voter whose field has another name is never counted, which nothing else would show. */
function silentWays({ links }: Desk, { node }: LinkedNode, { condition }: JoinSettings): unknown {
  const paths = keysRead(condition ?? '', 'branch').map((key) => writePath('branch', key));
  const names = paths.length > 0 ? waysWithout(links, node, paths).map((last) => `“${nameOf(last)}”`) : [];
  if (names.length === 0) return nothing;
  return banner(
    'warning',
    `This is not asked on the way through ${formatList(names)}. Add a field with the same name there.`,
  );
}

function countField(slot: Slot<JoinSettings>, label: string): TemplateResult {
  return numberField(slot.at('count'), { label, whole: true, least: 1, required: true });
}

function voteFields(slot: Slot<JoinSettings>, join: JoinSettings, known: Vocabulary, ways: number): TemplateResult {
  const share = (['majority', 'percent', 'count'] as const).find((member) => (join[member] ?? false) !== false);
  const sharing = slot.as<Share>('share', share, (next) =>
    patched(join, {
      count: next === 'count' ? Math.floor(ways / 2) + 1 : undefined,
      percent: next === 'percent' ? 60 : undefined,
      majority: next === 'majority' || undefined,
    }),
  );
  return html`
    ${selectField(sharing, SHARES, { label: 'Enough is' })}
    ${share === 'count' ? countField(slot, 'How many must say yes') : nothing}
    ${share === 'percent' ? numberField(slot.at('percent'), { label: 'Percent that must say yes', least: 0, most: 100, required: true }) : nothing}
    ${conditionField(slot.at('condition'), known, {
      label: 'What counts as a yes',
      otherwise: 'Give each voter’s task a field with the same label, then test it here.',
    })}
  `;
}

function waitingFields(slot: Slot<JoinSettings>, join: JoinSettings, known: Vocabulary): TemplateResult {
  const timeout = slot.at('timeout');
  const whenFired = slot.at('whenFired');
  const [first] = known.answers;
  return html`
    ${checkbox(
      timeout.as('on', Boolean(join.timeout), (on) => (on ? { after: 'P7D' } : undefined)),
      { label: 'Set a deadline' },
    )}
    ${join.timeout ? deadlineFields(timeout, join.timeout) : nothing}
    ${selectField(
      whenFired.as('choice', whenFired.value ?? 'cancel_heading', (next) => next),
      WHEN_FIRED,
      {
        label: 'Work still open when it continues',
      },
    )}
    ${parsedField(slot.at('resultKey'), KEY, { label: 'Save the result as', help: 'Later steps read “reached” or “not_reached” here.' })}
    ${group(
      'Collect from every path',
      'Saves one list, with a value from each path that arrived.',
      mappingRows(slot.at('collect'), known, 'list', {
        contextKey: 'answers',
        ...(first && { expression: first.path }),
      }),
    )}
  `;
}

function deadlineFields(slot: Slot<JoinTimeout>, { after, action }: JoinTimeout): TemplateResult {
  const actions: Choice<NonNullable<JoinTimeout['action']>>[] = [
    ['fire', 'Continue with what has arrived'],
    ['incident', 'Ask someone to sort it out'],
  ];
  const halfway = `PT${Math.max(1, Math.floor((parseDuration(after) ?? 0) / 120_000))}M`;
  const days = Math.floor((parseDuration(halfway) ?? 0) / 86_400_000);
  return html`<div class="stack nested">
    ${durationField(slot.at('after'), { label: 'Deadline', help: 'Counted from when the first path arrives.', required: true })}
    ${selectField(
      slot.at('action').as('choice', action ?? 'fire', (next) => next),
      actions,
      { label: 'When it passes' },
    )}
    ${rows(slot.at('remindAfter'), {
      noun: 'reminder',
      create: () => (days > 0 ? `P${days}D` : halfway),
      render: (reminder, number) => durationField(reminder, { label: `Reminder ${number} after`, required: true }),
    })}
  </div>`;
}

import { html, nothing, type TemplateResult } from 'lit';
import { getOwn } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import { parseDuration } from '../../../../workflow/duration.js';
import type { JoinKind, JoinSettings, JoinTimeout, WhenFired, WorkflowNode } from '../../../../workflow/format.js';
import { JOIN_KINDS } from '../../../../workflow/join-kinds.js';
import { JOIN_NAMES } from '../../../../workflow/names.js';
import { declaredJoin } from '../../../../workflow/reading.js';
import { dateWords } from '../../../diagram/condition-words.js';
import { durationWords } from '../../../diagram/duration-words.js';
import { everyStep } from '../../../diagram/every-step.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { branchesInto, joinWords } from '../../../diagram/words.js';
import { originsOf } from '../../edits/explicit.js';
import { patched, updateNode, withoutUnusedSettings } from '../../edits/members.js';
import { JOIN_EDITORS, type JoinEditor } from '../../kinds/join-kinds.js';
import { withBallotsSettled } from '../answers/ballots.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, KEY, parsedField, section, selectField } from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import { savedKeyBinding } from '../controls/following.js';
import { type Limit, limitField } from '../controls/limit.js';
import { mappingRows } from '../controls/pairs.js';
import { group, rows } from '../controls/rows.js';
import { knownOnArriving, knownOnLeaving, knownOnOpening, type Vocabulary } from '../vocabulary/vocabulary.js';

const KINDS = Object.entries(JOIN_NAMES) as Choice<JoinKind>[];
const whenFiredList = (): readonly Choice<WhenFired>[] => [
  ['cancel_heading', t('Withdraw what was heading here')],
  ['cancel_split', t('Withdraw all that the split began')],
  ['ignore', t('Let it finish, without counting it')],
];

/** Keeps what the new kind can use, and fills in what it needs with a likely choice. */
function withKind(old: JoinSettings | undefined, kind: JoinKind, panel: PanelContext, branches: number): JoinSettings {
  const join = withoutUnusedSettings({ ...old, kind });
  return JOIN_EDITORS[kind].complete?.(join, branches, panel.workflow) ?? join;
}

function sentence(panel: PanelContext, linked: LinkedNode, join: JoinSettings, editor: JoinEditor): string {
  const plain = { ...linked, node: { ...linked.node, join: patched(join, { timeout: undefined }) } };
  const rule = editor.rule ?? t('Continue when {long}', { long: joinWords(panel.links, plain)?.long });
  if (!join.timeout || !JOIN_KINDS[join.kind].waits) return `${rule}.`;
  const { at } = join.timeout;
  const when = at
    ? t('on {date} ## in place of “2 days ago”', { date: dateWords(panel.links, at) })
    : t('{duration} after the first arrives', { duration: durationWords(join.timeout.after) });
  return join.timeout.action === 'incident'
    ? t('{rule}. Ask for help {when}.', { rule, when })
    : t('{rule}, or {when}.', { rule, when });
}

export function joinSection(panel: PanelContext, linked: LinkedNode, node: Binding<WorkflowNode>): unknown {
  const branches = branchesInto(panel.links, linked) ?? linked.incoming.length;
  const join = declaredJoin(linked.node, linked.incoming.length);
  if (!join && branches < 2) return nothing;
  const known = knownOnArriving(panel.links, linked.node);
  const { id } = linked.node;
  const binding = new Binding(join, `${node.path}-join`, node.memory, (next, change) => {
    const changed = everyStep(updateNode(panel.workflow, id, { join: next }));
    // An expression passes through other answers' names while it is typed.
    if (change.typedIn || change.divert) return panel.edit(changed, change);
    const adopted = next && next.kind !== join?.kind ? JOIN_EDITORS[next.kind].onChosen?.(changed, id) : undefined;
    panel.edit(withBallotsSettled(everyStep(panel.workflow), adopted ?? changed, id), change);
  });
  const kind = binding.as('choice', join?.kind, (next) => next && withKind(join, next, panel, branches));
  // A draft can name a kind that does not exist.
  const editor = join && getOwn(JOIN_EDITORS, join.kind);
  const beforeSplit = () => {
    const split = panel.links.nodes.get(originsOf(panel.links).get(id) ?? '')?.node;
    return split ? knownOnLeaving(panel.links, split) : knownOnOpening(panel.links, linked.node);
  };
  const undeclared: Choice<JoinKind>[] = join ? [] : [[undefined, t('As the drawing suggests')]];
  return section(t('Where paths meet'), linked.node.type !== 'end' || join !== undefined, [
    editor ? html`<p class="sentence" role="status">${sentence(panel, linked, join, editor)}</p>` : nothing,
    selectField(kind, [...undeclared, ...KINDS], { label: t('Continue'), help: editor?.help }),
    editor ? editor.fields?.(binding, join, known, branches) : nothing,
    editor && JOIN_KINDS[join.kind].waits ? waitingFields(panel, binding, join, known, beforeSplit()) : nothing,
  ]);
}

function waitingFields(
  panel: PanelContext,
  binding: Binding<JoinSettings>,
  join: JoinSettings,
  known: Vocabulary,
  before: Vocabulary,
): TemplateResult {
  const whenFired = binding.at('whenFired');
  const [first] = known.answers;
  return html`
    ${fullCountField(binding, join)}
    ${deadlineFields(binding.at('timeout'), before, t('Counted from when the first path arrives.'))}
    ${selectField(
      whenFired.as('choice', whenFired.value ?? 'cancel_heading', (next) => next),
      whenFiredList(),
      {
        label: t('Work still open when it continues'),
      },
    )}
    ${parsedField(savedKeyBinding(panel, binding.at('resultKey')), KEY, { label: t('Save the result as'), help: t('Later paths can test whether it was reached.') })}
    ${group(
      t('Collect from every path'),
      t('Saves one list, with a value from each path that arrived.'),
      mappingRows(panel, binding.at('collect'), known, 'list', {
        contextKey: 'answers',
        ...(first && { expression: first.path }),
      }),
    )}
  `;
}

export function fullCountField(binding: Binding<JoinSettings>, join: JoinSettings): unknown {
  if (!JOIN_KINDS[join.kind].settings.includes('waitForAll')) return nothing;
  return checkbox(binding.at('waitForAll'), {
    label: t('Wait for the full count'),
    help: t('Otherwise it continues as soon as the result is certain.'),
  });
}

export function deadlineFields(binding: Binding<JoinTimeout>, known: Vocabulary, help: string): TemplateResult {
  const timeout = binding.value;
  const toggle = binding.as('on', Boolean(timeout), (on) => (on ? { after: 'P7D' } : undefined));
  return html`${checkbox(toggle, { label: t('Set a deadline') })}${timeout ? timeoutFields(binding, timeout, known, help) : nothing}`;
}

function timeoutFields(
  binding: Binding<JoinTimeout>,
  timeout: JoinTimeout,
  known: Vocabulary,
  help: string,
): TemplateResult {
  const { after, action } = timeout;
  const limit = binding.as<Limit>('limit', timeout, (next) => patched(timeout, { after: next?.after, at: next?.at }));
  const actions: Choice<NonNullable<JoinTimeout['action']>>[] = [
    ['fire', t('Continue with what has arrived')],
    ['incident', t('Ask someone to sort it out')],
  ];
  const halfway = `PT${Math.max(1, Math.floor((parseDuration(after ?? 'P2D') ?? 0) / 120_000))}M`;
  const days = Math.floor((parseDuration(halfway) ?? 0) / 86_400_000);
  return html`<div class="stack nested">
    ${limitField(limit, known, { label: t('Deadline'), help })}
    ${selectField(
      binding.at('action').as('choice', action ?? 'fire', (next) => next),
      actions,
      { label: t('When it passes') },
    )}
    ${rows(binding.at('remindAfter'), {
      noun: t('reminder ## follows “Add” and “Remove”'),
      create: () => (days > 0 ? `P${days}D` : halfway),
      render: (reminder, number) =>
        durationField(reminder, { label: t('Reminder {number} after', { number }), required: true }),
    })}
  </div>`;
}

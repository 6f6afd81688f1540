// What an operator can do to a branch, at the step where it stands.
import { html } from 'lit';
import { enclosingVisits } from '../../../engine/scope-queries.js';
import type { Token } from '../../../engine/state.js';
import { ITEM_WORDS } from '../../../messages/en/items.js';
import { t } from '../../../messages/t.js';
import { reviewOrigin } from '../../settings/review-origin.js';
import { outputsForm } from '../context-form.js';
import { openItemOf, openName } from '../open-items.js';
import { operate, type Situation } from '../situation.js';
import { askValues } from './ask-values.js';
import type { OperatorCommand } from './command.js';
import { deadlineCommands, moveTime } from './deadline.js';
import { decide, type Decision } from './decide.js';
import { deliverEvent } from './instance.js';
import { cancelItem } from './items.js';

function cancelBranch(situation: Situation, token: Token): Promise<void> {
  const { view } = situation;
  const { id } = token;
  const name = openName(view, token);
  const decision: Decision = {
    operation: { type: 'cancel-branch', visit: id },
    word: ({ cancelsInstance, sentences }) => ({
      heading: t('Cancel the branch at “{name}”?', { name }),
      action: cancelsInstance ? t('Cancel the instance') : t('Cancel the branch'),
      danger: true,
      sentences: [cancelsInstance ? '' : t('The step is withdrawn, and its branch goes no further.'), ...sentences],
      done: cancelsInstance
        ? t('“{title}” is cancelled.', { title: view.detail.title })
        : t('The branch at “{name}” is cancelled.', { name }),
    }),
  };
  return decide(situation, name, (now) => (now.view.tokens.has(id) ? decision : undefined));
}

export function cancelCommand(situation: Situation, token: Token): OperatorCommand {
  const item = openItemOf(situation.view, token);
  const looks = { icon: 'cancelled', danger: true } as const;
  if (item?.isWhole)
    return { ...looks, label: ITEM_WORDS.cancel, run: () => cancelItem(situation, token.id, item.name) };
  return { ...looks, label: t('Cancel the branch'), run: () => cancelBranch(situation, token) };
}

/** For a step inside an item that is a subflow: cancels that item, with all that is open in it. */
function cancelItemAround(situation: Situation, token: Token): OperatorCommand[] {
  const { view } = situation;
  if (openItemOf(view, token)?.isWhole !== false) return [];
  const around = enclosingVisits(view.detail.state, token).flatMap((visit) => view.tokens.get(visit) ?? []);
  const item = around.find((each) => each.awaits === 'subflow' && openItemOf(view, each)?.isWhole);
  return item ? [cancelCommand(situation, item)] : [];
}

function recordResult(situation: Situation, { id, nodeId }: Token): Promise<void> {
  const { view } = situation;
  const name = view.nameOf(nodeId);
  return askValues(situation, () => ({
    heading: t('Record the result of “{name}”', { name }),
    intro: html`<p>${t('The workflow goes on with these values. This cannot be undone.')}</p>`,
    action: t('Record'),
    form: outputsForm(view, nodeId),
    subject: id,
    isOpen: (now) => now.tokens.has(id),
    operation: (output) => ({ type: 'complete', visit: id, result: { status: 'completed', output } }),
    done: () => t('The result of “{name}” is recorded.', { name }),
  }));
}

/** The commands in the menu of the step's row. */
export function branchCommands(situation: Situation, token: Token): OperatorCommand[] {
  const { id: subject, nodeId, task } = token;
  const deadlines = situation.view.detail.deadlines.filter((deadline) => deadline.subject === subject);
  const commands = deadlines.flatMap((deadline) => deadlineCommands(situation, deadline));
  const due = task?.due;
  // A task with no due date of its own is due at its deadline.
  if (due !== undefined && !deadlines.some((deadline) => deadline.kind === 'timeout' && deadline.due === due)) {
    const run = () => moveTime(situation, { kind: 'due', subject, nodeId, due });
    commands.unshift({ label: t('Move the due date'), icon: 'clock', run });
  }
  return [...commands, cancelCommand(situation, token), ...cancelItemAround(situation, token)];
}

/** The command that ends the step's wait, if there is one. It is the button of the step's row. */
export function commandToGoOn(situation: Situation, token: Token): OperatorCommand | undefined {
  const { app, outbox } = situation;
  const record = { label: t('Record the result'), run: () => recordResult(situation, token) };
  switch (token.awaits) {
    case 'event':
      return { label: t('Deliver an event'), run: () => deliverEvent(situation, token) };
    case 'retry':
      return { label: t('Retry now'), run: () => operate(situation, { type: 'retry', visit: token.id }) };
    case 'result':
      return record;
    case 'effect': {
      const { status, origin } = outbox.find(({ visit }) => visit === token.id) ?? {};
      if (status === 'missing-type') return record;
      if (status !== 'not-allowed' || origin === undefined) return undefined;
      return { label: t('Review {origin}', { origin }), run: () => reviewOrigin(app, origin) };
    }
    default:
      return undefined;
  }
}

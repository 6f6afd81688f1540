// What a person can do to an instance besides answering. Whatever cannot be undone asks first.
import { html, type TemplateResult } from 'lit';
import { isVisit } from '../../engine/history.js';
import { type Deadline, type JoinDescription, scopeOf } from '../../engine/queries.js';
import type { Incident, Token } from '../../engine/state.js';
import type { JsonObject } from '../../expression/json.js';
import type { Operation } from '../../protocol/commands.js';
import { engine } from '../bridge/engine.js';
import { attachmentOf } from '../form/attachments.js';
import { storedAttachments } from '../form/stored-attachments.js';
import { currentActor } from '../preferences/profiles.js';
import { navigateLater, paths } from '../router.js';
import { confirmAction, type Question } from '../ui/confirm.js';
import { plural } from '../ui/format.js';
import { toast } from '../ui/toast.js';
import { contextForm, outputsForm, type ValuesForm } from './context-form.js';
import { eventForm, eventNeeds } from './event-form.js';
import { pendingAnswers } from './standing.js';
import type { InstanceView } from './view.js';
import { tallyOf } from './words.js';

async function send({ detail }: InstanceView, operation: Operation, id = crypto.randomUUID()): Promise<void> {
  await engine.operate({ ...operation, id, by: currentActor(), instanceId: detail.id });
}

async function foresee(view: InstanceView, operation: Operation, branch?: string) {
  return (await import('./consequences.js')).foresee(view, operation, branch);
}

function ask(question: Omit<Question, 'body'>, sentences: readonly string[]): Promise<boolean> {
  const body = html`${sentences.filter(Boolean).map((sentence) => html`<p>${sentence}</p>`)}<p>This cannot be undone.</p>`;
  return confirmAction({ cancel: 'Go back', ...question, body });
}

export async function fireJoin(view: InstanceView, join: JoinDescription): Promise<void> {
  const name = view.nameOf(join.nodeId);
  const operation: Operation = join.incident
    ? { type: 'resolve', incident: join.incident.id, resolution: 'fire' }
    : { type: 'fire', join: join.id };
  const { sentences } = await foresee(view, operation);
  const counts = join.needed === undefined ? '' : ' That counts as not reached.';
  const lead = `The workflow goes on with what it has: ${tallyOf(join)}.${counts}`;
  if (!(await ask({ heading: `Fire “${name}” now?`, action: 'Fire the join' }, [lead, ...sentences]))) return;
  await send(view, operation);
  toast(`“${name}” is fired.`);
}

export async function closeDeadline(view: InstanceView, { subject, nodeId }: Deadline): Promise<void> {
  const name = view.nameOf(nodeId);
  const operation: Operation = { type: 'expire', subject };
  const { sentences } = await foresee(view, operation);
  const lead = 'Answers that you import afterwards are set aside, even those given in time.';
  const question = { heading: `Close the deadline of “${name}”?`, action: 'Close the deadline' };
  if (!(await ask(question, [lead, ...sentences]))) return;
  await send(view, operation);
  toast(`The deadline of “${name}” is closed.`);
}

export async function cancelBranch(view: InstanceView, { id, nodeId }: Token): Promise<void> {
  const name = view.nameOf(nodeId);
  const operation: Operation = { type: 'cancel-branch', visit: id };
  const { cancelsInstance, sentences } = await foresee(view, operation, id);
  const action = cancelsInstance ? 'Cancel the instance' : 'Cancel the branch';
  const lead = cancelsInstance ? '' : 'The step is withdrawn, and its branch goes no further.';
  if (!(await ask({ heading: `Cancel the branch at “${name}”?`, action, danger: true }, [lead, ...sentences]))) return;
  await send(view, operation);
  toast(cancelsInstance ? 'The instance is cancelled.' : `The branch at “${name}” is cancelled.`);
}

export async function cancelInstance(view: InstanceView): Promise<void> {
  const { openTasks } = view.detail;
  const tasks = openTasks > 0 ? `, and ${plural(openTasks, 'open task is', 'open tasks are')} withdrawn` : '';
  const question = { heading: 'Cancel this instance?', action: 'Cancel the instance', danger: true };
  if (!(await ask(question, [`All its work stops${tasks}. The answers so far are kept.`]))) return;
  await send(view, { type: 'cancel' });
  toast('The instance is cancelled.');
}

export async function deleteInstance({ detail }: InstanceView): Promise<void> {
  const pending = pendingAnswers(detail);
  const running = detail.home && detail.status === 'waiting';
  const sentences = [
    pending > 0
      ? `${plural(pending, 'answer is', 'answers are')} not confirmed by the home device, and may exist nowhere else. Export the instance first.`
      : '',
    running ? 'It is still running, and this device is its home: answers from copies will have nowhere to go.' : '',
    'Its history, drafts, photos and signatures go from this device.',
  ];
  if (!(await ask({ heading: `Delete “${detail.title}”?`, action: 'Delete', danger: true }, sentences))) return;
  const goOn = navigateLater();
  await engine.deleteInstance(detail.id);
  toast(`“${detail.title}” is deleted.`);
  goOn(paths.instances(), { replace: true });
}

export async function deleteUnreadable(id: string): Promise<void> {
  const sentences = [
    'If its data is damaged, delete it here and then import it from a backup or from another device.',
    'Its history, drafts, photos and signatures go from this device.',
  ];
  if (!(await ask({ heading: 'Delete this instance?', action: 'Delete', danger: true }, sentences))) return;
  const goOn = navigateLater();
  await engine.deleteInstance(id);
  toast('The instance is deleted.');
  goOn(paths.instances(), { replace: true });
}

export async function retryNow(view: InstanceView, { id }: Token): Promise<void> {
  await send(view, { type: 'retry', visit: id });
}

interface Asking {
  readonly heading: string;
  readonly intro: TemplateResult;
  readonly action: string;
  readonly form: ValuesForm;
  /** The token or open join that the values are for. */
  readonly subject: string;
  readonly operation: (values: JsonObject) => Operation;
  readonly done: () => string | Promise<string>;
}

async function sendValues(view: InstanceView, { form, subject, operation, done, ...words }: Asking): Promise<void> {
  const { askValues } = await import('./values-dialog.js');
  const { state } = view.detail;
  const token = view.tokens.get(subject);
  // One id for the dialog's life: pressing again after a lost reply applies once.
  const id = crypto.randomUUID();
  // Its attachments are held under a key of its own, so that freeing them touches nobody's draft.
  const key = { instanceId: state.id, visit: id };
  const put = async (file: File) => attachmentOf(file, await engine.putAttachment(key, file));
  let sent = false;
  await askValues({
    ...words,
    fields: form.fields,
    values: form.values,
    scope: token ? scopeOf(state, token) : { context: state.context },
    attachments: { ...storedAttachments, put },
    async send(values, typed) {
      await send(view, operation(form.read(values, typed)), id);
      sent = true;
    },
  });
  if (sent) toast(await done());
  await engine.discardDraft(key);
}

export function retryIncident(view: InstanceView, { id, nodeId, subject, message }: Incident): Promise<void> {
  const name = view.nameOf(nodeId);
  return sendValues(view, {
    heading: `Retry “${name}”`,
    intro: html`<p>${message}</p><p class="muted small">Correct any value that caused it, or retry as it is.</p>`,
    action: 'Retry',
    form: contextForm(view, nodeId, view.tokens.get(subject)),
    subject,
    operation: (values) => ({ type: 'resolve', incident: id, resolution: 'retry', values }),
    done: () => `“${name}” was tried again.`,
  });
}

/** What the token's step has written. The context will not do: a sibling may have written the same keys since. */
async function outputOf({ detail }: InstanceView, { seq }: Token): Promise<JsonObject | undefined> {
  const [entry] = (await engine.listHistory(detail.id, { after: [seq - 1], limit: 1 })).items;
  return entry && isVisit(entry) ? entry.output : undefined;
}

export async function skipIncident(view: InstanceView, { id, nodeId, subject, stage }: Incident): Promise<void> {
  const name = view.nameOf(nodeId);
  const token = view.tokens.get(subject);
  const lead =
    stage === 'route'
      ? 'The step is done, but no path could be taken from it. These values replace its outputs, and a path is chosen again.'
      : 'The workflow goes on as if the step had given these values.';
  return sendValues(view, {
    heading: `Skip “${name}”`,
    intro: html`<p>${lead} This cannot be undone.</p>`,
    action: 'Skip the step',
    form: outputsForm(view, nodeId, token && (await outputOf(view, token))),
    subject,
    operation: (values) => ({ type: 'resolve', incident: id, resolution: 'skip', values }),
    done: () => `“${name}” is skipped.`,
  });
}

export function recordResult(view: InstanceView, { id, nodeId }: Token): Promise<void> {
  const name = view.nameOf(nodeId);
  return sendValues(view, {
    heading: `Record the result of “${name}”`,
    intro: html`<p>The workflow goes on with these values. This cannot be undone.</p>`,
    action: 'Record',
    form: outputsForm(view, nodeId),
    subject: id,
    operation: (output) => ({ type: 'complete', visit: id, result: { status: 'completed', output } }),
    done: () => `The result of “${name}” is recorded.`,
  });
}

/** The form is prefilled for `token`, though the event goes to every step that it matches. */
export function deliverEvent(view: InstanceView, token: Token | undefined): Promise<void> {
  const { id, state } = view.detail;
  return sendValues(view, {
    heading: 'Deliver an event',
    intro: eventNeeds(view, token),
    action: 'Deliver',
    form: eventForm(view, token),
    subject: token?.id ?? '',
    operation: (event) => ({ type: 'event', event }),
    async done() {
      const kept = (await engine.getInstance(id))?.state.events ?? [];
      const untaken = kept.length > (state.events?.length ?? 0) && kept.at(-1)?.takenBy.length === 0;
      return untaken ? 'No step took the event. It is kept for a step that opens later.' : 'The event is delivered.';
    },
  });
}

// An operator's decisions that need no values. Whatever cannot be undone asks first, and the question follows the instance.
import { html, nothing } from 'lit';
import type { Deadline, JoinDescription } from '../../engine/queries.js';
import type { Token } from '../../engine/state.js';
import type { Operation } from '../../protocol/commands.js';
import { engine } from '../bridge/engine.js';
import { navigateLater, paths } from '../router.js';
import { confirmAbout, confirmAction, type Question } from '../ui/confirm.js';
import { plural } from '../ui/format.js';
import { banner } from '../ui/marks.js';
import { toast } from '../ui/toast.js';
import type { Consequences } from './consequences.js';
import { requestsOut } from './requests-out.js';
import { operate, readOperable, readSituation, SITUATION_TOPICS, type Situation } from './situation.js';
import { pendingAnswers } from './standing.js';
import type { InstanceView } from './view.js';
import { tallyOf } from './words.js';

function question(
  words: Omit<Question, 'body'>,
  sentences: readonly string[],
  warnings: readonly string[] = [],
): Question {
  const body = html`${
    warnings.length > 0
      ? banner(
          'warning',
          warnings.map((warning) => html`<p>${warning}</p>`),
        )
      : nothing
  }
    ${sentences.filter(Boolean).map((sentence) => html`<p>${sentence}</p>`)}<p>This cannot be undone.</p>`;
  return { cancel: 'Go back', ...words, body };
}

interface Wording extends Omit<Question, 'body'> {
  readonly sentences: readonly string[];
  readonly done: string;
}

interface Decision {
  readonly operation: Operation;
  readonly word: (consequences: Consequences) => Wording;
}

/** `plan` runs again whenever the instance changes. It gives nothing once its subject, called `name`, has closed. */
async function decide(view: InstanceView, name: string, plan: (now: Situation) => Decision | undefined): Promise<void> {
  let shown: { readonly operation: Operation; readonly done: string } | undefined;
  const agreed = await confirmAbout(SITUATION_TOPICS, async () => {
    const [now, { foresee }] = await Promise.all([readOperable(view), import('./consequences.js')]);
    if (typeof now === 'string') return now;
    const decision = plan(now);
    if (!decision) return `“${name}” has gone on meanwhile, so there is nothing left to decide.`;
    const consequences = foresee(now.view, decision.operation);
    const { sentences, done, ...words } = decision.word(consequences);
    shown = { operation: decision.operation, done };
    return question(words, sentences, requestsOut(now, consequences.withdrawn));
  });
  if (!agreed || !shown) return;
  await operate(view, shown.operation);
  toast(shown.done);
}

export function fireJoin(view: InstanceView, { id, nodeId }: JoinDescription): Promise<void> {
  const name = view.nameOf(nodeId);
  return decide(view, name, (now) => {
    const join = now.view.detail.joins.find((open) => open.id === id);
    if (!join) return undefined;
    const { incident, needed, votes, branches } = join;
    const verdict = (votes ?? branches) >= (needed ?? 0) ? 'That counts as reached.' : 'That counts as not reached.';
    const lead = `The workflow goes on with what it has: ${tallyOf(join)}. ${needed === undefined ? '' : verdict}`;
    return {
      operation: incident ? { type: 'resolve', incident: incident.id, resolution: 'fire' } : { type: 'fire', join: id },
      word: ({ sentences }) => ({
        heading: `Fire “${name}” now?`,
        action: 'Fire the join',
        sentences: [lead, ...sentences],
        done: `“${name}” is fired.`,
      }),
    };
  });
}

const isRunning = ({ view }: Situation, { subject, kind }: Deadline) =>
  view.detail.deadlines.some((running) => running.subject === subject && running.kind === kind);

export function closeDeadline(view: InstanceView, deadline: Deadline): Promise<void> {
  const name = view.nameOf(deadline.nodeId);
  const decision: Decision = {
    operation: { type: 'expire', subject: deadline.subject },
    word: ({ sentences }) => ({
      heading: `Close the deadline of “${name}”?`,
      action: 'Close the deadline',
      sentences: ['Answers that you import afterwards are set aside, even those given in time.', ...sentences],
      done: `The deadline of “${name}” is closed.`,
    }),
  };
  return decide(view, name, (now) => (isRunning(now, deadline) ? decision : undefined));
}

export function endWait(view: InstanceView, wait: Deadline): Promise<void> {
  const name = view.nameOf(wait.nodeId);
  const decision: Decision = {
    // The engine takes any time that has passed as the present.
    operation: { type: 'reschedule', subject: wait.subject, kind: 'wait', to: 0 },
    word: ({ sentences }) => ({
      heading: `End the wait at “${name}” now?`,
      action: 'End the wait',
      sentences: ['The workflow goes on as if the time had come.', ...sentences],
      done: `The wait at “${name}” has ended.`,
    }),
  };
  return decide(view, name, (now) => (isRunning(now, wait) ? decision : undefined));
}

export function cancelBranch(view: InstanceView, { id, nodeId }: Token): Promise<void> {
  const name = view.nameOf(nodeId);
  const decision: Decision = {
    operation: { type: 'cancel-branch', visit: id },
    word: ({ cancelsInstance, sentences }) => ({
      heading: `Cancel the branch at “${name}”?`,
      action: cancelsInstance ? 'Cancel the instance' : 'Cancel the branch',
      danger: true,
      sentences: [cancelsInstance ? '' : 'The step is withdrawn, and its branch goes no further.', ...sentences],
      done: cancelsInstance ? `“${view.detail.title}” is cancelled.` : `The branch at “${name}” is cancelled.`,
    }),
  };
  return decide(view, name, (now) => (now.view.tokens.has(id) ? decision : undefined));
}

export function cancelInstance(view: InstanceView): Promise<void> {
  const { title } = view.detail;
  return decide(view, title, ({ view: { detail } }) => ({
    operation: { type: 'cancel' },
    word: () => ({
      heading: `Cancel “${title}”?`,
      action: 'Cancel the instance',
      danger: true,
      sentences: [
        'All its work stops. The answers so far are kept.',
        detail.openTasks > 0 ? `${plural(detail.openTasks, 'open task is', 'open tasks are')} withdrawn.` : '',
      ],
      done: `“${title}” is cancelled.`,
    }),
  }));
}

const WHAT_GOES = 'Its history, drafts, photos and signatures go from this device.';

async function remove(id: string, done: string): Promise<void> {
  const goOn = navigateLater();
  await engine.deleteInstance(id);
  toast(done);
  goOn(paths.instances(), { replace: true });
}

export async function deleteInstance({ detail: { id, title } }: InstanceView): Promise<void> {
  const agreed = await confirmAbout(SITUATION_TOPICS, async () => {
    const now = await readSituation(id);
    if (!now) return `“${title}” is no longer on this device.`;
    const { detail, operable } = now.view;
    const pending = pendingAnswers(detail);
    const sentences = [
      pending > 0
        ? `${plural(pending, 'answer is', 'answers are')} not confirmed by the home device, and may exist nowhere else. Export the instance first.`
        : '',
      operable ? 'It is still running, and this device is its home: answers from copies will have nowhere to go.' : '',
      WHAT_GOES,
    ];
    const words = { heading: `Delete “${title}”?`, action: 'Delete', danger: true };
    return question(words, sentences, requestsOut(now, detail.state.activeBranches));
  });
  if (agreed) await remove(id, `“${title}” is deleted.`);
}

export async function deleteUnreadable(id: string): Promise<void> {
  const words = { heading: `Delete the instance ${id.slice(0, 8)}?`, action: 'Delete', danger: true };
  const advice = 'If its data is damaged, delete it here and then import it from a backup or from another device.';
  if (await confirmAction(question(words, [advice, WHAT_GOES]))) await remove(id, 'The instance is deleted.');
}

export function retryNow(view: InstanceView, { id }: Token): Promise<void> {
  return operate(view, { type: 'retry', visit: id });
}

// What an operator can do to a deadline, a due date or the end of a wait.
import { html } from 'lit';
import type { Deadline } from '../../../engine/queries.js';
import { rich, t } from '../../../messages/t.js';
import type { Operation } from '../../../protocol/commands.js';
import { withOffset } from '../../form/local-time.js';
import { formatDateTime } from '../../ui/format.js';
import type { Situation } from '../situation.js';
import { localClock, whenDue } from '../words.js';
import { askValues } from './ask-values.js';
import type { OperatorCommand } from './command.js';
import { decide, type Decision } from './decide.js';

type Kind = Extract<Operation, { type: 'reschedule' }>['kind'];

interface Movable {
  readonly kind: Kind;
  /** The token or open join that has the time. */
  readonly subject: string;
  readonly nodeId: string;
  readonly due: number;
}

const WORDS: Record<Kind, { readonly heading: (name: string) => string; readonly label: string }> = {
  timeout: {
    heading: (name) => t('Move the deadline of “{name}”', { name }),
    get label() {
      return t('New deadline');
    },
  },
  wait: {
    heading: (name) => t('Move the end of “{name}”', { name }),
    get label() {
      return t('Wait until');
    },
  },
  due: {
    heading: (name) => t('Move the due date of “{name}”', { name }),
    get label() {
      return t('New due date');
    },
  },
};

export function moveTime(situation: Situation, { kind, subject, nodeId, due }: Movable): Promise<void> {
  const { view } = situation;
  const { heading, label } = WORDS[kind];
  return askValues(situation, () => ({
    heading: heading(view.nameOf(nodeId)),
    intro: html`<p>${rich('It is set for {whenDue}.', { whenDue: whenDue(due) })}</p>`,
    action: t('Move'),
    form: {
      fields: [{ name: 'to', label, widget: 'datetime', required: true }],
      values: { to: withOffset(localClock(due).slice(0, 16)) },
      read(values) {
        const to = typeof values['to'] === 'string' ? Date.parse(values['to']) : 0;
        // The engine would take a time that has passed as "now", which cannot be undone.
        const present = Math.max(Date.now(), view.detail.updatedAt);
        if (to <= present)
          throw new Error(
            t('Choose a time after {date}, which has passed for this instance.', { date: formatDateTime(present) }),
          );
        return { to };
      },
    },
    subject,
    isOpen: ({ tokens, detail }) => tokens.has(subject) || detail.joins.some(({ id }) => id === subject),
    operation: ({ to }) => ({ type: 'reschedule', subject, kind, to: Number(to) }),
    done: () => t('The time is moved.'),
  }));
}

const isRunning = ({ view }: Situation, { subject, kind }: Deadline) =>
  view.detail.deadlines.some((running) => running.subject === subject && running.kind === kind);

export function closeDeadline(situation: Situation, deadline: Deadline): Promise<void> {
  const { view } = situation;
  const name = view.nameOf(deadline.nodeId);
  const decision: Decision = {
    operation: { type: 'expire', subject: deadline.subject },
    word: ({ sentences }) => ({
      heading: t('Close the deadline of “{name}”?', { name }),
      action: t('Close the deadline'),
      sentences: [t('Answers that you import afterwards are set aside, even those given in time.'), ...sentences],
      done: t('The deadline of “{name}” is closed.', { name }),
    }),
  };
  return decide(situation, name, (now) => (isRunning(now, deadline) ? decision : undefined));
}

function endWait(situation: Situation, wait: Deadline): Promise<void> {
  const { view } = situation;
  const name = view.nameOf(wait.nodeId);
  const decision: Decision = {
    // The engine takes any time that has passed as the present.
    operation: { type: 'reschedule', subject: wait.subject, kind: 'wait', to: 0 },
    word: ({ sentences }) => ({
      heading: t('End the wait at “{name}” now?', { name }),
      action: t('End the wait'),
      sentences: [t('The workflow goes on as if the time had come.'), ...sentences],
      done: t('The wait at “{name}” has ended.', { name }),
    }),
  };
  return decide(situation, name, (now) => (isRunning(now, wait) ? decision : undefined));
}

/** Reminders, timer paths and retries keep the times that the workflow gives them. */
export function deadlineCommands(situation: Situation, deadline: Deadline): OperatorCommand[] {
  const move = (kind: Kind) => () => moveTime(situation, { ...deadline, kind });
  if (deadline.kind === 'wait') {
    return [
      { label: t('Move the end of the wait'), icon: 'clock', run: move('wait') },
      { label: t('End the wait now'), icon: 'forward', run: () => endWait(situation, deadline) },
    ];
  }
  if (deadline.kind !== 'timeout' && deadline.kind !== 'join-timeout') return [];
  const moving: OperatorCommand = { label: t('Move the deadline'), icon: 'clock', run: move('timeout') };
  const close = () => closeDeadline(situation, deadline);
  return deadline.held ? [moving] : [moving, { label: t('Close the deadline now'), icon: 'lock', run: close }];
}

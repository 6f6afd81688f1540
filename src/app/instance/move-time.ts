// An operator moves a deadline, a due date or the end of a wait.
import { html } from 'lit';
import type { Operation } from '../../protocol/commands.js';
import { withOffset } from '../form/local-time.js';
import { formatDateTime } from '../ui/format.js';
import { askValues } from './ask-values.js';
import type { InstanceView } from './view.js';
import { localClock, whenDue } from './words.js';

type Kind = Extract<Operation, { type: 'reschedule' }>['kind'];

export interface Movable {
  readonly kind: Kind;
  /** The token or open join that has the time. */
  readonly subject: string;
  readonly nodeId: string;
  readonly due: number;
}

const WORDS: Record<Kind, { readonly heading: (name: string) => string; readonly label: string }> = {
  timeout: { heading: (name) => `Move the deadline of “${name}”`, label: 'New deadline' },
  wait: { heading: (name) => `Move the end of “${name}”`, label: 'Wait until' },
  due: { heading: (name) => `Move the due date of “${name}”`, label: 'New due date' },
};

export function moveTime(view: InstanceView, { kind, subject, nodeId, due }: Movable): Promise<void> {
  const { heading, label } = WORDS[kind];
  return askValues(view, () => ({
    heading: heading(view.nameOf(nodeId)),
    intro: html`<p>It is set for ${whenDue(due)}.</p>`,
    action: 'Move',
    form: {
      fields: [{ name: 'to', label, widget: 'datetime', required: true }],
      values: { to: withOffset(localClock(due).slice(0, 16)) },
      read(values) {
        const to = typeof values['to'] === 'string' ? Date.parse(values['to']) : 0;
        // The engine would take a time that has passed as "now", which cannot be undone.
        const present = Math.max(Date.now(), view.detail.updatedAt);
        if (to <= present)
          throw new Error(`Choose a time after ${formatDateTime(present)}, which has passed for this instance.`);
        return { to };
      },
    },
    subject,
    isOpen: ({ tokens, detail }) => tokens.has(subject) || detail.joins.some(({ id }) => id === subject),
    operation: ({ to }) => ({ type: 'reschedule', subject, kind, to: Number(to) }),
    done: () => 'The time is moved.',
  }));
}

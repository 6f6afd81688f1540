// What an operator can put into an instance: corrected values, a skipped step's outputs, a result, an event.
import { html, nothing } from 'lit';
import { isVisit } from '../../engine/history.js';
import type { Incident, Token } from '../../engine/state.js';
import { word } from '../../messages/word.js';
import { engine } from '../bridge/engine.js';
import { banner } from '../ui/marks.js';
import { correctedOutput } from './answers-given.js';
import { askValues } from './ask-values.js';
import { outputsForm, retryForm } from './context-form.js';
import { eventForm, eventNeeds } from './event-form.js';
import { readChronicle, readHistory } from './history.js';
import { requestsOut } from './requests-out.js';
import type { Situation } from './situation.js';
import type { InstanceView } from './view.js';

const stands = (incident: Incident) => (now: InstanceView) =>
  now.detail.state.incidents.some(({ id }) => id === incident.id);

export function retryIncident(view: InstanceView, incident: Incident): Promise<void> {
  const { id, nodeId, subject, message } = incident;
  const name = view.nameOf(nodeId);
  return askValues(view, async () => ({
    heading: `Retry “${name}”`,
    intro: html`<p>${word(message)}</p>
      <p class="muted small">Correct any value that caused it, or retry as it is. The record keeps the old value, the new one and your name.</p>`,
    action: 'Retry',
    form: retryForm(await readChronicle(view), incident),
    subject,
    isOpen: stands(incident),
    operation: (values) => ({ type: 'resolve', incident: id, resolution: 'retry', values }),
    done: () => `“${name}” was tried again.`,
  }));
}

/** The step is done, and only its way on failed. New outputs then correct it, and nothing is skipped. */
export const isCorrection = ({ stage }: Incident): boolean => stage === 'route';

export function skipIncident(now: Situation, incident: Incident): Promise<void> {
  const { view } = now;
  const { id, nodeId, subject } = incident;
  const name = view.nameOf(nodeId);
  const words = isCorrection(incident)
    ? {
        heading: `Correct “${name}”`,
        lead: 'The step is done, but no path could be taken from it. These values replace its own, and a path is chosen again. The record keeps the old values, the new ones and your name.',
        action: 'Correct the step',
        done: () => `“${name}” is corrected.`,
      }
    : {
        heading: `Skip “${name}”`,
        lead: 'The workflow goes on as if the step had given these values. This cannot be undone.',
        action: 'Skip the step',
        done: () => `“${name}” is skipped.`,
      };
  const [warning] = isCorrection(incident) ? [] : requestsOut(now, [{ id: subject }]);
  return askValues(view, async () => ({
    ...words,
    intro: html`${warning ? banner('warning', warning) : nothing}<p>${words.lead}</p>`,
    form: outputsForm(view, nodeId, await outputOf(view, subject)),
    subject,
    isOpen: stands(incident),
    operation: (values) => ({ type: 'resolve', incident: id, resolution: 'skip', values }),
  }));
}

/** What the visit has written, as operators have corrected it. A sibling may have written the same keys since. */
async function outputOf(view: InstanceView, visitId: string) {
  const history = await readHistory(view.detail.id);
  const visit = history[view.tokens.get(visitId)?.seq ?? -1];
  return visit && isVisit(visit) ? correctedOutput(history, visit) : undefined;
}

export function recordResult(view: InstanceView, { id, nodeId }: Token): Promise<void> {
  const name = view.nameOf(nodeId);
  return askValues(view, () => ({
    heading: `Record the result of “${name}”`,
    intro: html`<p>The workflow goes on with these values. This cannot be undone.</p>`,
    action: 'Record',
    form: outputsForm(view, nodeId),
    subject: id,
    isOpen: (now) => now.tokens.has(id),
    operation: (output) => ({ type: 'complete', visit: id, result: { status: 'completed', output } }),
    done: () => `The result of “${name}” is recorded.`,
  }));
}

/** The form is prefilled for `token`, though the event goes to every step that it matches. */
export function deliverEvent(view: InstanceView, token: Token | undefined): Promise<void> {
  const { id, state } = view.detail;
  return askValues(view, () => ({
    heading: 'Deliver an event',
    intro: eventNeeds(view, token),
    action: 'Deliver',
    form: eventForm(view, token),
    subject: token?.id ?? '',
    isOpen: (now) => !token || now.tokens.has(token.id),
    operation: (event) => ({ type: 'event', event }),
    async done() {
      const kept = (await engine.getInstance(id))?.state.events ?? [];
      const untaken = kept.length > (state.events?.length ?? 0) && kept.at(-1)?.takenBy.length === 0;
      return untaken ? 'No step took the event. It is kept for a step that opens later.' : 'The event is delivered.';
    },
  }));
}

import { html, nothing } from 'lit';
import type { Workflow } from '../../workflow/format.js';
import { EditEvent } from './events.js';
import { type DesignProblem, mendOf } from './mends.js';

/** The button that puts a problem right, if there is just one way to. It has `host` fire `workflow-edit`. */
export function mendButton(host: EventTarget, workflow: Workflow, problem: DesignProblem) {
  const mend = mendOf(workflow, problem);
  if (!mend) return nothing;
  const apply = () => host.dispatchEvent(new EditEvent({ workflow: mend.apply(), label: mend.label }));
  return html`<button class="small mend" @click=${apply}>${mend.label}</button>`;
}

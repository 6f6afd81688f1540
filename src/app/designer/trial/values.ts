import { html } from 'lit';
import { isVisit } from '../../../engine/history.js';
import { labelOf } from '../../../workflow/fields/field.js';
import '../../form/answers.js';
import type { AttachmentSource } from '../../form/attachments.js';
import { labelsOf, stepName } from './story.js';
import type { Trial } from './trial.js';

/** What conditions can read at the moment on show, each value under the step and question that it came from. */
export function valuesSoFar({ graph, now: { state, history } }: Trial, attachments: AttachmentSource) {
  const savedAt = new Map<string, string>();
  for (const { nodeId, output, join } of history.filter(isVisit)) {
    for (const key of Object.keys({ ...output, ...join?.output })) savedAt.set(key, nodeId);
  }
  const fields = Object.keys(state.context).map((key) => {
    const nodeId = savedAt.get(key) ?? graph.start.id;
    const field = labelsOf(graph).valueAfter(nodeId, key);
    return { ...field, label: `${stepName(graph, nodeId)}: ${labelOf(field)}` };
  });
  if (fields.length === 0) return html`<p class="muted small">Nothing has been answered yet.</p>`;
  return html`<ab-answers .fields=${fields} .values=${state.context} .attachments=${attachments}></ab-answers>`;
}

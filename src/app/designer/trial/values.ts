import { html } from 'lit';
import { isVisit } from '../../../engine/history.js';
import { t } from '../../../messages/t.js';
import { answerName, answersByKey } from '../../../workflow/answers.js';
import { labelOf } from '../../../workflow/fields/field.js';
import { everyStep, isFormOfButton } from '../../diagram/every-step.js';
import '../../form/answers.js';
import type { AttachmentSource } from '../../form/attachments.js';
import { labelsOf, stepName } from './story.js';
import type { Trial } from './trial.js';

/** What conditions can read at the moment on show, each value under the step and question that it came from. */
export function valuesSoFar({ graph, now: { state, history } }: Trial, attachments: AttachmentSource) {
  const savedAt = new Map<string, string>();
  for (const { nodeId, output, join, tally, item } of history.filter(isVisit)) {
    // What an item or a called workflow saves is its own.
    if (item || graph.nodes.get(nodeId)?.prefix) continue;
    for (const key of Object.keys({ ...output, ...join?.output, ...tally?.output })) savedAt.set(key, nodeId);
  }
  const fields = Object.keys(state.context).map((key) => {
    const [asked] = answersByKey(everyStep(graph.workflow)).get(key) ?? [];
    if (!savedAt.has(key) && asked?.field && isFormOfButton(asked.node))
      return { ...asked.field, name: key, contextKey: key, label: answerName(labelOf(asked.field), [asked]) };
    const nodeId = savedAt.get(key) ?? graph.start.id;
    const field = labelsOf(graph).valueAfter(nodeId, key);
    return { ...field, label: `${stepName(graph, nodeId)}: ${labelOf(field)}` };
  });
  if (fields.length === 0) return html`<p class="muted small">${t('Nothing has been answered yet.')}</p>`;
  return html`<ab-answers .fields=${fields} .values=${state.context} .attachments=${attachments}></ab-answers>`;
}

import * as v from 'valibot';
import { instant, maybe, text, values } from '../../engine/schema-parts.js';

const draft = { formId: text, values, by: maybe(text), savedAt: instant };

/** A half-filled task, which travels with its instance in a move or a backup. */
export const taskDraft = v.object({ visit: text, ...draft });
/** A half-filled start form, which travels in a backup. */
export const startDraft = v.object({ workflowId: text, ...draft });

/** A start form's draft that another form went on with. No backup may bring it back, as saved up to that time. */
export const spentStartDraft = v.object({ workflowId: text, formId: text, savedAt: instant });

export type PackedDraft = v.InferOutput<typeof taskDraft>;
export type PackedStartDraft = v.InferOutput<typeof startDraft>;

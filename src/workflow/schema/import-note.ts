// A note that the import of another tool's file left in a workflow. See docs/formats.md.
import { isFact, type Message } from '../../messages/message.js';
import { type ObjectOf, object, optional, required, type Shape } from './shape.js';
import { oneOf, text } from './values.js';

export const NOTES_CODE = 'INVALID_IMPORT_NOTES';

const message: Shape<Message> = {
  wanted: 'text',
  fits: (value) => typeof value === 'string' || isFact(value),
  json: { type: ['string', 'object'] },
};

const MEMBERS = {
  /** An error keeps the workflow from being published or started. */
  severity: required(NOTES_CODE, oneOf('error', 'warning')),
  /** The BPMN element's id, or the question's name. */
  elementId: required(NOTES_CODE, text),
  /** Text, or a code and params that the catalogue words. */
  message: required(NOTES_CODE, message),
  /** The step that it stands at. */
  nodeId: optional(NOTES_CODE, text),
  /** The path that it stands at. */
  edgeId: optional(NOTES_CODE, text),
};

export const importNote = object(MEMBERS);

export interface ImportNote extends ObjectOf<typeof MEMBERS> {}

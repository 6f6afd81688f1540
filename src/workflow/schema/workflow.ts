// The members of a workflow, its nodes and its edges. Those of a node's `config` are in ../node-types.
import { isObject } from '../../expression/json.js';
import { joinSettings } from '../join-kinds.js';
import { NODE_TYPES, type NodeType } from '../node-types/index.js';
import { catchShape } from './catch.js';
import { expression } from './expressions.js';
import { forEach } from './for-each.js';
import { importNote, NOTES_CODE } from './import-note.js';
import { retryPolicy } from './retry.js';
import { entriesOf, hinted, type Member, object, optional, required, type Shape } from './shape.js';
import { languageTag, translations } from './translations.js';
import { anyListOf, anyObject, duration, filledText, flag, int32, oneOf, positiveCount, text } from './values.js';

const onError = optional('INVALID_ON_ERROR', oneOf('fail', 'incident'));

const position: Shape<{ readonly x: number; readonly y: number }> = {
  wanted: 'position',
  fits: (value) => isObject(value) && Number.isFinite(value['x']) && Number.isFinite(value['y']),
  json: { type: 'object', required: ['x', 'y'], properties: { x: { type: 'number' }, y: { type: 'number' } } },
};

export const NODE_MEMBERS = {
  /** Unique among the nodes. */
  id: required('MISSING_NODE_ID', filledText),
  /** What kind of step it is. */
  type: required('INVALID_NODE_TYPE', oneOf(...(Object.keys(NODE_TYPES) as NodeType[]))),
  /** What people see. */
  name: optional('INVALID_NODE_NAME', text),
  /** The settings of the node's type. */
  config: optional('INVALID_NODE_CONFIG', anyObject),
  /** Where the node is drawn. */
  position: optional('INVALID_NODE_POSITION', position),
  /** Takes every edge whose condition holds, or only the first. */
  split: optional('INVALID_SPLIT', oneOf('all', 'first')),
  /** How branches meet at this node. */
  join: optional('INVALID_JOIN', joinSettings),
  /** Runs a waiting step once for each item of a list. */
  forEach: optional('INVALID_FOR_EACH', forEach),
  /** Whether an error fails the instance, or parks its token as an incident. */
  onError,
};

const timer = object({
  /** Counted from the step's opening. */
  after: required('INVALID_TIMER_AFTER', duration),
  /** Repeats while the step is open. */
  every: optional('INVALID_TIMER_EVERY', duration),
  /** The most firings in all. */
  times: optional('INVALID_TIMER_TIMES', positiveCount),
});

export const EDGE_MEMBERS = {
  /** Unique among the edges. */
  id: required('MISSING_EDGE_ID', filledText),
  /** The id of the node that it leaves. */
  source: required('MISSING_EDGE_SOURCE', filledText),
  /** The id of the node that it leads to. */
  target: required('MISSING_EDGE_TARGET', filledText),
  /** An expression. Blank always holds. */
  condition: optional('INVALID_EDGE_CONDITION', expression('condition', { gives: 'truth' })),
  /** Shown on the drawing. */
  label: optional('INVALID_EDGE_LABEL', text),
  /** Lower is tried first; 0 by default. */
  priority: optional('INVALID_EDGE_PRIORITY', int32),
  /** Taken only if no other edge is. */
  isDefault: optional('INVALID_EDGE_FLAG', flag),
  /** Taken when the step's timeout closes it. */
  isTimeout: optional('INVALID_EDGE_FLAG', flag),
  /** Sends a branch while the step stays open. */
  timer: optional('INVALID_TIMER', timer),
  /** Taken on a button, an event or an error. It closes the step, with all that is inside it. */
  on: optional('INVALID_CATCH', catchShape),
};

const nodeShape = object(NODE_MEMBERS);
export const edgeShape = object(EDGE_MEMBERS);

const defaults = object({
  /** For actions with no policy of their own. */
  retry: optional('INVALID_RETRY_POLICY', retryPolicy),
  /** Whether an error fails the instance, or parks its token as an incident. */
  onError,
  /** Deadlines fire on time even while a copy is out with a task that they close. */
  strictDeadlines: optional('INVALID_STRICT_DEADLINES', flag),
  /** A step that a later round bypasses loses its earlier answer. The workflow reads only keys that its steps declare. */
  freshRounds: optional('INVALID_FRESH_ROUNDS', flag),
});

/** `checkHeader` reports it if it is absent or blank. */
function heading(code: string): Member<string, true> {
  return { ...required(code, hinted(text, filledText.json)), isMissedLater: true };
}

export const WORKFLOW_MEMBERS = {
  /** Stays the same from version to version. */
  id: heading('MISSING_WORKFLOW_ID'),
  /** What people see. */
  name: heading('MISSING_WORKFLOW_NAME'),
  /** What the workflow is for. */
  description: optional('INVALID_WORKFLOW_DESCRIPTION', text),
  /** The author's own revision number, not a format version. */
  version: optional('INVALID_WORKFLOW_VERSION', int32),
  /** The language that its texts are written in; en by default. */
  language: optional('INVALID_LANGUAGE', languageTag),
  /** For each language tag, the translations by their original text. A key "text ## name" is for one field, step or path. */
  translations: optional('INVALID_TRANSLATIONS', translations),
  /** Settings for the whole workflow. */
  defaults: optional('INVALID_DEFAULTS', defaults),
  /** What the import of another tool's file changed or left out. Remove each note once it is dealt with. */
  importNotes: optional(NOTES_CODE, entriesOf(NOTES_CODE, importNote)),
  /** The steps. */
  nodes: required('INVALID_NODES', hinted(anyListOf(nodeShape), { minItems: 1 })),
  /** The paths between the steps. */
  edges: required('INVALID_EDGES', anyListOf(edgeShape)),
  /** Every workflow that a subflow calls, directly or through another. Publishing fills it. */
  workflows: optional('INVALID_WORKFLOWS', hinted(anyListOf(anyObject), { items: { $ref: '#' } })),
};

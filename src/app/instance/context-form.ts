// The context as a form. Only what the operator touches is sent, so a sibling's answer given meanwhile stands.
import { scopeOf } from '../../engine/queries.js';
import type { Token } from '../../engine/state.js';
import { keysRead } from '../../expression/index.js';
import { getOwn, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { type Field, keyOf, kindOf, labelOf } from '../../workflow/fields/field.js';
import { sameJson } from '../../workflow/json.js';
import { contextFields, type InstanceView } from './view.js';

const MOST_FIELDS = 60;
const UNTYPED = 'A number, true, false or JSON is taken as such, and anything else as text.';
/** The form names its fields by position, since a context key can be any text. */
const OTHERS = 'others';

export interface ValuesForm {
  readonly fields: readonly Field[];
  readonly values: JsonObject;
  readonly read: (values: JsonObject, typed: JsonObject) => JsonObject;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/** The keys of `root` that the node and the edges from it read: where a fault most likely lies. */
function keysUsedAt(view: InstanceView, nodeId: string, root: 'context' | 'branch'): string[] {
  const { config, join } = view.nodes.get(nodeId) ?? {};
  const conditions = view.detail.workflow.edges.map((edge) => edge.source === nodeId && edge.condition);
  return textsIn([config, join, conditions]).flatMap((text) => keysRead(text, root));
}

/** The kind of control for a value, without its field's rules: an operator may have to break them. */
function controlFor(value: Json, declared: Field | undefined): Omit<Field, 'name'> | undefined {
  const kind = declared && kindOf(declared);
  const blank = value === null;
  if (typeof value === 'number' || (blank && kind === 'number')) return { type: 'number', unit: declared?.unit };
  if (typeof value === 'boolean' || (blank && kind === 'yes-no')) return { type: 'boolean' };
  if (typeof value !== 'string' && !blank) return { type: 'object' };
  if (kind === 'choice' && (blank || declared?.options?.some((option) => option.value === value))) {
    return { widget: 'select', options: declared?.options };
  }
  if (blank && (!declared || declared.type === 'object')) return undefined;
  return { widget: value?.includes('\n') ? 'textarea' : 'text' };
}

/** Digits that a number would not give back, such as a long reference, stay text. */
function readUntyped(text: Json): Json {
  if (typeof text !== 'string') return text;
  try {
    const value = JSON.parse(text) as Json;
    return typeof value === 'number' && !(Math.abs(value) <= Number.MAX_SAFE_INTEGER) ? text : value;
  } catch {
    return text;
  }
}

function formOf(view: InstanceView, keys: readonly string[], given: JsonObject, used?: ReadonlySet<string>) {
  const declared = contextFields(view.detail.workflow);
  const rows = keys.map((key, at) => {
    const value = getOwn(given, key) ?? null;
    const field = declared.get(key);
    const control = controlFor(value, field);
    const name = field ? labelOf(field) : key;
    const label = name.toLowerCase() === key.toLowerCase() ? name : `${name} (${key})`;
    const description = `${used?.has(key) ? 'This step reads it.' : ''} ${control ? '' : UNTYPED}`.trim();
    return { key, value, untyped: !control, field: { ...control, name: `value${at}`, label, description } };
  });
  const others = {
    name: OTHERS,
    type: 'object',
    label: 'Other values',
    description: 'Any other keys to set, as JSON.',
  };
  return {
    fields: [...rows.map(({ field }) => field), others],
    values: Object.fromEntries(rows.map(({ field, value }) => [field.name, value])),
    read(values, typed) {
      const more = values[OTHERS] ?? {};
      if (!isObject(more)) throw new Error('Write “Other values” as a JSON object, such as {"key": "value"}.');
      const edits = rows.flatMap(({ key, value, untyped, field: { name } }) => {
        const entered = values[name] ?? null;
        if (sameJson(typed[name] ?? null, value) || sameJson(entered, value)) return [];
        return [[key, untyped ? readUntyped(entered) : entered] as const];
      });
      return { ...Object.fromEntries(edits), ...more };
    },
  } satisfies ValuesForm;
}

/** `token` is absent for a join, whose branches an edit cannot change. */
export function contextForm(view: InstanceView, nodeId: string, token: Token | undefined): ValuesForm {
  const { state } = view.detail;
  const branch = token && scopeOf(state, token)['branch'];
  const own = isObject(branch)
    ? keysUsedAt(view, nodeId, 'branch').map((key) => [key, getOwn(branch, key) ?? null] as const)
    : [];
  const used = new Set([...own.map(([key]) => key), ...keysUsedAt(view, nodeId, 'context')]);
  const values = { ...state.context, ...Object.fromEntries(own) };
  const keys = [...new Set([...used, ...Object.keys(values)])].filter(
    (key) => attachmentsIn(getOwn(values, key) ?? null).length === 0,
  );
  return formOf(view, keys.slice(0, MOST_FIELDS), values, used);
}

/** A step's own fields or, where it declares none, values by key. `output` is what it has written, by context key. */
export function outputsForm(view: InstanceView, nodeId: string, output: JsonObject = {}): ValuesForm {
  const fields = view.fieldsOf(nodeId);
  if (fields.length > 0) {
    const written = fields.filter((field) => Object.hasOwn(output, keyOf(field)));
    const values = Object.fromEntries(written.map((field) => [field.name, output[keyOf(field)] ?? null]));
    return { fields, values, read: (given) => given };
  }
  const node = view.nodes.get(nodeId);
  const mappings = (node?.type === 'receive-event' && node.config?.outputs) || [];
  const keys = mappings.flatMap(({ contextKey }) => contextKey || []);
  return formOf(view, keys, output);
}

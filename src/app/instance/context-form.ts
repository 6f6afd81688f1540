// The context as a form. Only what the operator touches is sent, so a sibling's answer given meanwhile stands.
import { keysRead } from '../../expression/index.js';
import { getOwn, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { type Field, kindOf, labelOf } from '../../workflow/fields/field.js';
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

/** The context keys that the node and the edges from it read: where a fault most likely lies. */
function keysUsedAt(view: InstanceView, nodeId: string): Set<string> {
  const { config, join } = view.nodes.get(nodeId) ?? {};
  const conditions = view.detail.workflow.edges.map((edge) => edge.source === nodeId && edge.condition);
  const texts = textsIn([config, join, conditions]);
  return new Set(texts.flatMap((text) => [...keysRead(text, 'context'), ...keysRead(text, 'branch')]));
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

function readUntyped(text: Json): Json {
  try {
    return typeof text === 'string' ? (JSON.parse(text) as Json) : text;
  } catch {
    return text;
  }
}

function formOf(view: InstanceView, keys: readonly string[], given: JsonObject, note: (key: string) => string) {
  const declared = contextFields(view.detail.workflow);
  const rows = keys.map((key, at) => {
    const value = getOwn(given, key) ?? null;
    const field = declared.get(key);
    const control = controlFor(value, field);
    const name = field ? labelOf(field) : key;
    const label = name.toLowerCase() === key.toLowerCase() ? name : `${name} (${key})`;
    const description = `${note(key)} ${control ? '' : UNTYPED}`.trim();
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

export function contextForm(view: InstanceView, nodeId: string): ValuesForm {
  const { context } = view.detail.state;
  const used = keysUsedAt(view, nodeId);
  const keys = [...new Set([...used, ...Object.keys(context)])].filter(
    (key) => attachmentsIn(getOwn(context, key) ?? null).length === 0,
  );
  return formOf(view, keys.slice(0, MOST_FIELDS), context, (key) => (used.has(key) ? 'This step reads it.' : ''));
}

/** What the step would have written: its own fields or, where it declares none, values by key. */
export function outputsForm(view: InstanceView, nodeId: string): ValuesForm {
  const fields = view.fieldsOf(nodeId);
  if (fields.length > 0) return { fields, values: {}, read: (values) => values };
  const node = view.nodes.get(nodeId);
  const mappings = (node?.type === 'receive-event' && node.config?.outputs) || [];
  return formOf(
    view,
    mappings.flatMap(({ contextKey }) => contextKey || []),
    {},
    () => '',
  );
}

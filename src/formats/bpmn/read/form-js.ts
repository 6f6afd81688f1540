// A Camunda Form: JSON in the format of form-js, which Camunda 8 can embed in a diagram.
import { getOwn, isList, isObject, type Json, type JsonObject } from '../../../expression/json.js';
import { fact } from '../../../messages/fact.js';
import type { Field } from '../../../workflow/fields/field.js';
import { nestsDeeper } from '../../../workflow/json.js';
import { clip } from '../../../workflow/report.js';
import { member, type Names, quoted, variable } from '../expressions/text.js';
import type { Element } from '../model.js';
import type { Scope } from './translation.js';
import { formula } from './values.js';

export interface Form {
  readonly fields: Field[];
  /** Values that are only shown: a caption and an expression each. */
  readonly shown: [string, string][];
  /** Instructions, in Markdown. */
  readonly texts: string[];
}

const MOST_LEVELS = 24;
const DECORATION = new Set(['button', 'spacer', 'separator']);
const KINDS: Readonly<Record<string, Partial<Field>>> = {
  textfield: { type: 'string' },
  textarea: { type: 'string', widget: 'textarea' },
  number: { type: 'number' },
  checkbox: { type: 'boolean' },
  radio: { type: 'string', widget: 'radio' },
  select: { type: 'string', widget: 'select' },
  checklist: { type: 'object', widget: 'multiselect' },
  taglist: { type: 'object', widget: 'multiselect' },
  'datetime/date': { type: 'string', widget: 'date' },
  'datetime/time': { type: 'string', widget: 'time' },
  'datetime/datetime': { type: 'string', widget: 'datetime' },
  filepicker: { type: 'object', widget: 'file' },
  dynamiclist: { type: 'object', widget: 'repeat' },
};
const PATTERNS: Readonly<Record<string, string>> = { email: '[^@\\s]+@[^@\\s]+', phone: '\\+?[0-9 ()./-]{3,}' };

const textAt = (owner: Json | undefined, key: string) => {
  const value = isObject(owner) ? owner[key] : undefined;
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
};
const objectsAt = (owner: Json, key: string) => {
  const value = isObject(owner) ? owner[key] : undefined;
  return isList(value) ? value.filter(isObject) : [];
};

/** Where in the form a component stands. */
interface Place {
  readonly scope: Scope;
  readonly owner: Element;
  readonly form: Form;
  readonly into: Field[];
  /** `form`, or `item` in a repeating group. */
  readonly root: string;
  /** The conditions under which the groups around it are hidden. */
  readonly hidden: readonly string[];
}

function lose({ scope, owner }: Place, component: JsonObject, part: string): void {
  const field = clip(textAt(component, 'label') ?? textAt(component, 'key') ?? textAt(component, 'id') ?? '');
  scope.translation.error(owner, fact('bpmn.formPart', { field, part: clip(part) }));
}

function rulesOf(place: Place, component: JsonObject, key: string): Record<string, unknown> {
  const given = isObject(component['validate']) ? component['validate'] : {};
  const rules: Record<string, unknown> = given['required'] === true ? { required: true } : {};
  for (const name of ['min', 'max', 'minLength', 'maxLength']) {
    const limit = given[name];
    if (limit == null || limit === '') continue;
    if (Number.isFinite(Number(limit))) rules[name] = Number(limit);
    else lose(place, component, name);
  }
  const own = textAt(given, 'pattern');
  const pattern = own ? `.*(?:${own}).*` : getOwn(PATTERNS, textAt(given, 'validationType') ?? '');
  if (pattern) rules['validIf'] = `${member(place.root, key)}.matches(${quoted(pattern)})`;
  // A required checkbox has to be ticked.
  if (component['type'] === 'checkbox' && rules['required']) rules['validIf'] = member(place.root, key);
  return rules;
}

function addField(place: Place, component: JsonObject, type: string): void {
  const kind = getOwn(KINDS, type === 'datetime' ? `${type}/${textAt(component, 'subtype') ?? 'date'}` : type);
  const key = textAt(component, 'key') ?? textAt(component, 'path');
  if (!kind || key === undefined) return lose(place, component, type);
  const label = textAt(component, 'label') ?? textAt(component, 'dateLabel') ?? key;
  if (component['readonly'] === true || component['disabled'] === true) {
    if (place.root !== 'form') return lose(place, component, 'readonly');
    const [first = '', ...members] = key.split('.');
    return void place.form.shown.push([label, members.reduce(member, variable(first, place.scope.names))]);
  }
  if (key.includes('.')) lose(place, component, key);
  for (const part of ['valuesKey', 'valuesExpression', 'readonly'])
    if (textAt(component, part)) lose(place, component, part);
  for (const part of ['label', 'description', 'defaultValue'])
    if (textAt(component, part)?.startsWith('=')) lose(place, component, part);
  const options = objectsAt(component, 'values').map((each) => ({
    label: textAt(each, 'label'),
    value: textAt(each, 'value'),
  }));
  const fields: Field[] = [];
  if (type === 'dynamiclist') addAll({ ...place, into: fields, root: 'item', hidden: [] }, component);
  place.into.push({
    name: key,
    label,
    description: textAt(component, 'description'),
    ...kind,
    ...(options.length > 0 && { options }),
    ...(type === 'dynamiclist' && { fields }),
    ...(component['multiple'] === true && { multiple: true }),
    ...(component['decimalDigits'] === 0 && { integer: true }),
    ...rulesOf(place, component, key),
    defaultValue: component['defaultValue'] ?? undefined,
    showIf: place.hidden.map((condition) => `!(${condition})`).join(' && ') || undefined,
  });
}

/** A condition reads the form's own fields before the process's variables. */
function namesIn(container: Json, root: string, outer: Names): Names {
  const components = objectsAt(container, 'components');
  for (const each of components) if (each['type'] === 'group') components.push(...objectsAt(each, 'components'));
  const keys = components.flatMap((each) =>
    each['readonly'] === true || each['disabled'] === true ? [] : (textAt(each, 'key') ?? []),
  );
  return new Map([...outer, ...keys.map((key) => [key, member(root, key)] as const), ['this', root]]);
}

function addAll(outer: Place, container: Json): void {
  const scope = { ...outer.scope, names: namesIn(container, outer.root, outer.scope.names) };
  for (const component of objectsAt(container, 'components')) {
    const type = textAt(component, 'type') ?? '';
    if (DECORATION.has(type)) continue;
    const hide = textAt(component['conditional'], 'hide');
    const condition = hide && formula(scope, outer.owner, hide, 'feel');
    const place = { ...outer, hidden: condition ? [...outer.hidden, condition] : outer.hidden };
    const text = textAt(component, 'text') ?? '';
    if (type === 'text' && (condition || /^=|\{\{/.test(text))) lose(place, component, text);
    else if (type === 'text') place.form.texts.push(text);
    else if (type === 'group' && textAt(component, 'path') === undefined) addAll({ ...place, scope }, component);
    else addField(type === 'dynamiclist' ? { ...place, scope } : place, component, type);
  }
}

export function readFormJs(scope: Scope, owner: Element, json: string, form: Form): void {
  let schema: Json;
  try {
    schema = JSON.parse(json) as Json;
  } catch {
    return scope.translation.error(owner, fact('bpmn.formUnreadable'));
  }
  if (nestsDeeper(schema, MOST_LEVELS)) return scope.translation.error(owner, fact('bpmn.formUnreadable'));
  addAll({ scope, owner, form, into: form.fields, root: 'form', hidden: [] }, schema);
}

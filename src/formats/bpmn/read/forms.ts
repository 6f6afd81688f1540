// The form of a task or a start event, where the file holds it.
import { fact } from '../../../messages/fact.js';
import type { Field } from '../../../workflow/fields/field.js';
import { clip } from '../../../workflow/report.js';
import { variable } from '../expressions/text.js';
import type { Element, Extension } from '../model.js';
import { attribute, camunda, childrenOf, extension, extensions } from './extensions.js';
import { type Form, readFormJs } from './form-js.js';
import type { Scope } from './translation.js';
import { formula, isMarked } from './values.js';

const KINDS: ReadonlyMap<string, Partial<Field>> = new Map([
  ['string', { type: 'string' }],
  ['long', { type: 'number', integer: true }],
  ['double', { type: 'number' }],
  ['boolean', { type: 'boolean' }],
  ['date', { type: 'string', widget: 'date' }],
  ['enum', { type: 'string', widget: 'select' }],
]);

const LIMITS: ReadonlyMap<string, string> = new Map([
  ['min', 'min'],
  ['max', 'max'],
  ['minlength', 'minLength'],
  ['maxlength', 'maxLength'],
]);

function startingValue(
  scope: Scope,
  owner: Element,
  text: string | undefined,
  { type }: Partial<Field>,
): Partial<Field> {
  if (text === undefined) return {};
  if (isMarked(text)) return { defaultFrom: formula(scope, owner, text) };
  return { defaultValue: type === 'number' ? Number(text) : type === 'boolean' ? text === 'true' : text };
}

/** One of Camunda 7's generated form fields, or a form property, which came before them. */
function addField(scope: Scope, owner: Element, source: Extension, form: Form): void {
  const name = attribute(source, 'variable') ?? attribute(source, 'id') ?? '';
  const label = attribute(source, 'label') ?? attribute(source, 'name') ?? name;
  const lose = (part: string) =>
    scope.translation.error(owner, fact('bpmn.formPart', { field: clip(label), part: clip(part) }));
  const type = attribute(source, 'type') ?? 'string';
  const kind = KINDS.get(type);
  if (!kind) lose(type);
  const options = childrenOf(source, 'camunda:value').map((each) => ({
    value: attribute(each, 'id'),
    label: attribute(each, 'name'),
  }));
  const field: Record<string, unknown> = {
    name,
    label,
    ...kind,
    ...(options.length > 0 && { options }),
    ...(attribute(source, 'required') === 'true' && { required: true }),
    ...startingValue(scope, owner, attribute(source, 'defaultValue') ?? attribute(source, 'default'), kind ?? {}),
  };
  let isReadOnly = attribute(source, 'writable') === 'false';
  for (const rule of childrenOf(source, 'camunda:validation').flatMap((each) =>
    childrenOf(each, 'camunda:constraint'),
  )) {
    const [ruleName = '', number] = [attribute(rule, 'name'), Number(attribute(rule, 'config'))];
    const limit = LIMITS.get(ruleName);
    if (ruleName === 'required') field['required'] = true;
    else if (ruleName === 'readonly') isReadOnly = true;
    else if (limit && Number.isFinite(number)) field[limit] = number;
    else lose(ruleName);
  }
  if (isReadOnly) form.shown.push([label, (field as Field).defaultFrom ?? variable(name, scope.names)]);
  else form.fields.push(field as Field);
}

/** Undefined if the file has no form for the element. One that it only names gets an error note. */
export function formOf(scope: Scope, element: Element): Form | undefined {
  const { translation } = scope;
  const form: Form = { fields: [], shown: [], texts: [] };
  const generated = [
    ...childrenOf(extension(element, 'camunda:formData'), 'camunda:formField'),
    ...extensions(element, 'camunda:formProperty'),
  ];
  for (const source of generated) addField(scope, element, source, form);

  const zeebe = extension(element, 'zeebe:formDefinition');
  const reference =
    camunda(element, 'formKey') ??
    camunda(element, 'formRef') ??
    ['formKey', 'formId', 'externalReference'].map((name) => attribute(zeebe, name)).find(Boolean);
  const embedded = extensions(translation.process, 'zeebe:userTaskForm').find(
    (each) => reference === `camunda-forms:bpmn:${attribute(each, 'id')}`,
  );
  if (embedded) readFormJs(scope, element, embedded.$body ?? '', form);
  else if (reference) translation.error(element, fact('bpmn.formElsewhere', { form: clip(reference) }));
  return embedded || generated.length > 0 ? form : undefined;
}

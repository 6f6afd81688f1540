// The ways to give a value that may be computed: text, an earlier answer, an expression, or plain JSON.
import { html, type TemplateResult } from 'lit';
import { syntaxOf } from '../../../../expression/index.js';
import type { Json } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import { type Field, kindOf, labelOf, optionsOf } from '../../../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../../../workflow/fields/kinds.js';
import { nestsDeeper } from '../../../../workflow/json.js';
import { LIMITS } from '../../../../workflow/limits.js';
import { isExpression } from '../../../../workflow/reading.js';
import { fromTemplate, readPath, toTemplate, writeLiteral } from '../../../../workflow/source.js';
import { messageOf } from '../../../ui/errors.js';
import type { Binding } from '../binding.js';
import type { KnownAnswer, Vocabulary } from '../vocabulary/vocabulary.js';
import {
  type Choice,
  type Codec,
  type Labelled,
  numberField,
  type Parsed,
  parsedField,
  selectField,
  yesNo,
} from './basic.js';
import { expressionField } from './expression.js';
import { modalField, type Mode } from './modes.js';

const TEMPLATE: Codec<string> = {
  write: (expression) => toTemplate(expression) ?? '',
  read: (template) => {
    const expression = fromTemplate(template);
    return expression === undefined
      ? { fault: t('Only an answer can stand in ${ }. To compute something, switch to “Expression”.') }
      : { value: expression || undefined };
  },
};

/** For a member that takes a value or an expression, where anything else would be taken as a value. */
const MARKED_EXPRESSION: Codec<string> = {
  write: String,
  read: (text) =>
    text === '' || isExpression(text)
      ? { value: text || undefined }
      : { fault: 'Read an answer, as in context.owner, or begin with a quote.' },
};

export function readJson(text: string): Parsed<Json> {
  if (text.trim() === '') return { value: undefined };
  try {
    const value = JSON.parse(text) as Json;
    return nestsDeeper(value, LIMITS.nesting)
      ? { fault: t('This nests more than {nesting} deep.', { nesting: LIMITS.nesting }) }
      : { value };
  } catch (error) {
    return { fault: t('This is not JSON. {cause}', { cause: messageOf(error) }) };
  }
}

export const JSON_VALUE: Codec<Json> = { write: (value) => JSON.stringify(value), read: readJson };

export function asJson(binding: Binding<NonNullable<Json>>): Binding<Json> {
  return binding.as<Json>('json', binding.value, (value) => value ?? undefined);
}

export function asText<T>(binding: Binding<T | string>): Binding<string> {
  return binding.as('text', typeof binding.value === 'string' ? binding.value : undefined, (text) => text);
}

function isBlank(value: Json | undefined): boolean {
  return value === undefined || value === '';
}

/** The answers on offer, after the chosen one if that is not among them. */
export function answerChoices(
  chosen: string | undefined,
  known: Vocabulary,
  offered = known.answers,
): Choice<string>[] {
  const choices = offered.map(({ path, name }): Choice<string> => [path, name]);
  if (!chosen || offered.some(({ path }) => path === chosen)) return choices;
  const { answers, removed = [] } = known;
  const name = [...answers, ...removed].find(({ path }) => path === chosen)?.name;
  const isPart = answers.some(({ path }) => chosen.startsWith(`${path}.`));
  const written = chosen.replace(/^context\./, '');
  return [[chosen, name ?? (isPart ? written : t('Not asked before here: {written}', { written }))], ...choices];
}

export function answerSelect(binding: Binding<string>, known: Vocabulary, options: Labelled): TemplateResult {
  const choices = answerChoices(binding.value, known);
  if (choices.length === 0) return html`<p class="help">${t('No earlier step asks or saves anything yet.')}</p>`;
  return selectField(binding, choices, options);
}

export function answerMode(known: Vocabulary): Mode<Json> {
  const pathOf = (value: Json | undefined) => (typeof value === 'string' ? readPath(syntaxOf(value)) : undefined);
  return {
    label: t('An answer'),
    fits: (value) => isBlank(value) || pathOf(value) !== undefined,
    render: (binding, options) =>
      answerSelect(
        binding.as('path', pathOf(binding.value), (path) => path),
        known,
        options,
      ),
  };
}

export function markedExpressionMode(known: Vocabulary): Mode<Json> {
  return {
    label: t('Expression'),
    fits: (value) => isBlank(value) || (typeof value === 'string' && isExpression(value)),
    render: (binding, options) => expressionField(asText(binding), { ...options, known }, MARKED_EXPRESSION),
  };
}

/** An answer becomes a hole, and words that were no expression get the quotes that they lacked. */
function asTextExpression(value: Json | undefined): string | undefined {
  if (typeof value !== 'string') return undefined;
  const term = syntaxOf(value);
  const path = readPath(term);
  if (path) return fromTemplate(`\${${path}}`);
  return !term || term.kind === 'name' ? writeLiteral(value) : undefined;
}

function computedModes(known: Vocabulary, placeholder?: string): Mode<Json>[] {
  return [
    {
      label: t('Text'),
      fits: (value = '') => typeof value === 'string' && toTemplate(value) !== undefined,
      adopt: asTextExpression,
      render: (binding, options) =>
        expressionField(asText(binding), { ...options, known, placeholder, template: true }, TEMPLATE),
    },
    answerMode(known),
    {
      label: t('Expression'),
      fits: (value = '') => typeof value === 'string',
      render: (binding, options) => expressionField(asText(binding), { ...options, known }),
    },
  ];
}

/** A member whose text is always an expression, such as a task's title. */
export function computedField(
  binding: Binding<string>,
  known: Vocabulary,
  options: Labelled & { placeholder?: string },
) {
  const json = binding.as<Json>('value', binding.value, (value) => (typeof value === 'string' ? value : undefined));
  return modalField(json, computedModes(known, options.placeholder), options);
}

/** An input of a step: its text is an expression, and any other JSON value stands for itself. */
export function inputField(binding: Binding<Json>, known: Vocabulary, options: Labelled): TemplateResult {
  const constant: Codec<Json> = {
    ...JSON_VALUE,
    read: (text) => {
      const reading = readJson(text);
      return 'value' in reading && typeof reading.value === 'string'
        ? { fault: t('For text, switch to “Text”.') }
        : reading;
    },
  };
  const json: Mode<Json> = {
    label: t('Number or JSON'),
    fits: (value) => isBlank(value) || typeof value !== 'string',
    render: (inner, labelled) => parsedField(inner, constant, labelled),
  };
  return modalField(binding, [...computedModes(known), json], options);
}

/** The value for one field of a form that nobody fills in: an earlier answer, a fixed value of the field's kind, or more. */
export function givenField(binding: Binding<Json>, field: Field, known: Vocabulary): TemplateResult {
  const kind = kindOf(field);
  const { sort } = FIELD_KINDS[kind];
  const suits = (answer: KnownAnswer) =>
    !answer.kind || answer.kind === kind || (sort !== 'other' && FIELD_KINDS[answer.kind].sort === sort);
  const answers = known.answers.filter(suits);
  const answer = answerMode({ ...known, answers });
  const listed =
    kind === 'yes-no'
      ? yesNo()
      : optionsOf(field).map(
          ({ value, label }): Choice<Json> => [typeof value === 'string' ? writeLiteral(value) : value, label],
        );
  const picking: Mode<Json> = {
    label: t('Fixed'),
    fits: (value) => isBlank(value) || listed.some(([each]) => each === value),
    render: (inner, options) => selectField<Json>(inner, listed, options),
  };
  const number: Mode<Json> = {
    label: t('Number'),
    fits: (value) => isBlank(value) || typeof value === 'number',
    render: (inner, options) =>
      numberField(
        inner.as('number', typeof inner.value === 'number' ? inner.value : undefined, (next) => next),
        options,
      ),
  };
  const [text, , expression] = computedModes(known);
  const fixed =
    kind === 'yes-no' || kind === 'choice'
      ? picking
      : sort === 'number'
        ? number
        : sort === 'text' || sort === 'date'
          ? text
          : undefined;
  const modes = [...(answers.length > 0 ? [answer, fixed] : [fixed, answer]), expression].filter(
    (mode) => mode !== undefined,
  );
  return modalField(binding, modes, {
    label: labelOf(field),
    help: field.required ? undefined : t('It can be left out.'),
  });
}

import { html, nothing, type TemplateResult } from 'lit';
import type { FieldKind } from '../../../../workflow/fields/field.js';
import type { Answer, Vocabulary } from '../reading/answers.js';
import { type Clause, type Rule, readRule, type Test, writeRule } from '../reading/clauses.js';
import type { Literal } from '../reading/source.js';
import type { Slot } from '../slot.js';
import { type Choice, KEPT_TEXT, type Labelled, numberField, parsedField, selectField } from './basic.js';
import { expressionField } from './expression.js';
import { modalField } from './modes.js';
import { rows } from './rows.js';
import { answerSelect } from './value.js';

const TEST_WORDS: Readonly<Record<Test, string>> = {
  '==': 'is',
  '!=': 'is not',
  '<': 'is below',
  '<=': 'is at most',
  '>': 'is above',
  '>=': 'is at least',
  includes: 'includes',
  excludes: 'lacks',
  blank: 'is blank',
  filled: 'is filled in',
};
const DATE_WORDS: Partial<Record<Test, string>> = { '<': 'is before', '<=': 'is by', '>': 'is after', '>=': 'is from' };
const PRESENCE = ['filled', 'blank'] as const;
const ORDERED = ['==', '!=', '<', '<=', '>', '>=', ...PRESENCE] as const;

export const YES_NO: readonly Choice<boolean>[] = [
  [true, 'Yes'],
  [false, 'No'],
];

function testsFor(kind: FieldKind | undefined): readonly [Test, ...Test[]] {
  switch (kind) {
    case undefined:
      return [...ORDERED, 'includes', 'excludes'];
    case 'number':
    case 'date':
      return ORDERED;
    case 'yes-no':
    case 'choice':
      return ['==', '!=', ...PRESENCE];
    case 'text':
    case 'long-text':
      return ['==', '!=', 'includes', 'excludes', ...PRESENCE];
    case 'choices':
      return ['includes', 'excludes', ...PRESENCE];
    default:
      return PRESENCE;
  }
}

/** The test that people most often mean for an answer. */
export function clauseFor({ path, kind, options }: Answer): Clause {
  const [test] = testsFor(kind);
  if (kind === 'yes-no') return { path, test, value: true };
  return { path, test, value: kind === 'number' ? 0 : (options?.[0]?.value ?? '') };
}

/** A computed value has no declared kind, so what is typed decides: 10 must not sort before 9. */
function guessLiteral(text: string): Literal {
  if (text === 'true' || text === 'false') return text === 'true';
  return /^-?(?:0|[1-9]\d{0,14})(?:\.\d{1,15})?$/.test(text) ? Number(text) : text;
}

function valueField(slot: Slot<Literal>, answer: Answer | undefined, options: Labelled): TemplateResult {
  const { value } = slot;
  const kind = answer?.kind;
  if (kind === 'yes-no') return selectField<Literal>(slot, YES_NO, options);
  if (answer?.options?.length)
    return selectField<Literal>(
      slot,
      answer.options.map((option) => [option.value, option.label]),
      options,
    );
  if (kind === 'number' && typeof value === 'number') {
    return numberField(
      slot.as('number', value, (number) => number),
      { ...options, required: true },
    );
  }
  if (kind === 'text' || kind === 'long-text' || kind === 'date') {
    return parsedField(
      slot.as('text', String(value), (text) => text),
      KEPT_TEXT,
      kind === 'date' ? { ...options, type: 'date' } : options,
    );
  }
  return parsedField(slot, { write: String, read: (text) => ({ value: guessLiteral(text) }) }, options);
}

function clauseRow(slot: Slot<Clause>, number: number, known: Vocabulary): TemplateResult {
  const { path, test = '==' } = slot.value ?? {};
  const find = (wanted: string | undefined) => known.answers.find((answer) => answer.path === wanted);
  const answer = find(path);
  const subject = slot.as('answer', path, (next) => {
    const chosen = find(next);
    return chosen ? clauseFor(chosen) : slot.value;
  });
  const words = answer?.kind === 'date' ? { ...TEST_WORDS, ...DATE_WORDS } : TEST_WORDS;
  const tests = [...new Set([...testsFor(answer?.kind), test])].map((each): Choice<Test> => [each, words[each]]);
  const labelled = (label: string) => ({ label: `${label} ${number}`, quiet: true });
  return html`
    ${answerSelect(subject, known, labelled('Answer'))}
    <div class="pair">
      ${selectField(slot.at('test'), tests, labelled('Test'))}
      ${test === 'blank' || test === 'filled' ? nothing : valueField(slot.at('value'), answer, labelled('Value'))}
    </div>
    ${answer ? nothing : html`<p class="help">No earlier step is known to save this, so it may be blank.</p>`}
  `;
}

function ruleFields(slot: Slot<string>, known: Vocabulary, otherwise: string): TemplateResult {
  const rule = slot.as<Rule>('rule', readRule(slot.value ?? ''), (next) => (next && writeRule(next)) || undefined);
  const count = rule.value?.clauses.length ?? 0;
  const first = known.answers.find(({ kind }) => kind === 'yes-no' || kind === 'choice') ?? known.answers[0];
  const joiners: Choice<Rule['joiner']>[] = [
    ['&&', 'All of these hold'],
    ['||', 'Any of these holds'],
  ];
  return html`<div class="stack tight">
    ${count === 0 ? html`<p class="help">${otherwise}${first ? '' : ' There are no answers to test yet.'}</p>` : nothing}
    ${count > 1 ? selectField(rule.at('joiner'), joiners, { label: 'How the tests combine', quiet: true }) : nothing}
    ${rows(rule.at('clauses'), {
      noun: 'test',
      boxed: true,
      create: first && (() => clauseFor(first)),
      render: (clause, number) => clauseRow(clause, number, known),
    })}
  </div>`;
}

/** A condition, put together from lists or written out. `otherwise` says what having none means. */
export function conditionField(
  slot: Slot<string>,
  known: Vocabulary,
  options: Labelled & { readonly otherwise: string },
) {
  return modalField(
    slot,
    [
      {
        name: 'Simple',
        fits: (value = '') => readRule(value) !== undefined,
        render: (inner) => ruleFields(inner, known, options.otherwise),
      },
      {
        name: 'Expression',
        fits: () => true,
        render: (inner, labelled) => expressionField(inner, { ...labelled, known }),
      },
    ],
    options,
  );
}

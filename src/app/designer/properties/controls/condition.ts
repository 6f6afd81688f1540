import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import {
  type Clause,
  isMixed,
  type JoinedClause,
  type Joiner,
  readRule,
  type Rule,
  spellRule,
  type Test,
  writeRule,
} from '../../../../workflow/clauses.js';
import { JOINER_WORDS, testWords } from '../../../form/test-words.js';
import { testingOf } from '../../kinds/field-kinds.js';
import type { Binding } from '../binding.js';
import type { KnownAnswer, Vocabulary } from '../vocabulary/vocabulary.js';
import { type Choice, type Labelled, selectField } from './basic.js';
import { comparedField } from './compared.js';
import { expressionField } from './expression.js';
import { modalField } from './modes.js';
import { rows } from './rows.js';
import { answerSelect } from './value.js';

const JOINERS = ['&&', '||'] as const;

/** The test that people most often mean for an answer. */
export function clauseFor(answer: KnownAnswer, joiner: Joiner = '&&'): JoinedClause {
  const { tests, likelyTest, likelyValue } = testingOf(answer);
  return { path: answer.path, test: likelyTest ?? tests(answer)[0], value: likelyValue?.(answer) ?? '', joiner };
}

function blankNote(answer: KnownAnswer | undefined, test: Test): unknown {
  if (!answer?.mayBeBlank || test === 'blank' || test === 'filled') return nothing;
  const holds = test === '!=' || test === 'excludes';
  return html`<p class="help">${holds ? t('This also holds if the answer is blank.') : t('This does not hold if the answer is blank.')}</p>`;
}

function blankPairNote(answers: readonly (KnownAnswer | undefined)[], test: Test): unknown {
  if (!answers.some((answer) => answer?.mayBeBlank)) return nothing;
  return html`<p class="help">${test === '!=' ? t('This also holds if just one of the two answers is blank.') : t('This does not hold if just one of the two answers is blank.')}</p>`;
}

function clauseRow(
  binding: Binding<JoinedClause>,
  clause: JoinedClause,
  number: number,
  known: Vocabulary,
): TemplateResult {
  const { path, test, value, joiner } = clause;
  const find = (wanted: string | undefined) => known.answers.find((answer) => answer.path === wanted);
  const answer = find(path);
  const subject = binding.as('answer', path, (next) => {
    const chosen = find(next);
    return chosen ? clauseFor(chosen, joiner) : clause;
  });
  const testing = binding.as('test', test, (next) => ({
    ...clause,
    test: next ?? test,
    value: value === '' && answer ? clauseFor(answer).value : value,
  }));
  const tests = [...new Set([...testingOf(answer).tests(answer), test])].map(
    (each): Choice<Test> => [each, testWords(each, answer?.kind)],
  );
  const joiners = JOINERS.map((each): Choice<Joiner> => [each, JOINER_WORDS[each]]);
  const labelled = (label: string) => ({ label: `${label} ${number}`, quiet: true });
  return html`
    ${number > 1 ? html`<div class="joiner">${selectField(binding.at('joiner'), joiners, labelled(t('And or or')))}</div>` : nothing}
    ${answerSelect(subject, known, labelled(t('Answer')))}
    <div class="pair test">
      ${selectField(testing, tests, labelled(t('Test')))}
      ${test === 'blank' || test === 'filled' ? nothing : comparedField(binding, clause, known, labelled(t('Value')))}
    </div>
    ${clause.other === undefined ? blankNote(answer, test) : blankPairNote([answer, find(clause.other)], test)}
  `;
}

/** Where "and" meets "or" there are two readings, so both are spelled out to choose from. */
function bracketsField(binding: Binding<Rule>, rule: Rule): unknown {
  if (!isMixed(rule.clauses)) return nothing;
  const ordinal = (_: Clause, index: number) => t('test {number}', { number: index + 1 });
  const readings = (['||', '&&'] as const).map(
    (outer): Choice<Joiner> => [outer, spellRule({ ...rule, outer }, ordinal, (joiner) => JOINER_WORDS[joiner])],
  );
  return selectField(binding.at('outer'), readings, { label: t('Read as') });
}

function ruleFields(binding: Binding<string>, known: Vocabulary, otherwise: string): TemplateResult {
  const rule = readRule(binding.value ?? '') ?? { outer: '||', clauses: [] };
  const ruling = binding.as<Rule>('rule', rule, (next) => (next && writeRule(next)) || undefined);
  const { clauses } = rule;
  const untested = known.answers.filter(({ path }) => !clauses.some((clause) => clause.path === path));
  const first = untested.find((answer) => testingOf(answer).decisionRank) ?? untested[0] ?? known.answers[0];
  return html`<div class="stack tight">
    ${clauses.length === 0 ? html`<p class="help">${otherwise} ${first ? '' : t('There are no answers to test yet.')}</p>` : nothing}
    ${rows(ruling.at('clauses'), {
      noun: t('test ## follows “Add” and “Remove”'),
      boxed: true,
      create: first && (() => clauseFor(first, clauses.slice(1).at(-1)?.joiner)),
      render: (clause, number) => clause.value && clauseRow(clause, clause.value, number, known),
    })}
    ${bracketsField(ruling, rule)}
  </div>`;
}

/** A condition, put together from lists or written out. `otherwise` says what having none means. */
export function conditionField(
  binding: Binding<string>,
  known: Vocabulary,
  options: Labelled & { readonly otherwise: string },
) {
  return modalField(
    binding,
    [
      {
        label: t('Simple'),
        fits: (value = '') => readRule(value) !== undefined,
        render: (inner) => ruleFields(inner, known, options.otherwise),
      },
      {
        label: t('Expression'),
        fits: () => true,
        render: (inner, labelled) => expressionField(inner, { ...labelled, known }),
      },
    ],
    options,
  );
}

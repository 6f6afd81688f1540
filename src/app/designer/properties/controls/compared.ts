// What a test compares its answer with: a fixed value, or another answer of the same kind.
import { html, nothing } from 'lit';
import { t } from '../../../../messages/t.js';
import { isComparison, type JoinedClause } from '../../../../workflow/clauses.js';
import type { Literal } from '../../../../workflow/source.js';
import { testingOf } from '../../kinds/field-kinds.js';
import { Binding } from '../binding.js';
import type { KnownAnswer, Vocabulary } from '../vocabulary/vocabulary.js';
import { type Choice, type Labelled, picked, selectField, yesNo } from './basic.js';
import { answerChoices } from './value.js';

const ANOTHER = Symbol('another');

const optionValues = ({ options = [] }: KnownAnswer) =>
  JSON.stringify(options.map(({ value }) => String(value)).toSorted());

function peersOf(answer: KnownAnswer | undefined, { answers }: Vocabulary): KnownAnswer[] {
  if (!answer?.kind) return [];
  // A list's cell is narrowed by a choice as often as by a text, and never by another cell of its own row.
  const isCell = ({ path }: KnownAnswer) => /^row[.[]/.test(path);
  if (isCell(answer))
    return answers.filter((each) => !isCell(each) && (each.kind === answer.kind || each.kind === 'choice'));
  return answers.filter(
    (each) => each !== answer && each.kind === answer.kind && optionValues(each) === optionValues(answer),
  );
}

function listedValues(answer: KnownAnswer | undefined): readonly Choice<Literal>[] {
  return answer?.kind === 'yes-no' ? yesNo() : (answer?.options ?? []).map(({ value, label }) => [value, label]);
}

/** Another answer is offered only where there is one to compare with: last in a list, or under a value that is empty. */
export function comparedField(
  binding: Binding<JoinedClause>,
  clause: JoinedClause,
  known: Vocabulary,
  options: Labelled,
) {
  const answer = known.answers.find(({ path }) => path === clause.path);
  const { valueControl, likelyValue } = testingOf(answer);
  const peers = isComparison(clause.test) ? peersOf(answer, known) : [];
  const given: Binding<Literal> = binding.at('value');
  const compareWith = (other: string | undefined) =>
    binding.set(
      { ...clause, other, value: (answer && likelyValue?.(answer)) ?? '' },
      { ...picked(options.label), focus: given.path },
    );

  if (clause.other !== undefined) {
    const choices: Choice<string>[] = [...answerChoices(clause.other, known, peers), [undefined, t('A fixed value…')]];
    return selectField(new Binding(clause.other, given.path, given.memory, compareWith), choices, options);
  }
  const [peer] = peers;
  const listed = listedValues(answer);
  if (peer && listed.length > 0) {
    const either = new Binding<Literal | typeof ANOTHER>(given.value, given.path, given.memory, (next, change) =>
      next === ANOTHER ? compareWith(peer.path) : given.set(next, change),
    );
    return selectField(either, [...listed, [ANOTHER, t('Another answer…')]], options);
  }
  const offer =
    peer && clause.value === ''
      ? html`<button class="quiet small" @click=${() => compareWith(peer.path)}>${t('Another answer…')}</button>`
      : nothing;
  return html`${valueControl(given, options, answer)}${offer}`;
}

// When something closes: after a length of time, or at a date that someone answered.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import type { Optional } from '../../../../workflow/optional.js';
import { Binding } from '../binding.js';
import type { KnownAnswer, Vocabulary } from '../vocabulary/vocabulary.js';
import { type Choice, type Labelled, selectField } from './basic.js';
import { durationField } from './duration.js';
import { answerChoices } from './value.js';

/** Just one of the two is set. */
export interface Limit {
  readonly after?: Optional<string>;
  readonly at?: Optional<string>;
}

function datesIn({ answers }: Vocabulary): KnownAnswer[] {
  return answers.filter(({ kind }) => kind === 'date' || kind === 'datetime');
}

/** The dates are on offer only where an earlier step asks for one. */
export function limitField(binding: Binding<Limit>, known: Vocabulary, options: Labelled): TemplateResult {
  const at = binding.value?.at ?? undefined;
  const dates = datesIn(known);
  const choices: Choice<string>[] = [
    [undefined, t('After a length of time')],
    ...answerChoices(at, known, dates).map(([path, name]): Choice<string> => [path, t('On “{name}”', { name })]),
  ];
  const source = binding.as<string>('source', at, (next) => (next === undefined ? { after: 'P1D' } : { at: next }));
  const chosen = dates.find(({ path }) => path === at);
  const help = [
    chosen?.kind === 'date' && t('At the end of that day.'),
    chosen?.mayBeBlank && t('If that is left blank, there is no deadline.'),
  ]
    .filter(Boolean)
    .join(' ');
  return html`
    ${choices.length > 1 ? selectField(source, choices, { label: t('Closes'), help }) : nothing}
    ${at === undefined ? durationField(binding.at('after'), { ...options, required: true }) : nothing}
  `;
}

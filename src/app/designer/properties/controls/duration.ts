import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { t, texts } from '../../../../messages/t.js';
import { parseDuration } from '../../../../workflow/duration.js';
import { writeNumber } from '../../../form/read-number.js';
import type { Binding } from '../binding.js';
import { type Codec, draftOf, type Labelled, notes, readAmount, valueOf } from './basic.js';

const UNITS = [
  { name: 'days', size: 86_400_000, write: (amount: number) => `P${amount}D` },
  { name: 'hours', size: 3_600_000, write: (amount: number) => `PT${amount}H` },
  { name: 'minutes', size: 60_000, write: (amount: number) => `PT${amount}M` },
  { name: 'seconds', size: 1000, write: (amount: number) => `PT${amount}S` },
] as const;

const UNIT_NAMES = texts({ days: 'days', hours: 'hours', minutes: 'minutes', seconds: 'seconds' });

const [DAYS, , , SECONDS] = UNITS;
const LONGEST = 36_500 * DAYS.size;

function unitOf(milliseconds: number, candidates: readonly (typeof UNITS)[number][] = UNITS) {
  return candidates.find(({ size }) => milliseconds % size === 0) ?? SECONDS;
}

/** The draft is the unit's name, a space, and the amount as typed. */
function durationCodec(required: boolean): Codec<string> {
  return {
    write: (duration) => {
      const milliseconds = typeof duration === 'string' ? parseDuration(duration) : undefined;
      if (milliseconds === undefined) return '';
      const { name, size } =
        UNITS.find((unit) => unit.write(milliseconds / unit.size) === duration) ?? unitOf(milliseconds);
      return `${name} ${writeNumber(milliseconds / size)}`;
    },
    read: (draft) => {
      const { unit, amount } = split(draft);
      const reading = readAmount(amount, { least: 0, most: LONGEST / unit.size, required });
      if ('fault' in reading) return reading;
      if (reading.value === undefined) return { value: undefined };
      // Only seconds take decimals, so 1.5 days is written as 36 hours.
      const milliseconds = Math.round(reading.value * unit.size);
      const { write, size } = unitOf(milliseconds, UNITS.slice(UNITS.indexOf(unit)));
      return { value: write(milliseconds / size) };
    },
  };
}

function split(draft: string) {
  const unit = UNITS.find(({ name }) => draft.startsWith(name)) ?? DAYS;
  return { unit, amount: draft.slice(unit.name.length + 1) };
}

/** A length of time as a number and a unit. */
export function durationField(
  binding: Binding<string>,
  options: Labelled & { readonly required?: boolean },
): TemplateResult {
  const { label, help, quiet, required = false } = options;
  const { text, fault, type, begin } = draftOf(binding, durationCodec(required), label);
  const { unit, amount } = split(text);
  const { path: id } = binding;
  return html`<div class="field">
    <label for=${id} class=${quiet ? 'visually-hidden' : ''}>${label}</label>
    <div class="pair">
      <input id=${id} inputmode="decimal" autocomplete="off" aria-describedby="${id}-unit ${id}-notes" aria-invalid=${Boolean(fault)}
        .value=${live(amount)} @focus=${begin} @input=${(event: Event) => type(`${unit.name} ${valueOf(event)}`)}>
      <select id="${id}-unit" aria-label=${t('Unit of {label}', { label })} @focus=${begin} @change=${(event: Event) => type(`${valueOf(event)} ${amount}`)}>
        ${UNITS.map(({ name }) => html`<option value=${name} .selected=${live(name === unit.name)}>${UNIT_NAMES[name]}</option>`)}
      </select>
    </div>
    ${notes(id, help, fault)}
  </div>`;
}

import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import { t } from '../../../../messages/t.js';
import { sameJson } from '../../../../workflow/json.js';
import { readNumber, writeNumber } from '../../../form/read-number.js';
import { formatList } from '../../../ui/format.js';
import type { EditDetails, Binding } from '../binding.js';

export interface Labelled {
  readonly label: string;
  readonly help?: string | undefined;
  /** The label is for screen readers only, since what stands around the control says it all. */
  readonly quiet?: boolean;
}

export interface TextOptions extends Labelled {
  readonly placeholder?: string;
  readonly rows?: number;
  readonly type?: 'date' | 'datetime-local' | 'time';
  readonly inputmode?: 'decimal';
}

export type Parsed<T> = { readonly value: T | undefined } | { readonly fault: string };

export interface Codec<T> {
  readonly write: (value: T) => string;
  readonly read: (text: string) => Parsed<T>;
  /** What is saved while the text has a fault. Without it, the value from before the typing stands. */
  readonly unfinished?: T;
}

export type Choice<T> = readonly [value: T | undefined, label: string];

export const yesNo = (): readonly Choice<boolean>[] => [
  [true, t('Yes')],
  [false, t('No')],
];

export function valueOf({ target }: Event): string {
  const holdsText =
    target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement || target instanceof HTMLSelectElement;
  return holdsText ? target.value : '';
}

export function picked(label: string): EditDetails {
  return { label: t('Change “{label}”', { label }) };
}

function typed(label: string, path: string): EditDetails {
  return { ...picked(label), typedIn: path };
}

export function notes(id: string, help: string | undefined, fault?: string): TemplateResult {
  return html`<div id="${id}-notes" class="notes" ?hidden=${!help && !fault}>
    ${fault ? html`<p class="error" role="status">${fault}</p>` : nothing}${help ? html`<p class="help">${help}</p>` : nothing}
  </div>`;
}

function frame(id: string, { label, help, quiet }: Labelled, control: unknown, fault?: string): TemplateResult {
  return html`<div class="field">
    <label for=${id} class=${quiet ? 'visually-hidden' : ''}>${label}</label>${control}${notes(id, help, fault)}
  </div>`;
}

/**
 * Text that stays as typed while it has a fault or another spelling, such as "1," on the way to "1,5". A fault takes
 * back what the keys before it saved, so that a refused "1,000" does not leave a 1 behind. Call `begin` on focus.
 */
export function draftOf<T>(binding: Binding<T>, codec: Codec<T>, label: string) {
  const { memory, path, value } = binding;
  const recalled = memory.recall(path, value);
  const reading = recalled === undefined ? undefined : codec.read(recalled);
  // Text that was refused under other rules, such as another answer's, must not pass for the saved value.
  const draft = reading && 'value' in reading && !sameJson(reading.value, value) ? undefined : recalled;
  const begin = () => memory.restart(path);
  return {
    text: draft ?? (value === undefined ? '' : codec.write(value)),
    fault: reading && 'fault' in reading ? t('Not saved. {fault}', { fault: reading.fault }) : undefined,
    begin,
    type: (text: string) => {
      if (draft === undefined) begin();
      const before = memory.startOf(path, value);
      const next = codec.read(text);
      const saved = 'fault' in next ? (codec.unfinished ?? before) : next.value;
      memory.keep(path, text, saved);
      if (!sameJson(saved, value)) binding.set(saved, typed(label, path));
    },
  };
}

export function parsedField<T>(binding: Binding<T>, codec: Codec<T>, options: TextOptions): TemplateResult {
  const { text, fault, type, begin } = draftOf(binding, codec, options.label);
  const { path: id } = binding;
  const { rows, placeholder = '' } = options;
  const onInput = (event: Event) => type(valueOf(event));
  const control = rows
    ? html`<textarea id=${id} rows=${rows} placeholder=${placeholder} aria-describedby="${id}-notes"
        aria-invalid=${Boolean(fault)} .value=${live(text)} @focus=${begin} @input=${onInput}></textarea>`
    : html`<input id=${id} type=${options.type ?? 'text'} inputmode=${options.inputmode ?? nothing} autocomplete="off"
        placeholder=${placeholder} aria-describedby="${id}-notes" aria-invalid=${Boolean(fault)}
        .value=${live(text)} ?data-blank=${!text} @focus=${begin} @input=${onInput}>`;
  return frame(id, options, control, fault);
}

export const TEXT: Codec<string> = { write: String, read: (text) => ({ value: text || undefined }) };

/** For a member that must stay, even when blank. */
export const KEPT_TEXT: Codec<string> = { write: String, read: (value) => ({ value }) };

/** For a name that is matched to the letter, where a stray space would never be seen. */
export const KEY: Codec<string> = { write: String, read: (text) => ({ value: text.trim() || undefined }) };

/** For words that cannot be left out. While the field is empty, the earlier ones stand. */
export const FILLED: Codec<string> = {
  write: String,
  read: (text) => (text.trim() === '' ? { fault: t('Enter a word or two.') } : { value: text.trim() }),
};

export function textField(binding: Binding<string>, options: TextOptions): TemplateResult {
  return parsedField(
    binding,
    options.type && options.type !== 'time' ? { write: String, read: readDate } : TEXT,
    options,
  );
}

/** A date control reports the year 2 while 2027 is being typed. */
export function readDate(text: string): Parsed<string> {
  if (text === '') return { value: undefined };
  return /^[1-9]\d{3}-/.test(text) ? { value: text } : { fault: t('Enter the year with four digits.') };
}

interface NumberOptions extends TextOptions {
  readonly whole?: boolean;
  readonly least?: number;
  readonly most?: number;
  readonly required?: boolean;
}

export function readAmount(text: string, rules: Omit<NumberOptions, 'label'>): Parsed<number> {
  if (text.trim() === '' && !rules.required) return { value: undefined };
  const reading = readNumber(text);
  if ('fault' in reading) {
    const readings = reading.readings?.map((number) => writeNumber(number));
    return {
      fault: readings ? t('Write {list}, whichever you mean.', { list: formatList(readings, 'or') }) : reading.fault,
    };
  }
  const { number } = reading;
  const { whole, least = -Infinity, most = Infinity } = rules;
  if (whole && !Number.isInteger(number)) return { fault: t('Enter a whole number.') };
  if (number < least) return { fault: t('Enter {limit} or more.', { limit: least }) };
  return number > most ? { fault: t('Enter {limit} or less.', { limit: most }) } : { value: number };
}

export function numberField(binding: Binding<number>, options: NumberOptions): TemplateResult {
  const codec: Codec<number> = { write: (value) => writeNumber(value), read: (text) => readAmount(text, options) };
  // A phone's decimal keypad has no minus sign.
  return parsedField(binding, codec, (options.least ?? -1) < 0 ? options : { ...options, inputmode: 'decimal' });
}

export function checkbox(binding: Binding<boolean>, { label, help }: Labelled): TemplateResult {
  const on = binding.value === true;
  return html`<div class="field check">
    <label class="choice">
      <input id=${binding.path} type="checkbox" aria-describedby="${binding.path}-notes" .checked=${live(on)}
        @change=${() => binding.set(on ? undefined : true, picked(label))}>${label}
    </label>
    ${notes(binding.path, help)}
  </div>`;
}

/** A value that is none of the choices is shown as it is, never as the first choice. */
export function selectField<T>(binding: Binding<T>, choices: readonly Choice<T>[], options: Labelled): TemplateResult {
  const { value, path: id } = binding;
  const isListed = choices.some(([choice]) => choice === value);
  const all = isListed
    ? choices
    : [[value, value === undefined || value === '' ? t('Choose…') : JSON.stringify(value)] as const, ...choices];
  const choose = ({ target }: Event) => {
    if (target instanceof HTMLSelectElement) binding.set(all[target.selectedIndex]?.[0], picked(options.label));
  };
  const control = html`<select id=${id} aria-describedby="${id}-notes" @change=${choose}>
    ${all.map(([choice, label]) => html`<option .selected=${live(choice === value)}>${label}</option>`)}
  </select>`;
  return frame(id, options, control);
}

/** A part of the panel that folds away. `open` says how it starts; after that the person decides. */
export function section(title: string, open: boolean, content: unknown): TemplateResult {
  return html`<details class="section" ?open=${guard([], () => open)}>
    <summary>${title}</summary>
    <div class="stack">${content}</div>
  </details>`;
}

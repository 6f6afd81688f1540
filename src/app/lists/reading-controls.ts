// The controls with which a person says how a spreadsheet is to be read.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { ListQuestion, ListReading, ReadListOptions } from '../../protocol/lists.js';
import { formatList } from '../ui/format.js';

type Change = (options: ReadListOptions) => void;

/** The rows that can be named as the one with the headings, besides the one that was found. */
const FIRST_ROWS = 10;

function select(
  label: string,
  value: string,
  choices: readonly (readonly [string, string])[],
  set: (value: string) => void,
) {
  return html`<label class="field">${label}<select @change=${({ target }: Event) => set((target as HTMLSelectElement).value)}>
    ${choices.map(([each, text]) => html`<option value=${each} .selected=${live(each === value)}>${text}</option>`)}
  </select></label>`;
}

export function questionControl({ column, message, answers }: ListQuestion, options: ReadListOptions, change: Change) {
  return html`<fieldset><legend>${wordProblem(message)}</legend>${answers.map(
    ({ format, label }) => html`<label class="choice">
      <input type="radio" name=${column} .checked=${live(options.formats?.[column] === format)}
        @change=${() => change({ ...options, formats: { ...options.formats, [column]: format } })}>${wordProblem(label)}
    </label>`,
  )}</fieldset>`;
}

/** Another sheet or row of headings has other columns, so what was said of the earlier ones is dropped. */
export function readingControls(reading: ListReading, options: ReadListOptions, change: Change): TemplateResult {
  const { sheets, sheet, headings, columns, key, label } = reading;
  const named = columns.map((column) => [column.name, column.label] as const);
  const keyLabel = formatList(named.flatMap(([name, text]) => (key.includes(name) ? text : [])));
  const rows = [...new Set([...Array.from({ length: FIRST_ROWS + 1 }, (_, row) => row), headings])];
  const typed = columns.filter(({ name, type }) => type !== 'text' || options.formats?.[name] === 'text');
  const keepAsText = (name: string, isText: boolean) => {
    const { [name]: _, ...others } = options.formats ?? {};
    change({ ...options, formats: isText ? { ...others, [name]: 'text' } : others });
  };
  return html`<div class="settings">
      ${
        sheets.length > 1
          ? select(
              t('Sheet'),
              sheet,
              sheets.map((name) => [name, name]),
              (name) => change({ sheet: name }),
            )
          : nothing
      }
      ${select(
        t('Headings'),
        String(headings),
        rows.map((row) => [String(row), row === 0 ? t('There are none') : t('In row {row}', { row })]),
        (row) => change({ sheet: options.sheet, headings: Number(row) }),
      )}
      ${select(t('Show each row by'), label, named, (name) => change({ ...options, label: name }))}
      ${select(
        t('Tell rows apart by'),
        key.join(),
        [...(key.length > 1 ? [[key.join(), keyLabel] as const] : []), ...named],
        (names) => change({ ...options, key: names.split(',') }),
      )}
    </div>
    ${typed.map(
      ({ name, label: column }) => html`<label class="choice">
        <input type="checkbox" .checked=${live(options.formats?.[name] === 'text')}
          @change=${({ target }: Event) => keepAsText(name, (target as HTMLInputElement).checked)}>${t('Keep “{column}” as text', { column })}
      </label>`,
    )}`;
}

import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isList } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import { type OptionValue, optionsOf } from '../../../workflow/fields/field.js';
import { findOption } from '../../../workflow/fields/options.js';
import { clearButton, countNote, describedBy, type FieldView, frame, invalid, labelId, typedIn } from './frame.js';
import { textControl } from './text.js';

const MOST_RADIOS = 8;

interface Option {
  readonly label: string;
  readonly value: OptionValue | boolean;
}

function radios(view: FieldView, options: readonly Option[], layout = ''): TemplateResult {
  return frame(
    view,
    html`<div class="options ${layout}" role="radiogroup" aria-labelledby=${labelId(view)}
        aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view)}>
        ${options.map(
          ({ label, value }) => html`<label class="choice">
            <input type="radio" name=${view.id} .checked=${live(view.value === value)} ?disabled=${view.readonly}
              @change=${() => view.set(value)}>${label}
          </label>`,
        )}
      </div>
      ${view.value === null || view.required ? nothing : html`<div>${clearButton(view)}</div>`}`,
    true,
  );
}

export function yesNoControl(view: FieldView): TemplateResult {
  return radios(
    view,
    [
      { label: t('Yes'), value: true },
      { label: t('No'), value: false },
    ],
    'pair',
  );
}

export function choiceControl(given: FieldView): TemplateResult {
  const view = { ...given, value: findOption(given.field, given.value)?.value ?? given.value };
  const options = optionsOf(view.field);
  if (options.length === 0) return textControl(view);
  if (view.field.widget !== 'select' && options.length <= MOST_RADIOS) return radios(view, options);
  const choose = (event: Event) =>
    view.set(options.find(({ value }) => String(value) === typedIn(event))?.value ?? null);
  return frame(
    view,
    html`<select id=${view.id} ?disabled=${view.readonly} @change=${choose}
      aria-required=${view.required} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view)}>
      <option value="" .selected=${live(view.value === null)}>${t('Choose…')}</option>
      ${options.map(({ label, value }) => html`<option value=${value} .selected=${live(view.value === value)}>${label}</option>`)}
    </select>`,
  );
}

export function choicesControl(view: FieldView): TemplateResult {
  const options = optionsOf(view.field);
  const chosen = new Set(
    (isList(view.value) ? view.value : []).flatMap((value) => findOption(view.field, value)?.value ?? []),
  );
  const toggle = (value: OptionValue) => {
    if (!chosen.delete(value)) chosen.add(value);
    view.set([...new Set(options.map((option) => option.value))].filter((each) => chosen.has(each)));
  };
  return frame(
    view,
    html`${countNote(view, chosen.size)}
    <div class="options" role="group" aria-labelledby=${labelId(view)} aria-describedby=${describedBy(view, 'mark', 'note')}>
      ${options.map(
        ({ label, value }) => html`<label class="choice">
          <input type="checkbox" .checked=${live(chosen.has(value))} ?disabled=${view.readonly} aria-invalid=${invalid(view)}
            @change=${() => toggle(value)}>${label}
        </label>`,
      )}
    </div>`,
    true,
  );
}

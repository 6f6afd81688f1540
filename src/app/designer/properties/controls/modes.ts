import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { t } from '../../../../messages/t.js';
import { Binding } from '../binding.js';
import { type Labelled, notes, picked, valueOf } from './basic.js';

/** One way to give a value: as plain text, say, or as an expression. */
export interface Mode<T> {
  readonly label: string;
  /** Whether this way can show the value with nothing lost. */
  readonly fits: (value: T | undefined) => boolean;
  /** Saves what it can of a value that does not fit, when the person switches. Without it, the value goes. */
  readonly adopt?: (value: T | undefined) => T | undefined;
  readonly render: (binding: Binding<T>, options: Labelled) => unknown;
}

/** A setting with a switch between its modes. Until the person picks one, it shows the first that fits. */
export function modalField<T>(
  binding: Binding<T>,
  modes: readonly Mode<T>[],
  { label, help }: Labelled,
): TemplateResult {
  const { memory, path, value } = binding;
  const key = `${path}-mode`;
  const fitting = modes.filter(({ fits }) => fits(value));
  const chosen = modes[Number(memory.recall(key))];
  const mode = fitting.find((each) => each === chosen) ?? fitting[0] ?? modes.at(-1);
  const position = mode ? modes.indexOf(mode) : 0;
  const choose = (event: Event) => {
    const next = modes[Number(valueOf(event))];
    if (!next) return;
    memory.keep(key, valueOf(event));
    if (!next.fits(value)) binding.set(next.adopt?.(value), picked(label));
  };
  // An expression that happens to become simple while it is typed must not turn into other controls.
  const inner = new Binding<T>(value, `${path}-${position}`, memory, (next, change) => {
    memory.keep(key, String(position));
    binding.set(next, change);
  });
  return html`<div class="field" role="group" aria-labelledby="${path}-caption" aria-describedby="${path}-notes">
    <div class="modal">
      <span id="${path}-caption" class="caption">${label}</span>
      <select id=${key} aria-label=${t('Way to give {label}', { label })} @change=${choose}>
        ${modes.map((each, index) => html`<option value=${index} .selected=${live(each === mode)}>${each.label}</option>`)}
      </select>
    </div>
    ${mode?.render(inner, { label, quiet: true })}${notes(path, help)}
  </div>`;
}

// The controls of the schedule's form. Each edits one of its entries.
import { html, nothing, type TemplateResult } from 'lit';
import { ifDefined } from 'lit/directives/if-defined.js';
import { live } from 'lit/directives/live.js';
import type { Entries, Faults } from './entries.js';

export interface Editing {
  readonly entries: Entries;
  readonly faults: Faults;
  readonly set: (changes: Partial<Entries>) => void;
}

type TextKey = Exclude<keyof Entries, 'weekdays'>;

export type Choice = readonly [value: string, name: string];

export function noteOn({ faults }: Editing, key: keyof Entries, help?: string): TemplateResult {
  return html`<p id="${key}-note" class=${faults[key] ? 'error' : 'help'} ?hidden=${!faults[key] && !help}>${faults[key] ?? help}</p>`;
}

const setter =
  ({ set }: Editing, key: TextKey) =>
  ({ target }: Event & { target: HTMLInputElement }) =>
    set({ [key]: target.value });

export function input(
  editing: Editing,
  key: TextKey,
  label: string,
  { type = 'text', help, list }: { type?: string; help?: string; list?: string } = {},
): TemplateResult {
  return html`<div class="field">
    <label for=${key}>${label}</label>
    <input id=${key} type=${type} list=${ifDefined(list)} maxlength=${type === 'text' ? 200 : nothing} autocomplete="off" .value=${editing.entries[key]}
      ?data-blank=${!editing.entries[key]} aria-invalid=${editing.faults[key] ? 'true' : nothing} aria-describedby="${key}-note" @input=${setter(editing, key)} />
    ${noteOn(editing, key, help)}
  </div>`;
}

export function select(editing: Editing, key: TextKey, label: string, choices: readonly Choice[], help?: string) {
  return html`<div class="field">
    <label for=${key}>${label}</label>
    <select id=${key} aria-invalid=${editing.faults[key] ? 'true' : nothing} aria-describedby="${key}-note" @change=${setter(editing, key)}>
      ${choices.map(([value, name]) => html`<option value=${value} .selected=${live(value === editing.entries[key])}>${name}</option>`)}
    </select>
    ${noteOn(editing, key, help)}
  </div>`;
}

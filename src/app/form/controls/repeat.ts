import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { isList, isObject, type Json, type JsonObject } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import { entryLabel, entryPath, type Field } from '../../../workflow/fields/field.js';
import { confirmAction } from '../../ui/questions.js';
import { icon } from '../../ui/icons.js';
import { describedBy, type FieldView, fieldButton, frame, labelId } from './frame.js';

/** How a group has its entries drawn by the form around it. */
export interface Nesting {
  readonly idOf: (entry: JsonObject) => string;
  readonly renderFields: (fields: readonly Field[], entry: JsonObject, prefix: string) => unknown;
  /** For a part of the field that is no field itself, such as an item of a checklist. */
  readonly problemsAt: (path: string, id: string) => Pick<FieldView, 'problem' | 'formerProblem'>;
  /** Another object whenever all must be drawn afresh, as in another language. */
  readonly drawing: object;
}

function entriesOf(value: Json): JsonObject[] {
  return isList(value) ? value.filter(isObject) : [];
}

export function repeatControl(view: FieldView, { idOf, renderFields }: Nesting): TemplateResult {
  const { field } = view;
  const entries = entriesOf(view.value);
  const isFull = entries.length >= (field.maxItems ?? Infinity);

  function add({ detail: taps }: MouseEvent): void {
    if (taps > 1) return;
    const entry = {};
    view.set([...entries, entry]);
    view.focus(`${idOf(entry)}-fields`);
  }

  async function remove(entry: JsonObject, name: string): Promise<void> {
    const question = {
      heading: t('Remove {name}?', { name }),
      body: t('What you entered in it will be gone.'),
      action: t('Remove'),
      danger: true,
    };
    if (Object.keys(entry).length > 0 && !(await confirmAction(view.app, question))) return;
    view.set(entriesOf(view.latest()).filter((other) => other !== entry));
    view.focus(view.id);
  }

  function renderEntry(entry: JsonObject, index: number) {
    const id = idOf(entry);
    const name = entryLabel(field, index);
    return html`<div class="entry" role="group" aria-labelledby="${id}-name">
      <div class="row spread">
        <strong id="${id}-name">${name}</strong>
        ${fieldButton(view, t('Remove'), () => void remove(entry, name), 'trash', name)}
      </div>
      <div class="fields" id="${id}-fields">${renderFields(field.fields ?? [], entry, entryPath(view.path, index))}</div>
    </div>`;
  }

  return frame(
    view,
    html`<div class="stack tight" role="group" aria-labelledby=${labelId(view)} aria-describedby=${describedBy(view, 'mark')}>
      ${repeat(entries, idOf, renderEntry)}
      ${
        view.readonly || isFull
          ? nothing
          : html`<div><button type="button" id=${view.id} @click=${add}>${icon('add')}${t('Add {itemLabel}', { itemLabel: field.itemLabel || t('entry ## follows “Add”') })}</button></div>`
      }
    </div>`,
    true,
  );
}

// What every kind of field shares: its label, help and error, and how they are tied to its control.
import { html, nothing, type TemplateResult } from 'lit';
import type { Scope } from '../../../expression/index.js';
import type { Json } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import { type Field, labelOf } from '../../../workflow/fields/field.js';
import { hasText } from '../../../workflow/optional.js';
import type { AppContext } from '../../context.js';
import { icon, type IconName } from '../../ui/icons.js';
import type { AttachmentStore } from '../attachments.js';

/** One field at one place in the form, as its control sees it. */
export interface FieldView {
  readonly field: Field;
  readonly path: string;
  /** The control's element id. It stays with a group's entry when others are removed. */
  readonly id: string;
  /** What the control holds. */
  readonly value: Json;
  /** What that comes to in the answer. */
  readonly answer: Json;
  readonly required: boolean;
  readonly readonly: boolean;
  readonly problem: string | undefined;
  /** A problem that has been mended. Its room is kept, so that the control does not jump. */
  readonly formerProblem: string | undefined;
  /** What is being done for the field, such as "Saving…". */
  readonly activity: string | undefined;
  readonly attachments: AttachmentStore;
  readonly app: AppContext;
  /** The value now, for work that has been waiting. */
  readonly latest: () => Json;
  /** What the field's expressions read now: context, branch, form and, in an entry, item. */
  readonly roots: () => Scope;
  readonly set: (value: Json) => void;
  /** A number that no other photo in the form has. */
  readonly nextPhotoNumber: () => number;
  /** Shows the activity meanwhile, and a failure at the field. Unless `optional`, submitting waits for it. */
  readonly run: (activity: string, work: () => Promise<void>, optional?: boolean) => void;
  /** Moves focus to the first control in the element with this id, once it is drawn. */
  readonly focus: (id?: string) => void;
}

export const labelId = ({ id }: FieldView): string => `${id}-label`;

export const invalid = ({ problem }: FieldView) => (problem ? 'true' : nothing);

/** `own` are the ids of further notes; `mark` is for a control that cannot take `aria-required`. */
export function describedBy({ id, field, problem, required }: FieldView, ...own: ('mark' | 'note')[]) {
  const parts = [
    problem && 'error',
    hasText(field.description) && 'help',
    ...own.filter((part) => required || part !== 'mark'),
  ];
  return parts.flatMap((part) => (part ? `${id}-${part}` : [])).join(' ') || nothing;
}

export function renderProblem({ id, problem, formerProblem }: Pick<FieldView, 'id' | 'problem' | 'formerProblem'>) {
  if (problem) return html`<p class="error" id="${id}-error">${icon('alert')} ${problem}</p>`;
  return formerProblem ? html`<p class="mended" data-text=${formerProblem}>${icon('alert')} </p>` : nothing;
}

/** With `grouped`, the control names itself by `labelId`; otherwise the label is for the element with the view's id. */
export function frame(view: FieldView, control: unknown, grouped = false): TemplateResult {
  const { id, field, activity } = view;
  const label = labelOf(field);
  return html`<div class="field" id="${id}-field" data-path=${view.path}>
    <div class="heading">
      ${grouped ? html`<span class="label" id=${labelId(view)}>${label}</span>` : html`<label class="label" id=${labelId(view)} for=${id}>${label}</label>`}
      ${view.required ? html`<span class="mark" id="${id}-mark" aria-hidden="true">${t('Required')}</span>` : nothing}
    </div>
    ${hasText(field.description) ? html`<p class="help" id="${id}-help">${field.description}</p>` : nothing}
    ${renderProblem(view)}
    ${control}
    ${activity ? html`<p class="help" role="status">${activity}</p>` : nothing}
  </div>`;
}

/** A lesser button of a field, gone when the form is read-only. Screen readers also hear what it is `about`. */
export function fieldButton(
  view: FieldView,
  text: string,
  act: () => void,
  symbol?: IconName,
  about = labelOf(view.field),
) {
  if (view.readonly) return nothing;
  return html`<button type="button" class="quiet small" @click=${act}>
    ${symbol ? icon(symbol) : nothing}${text}<span class="visually-hidden"> ${about}</span>
  </button>`;
}

/** The readings of something that was typed unclearly, a button for each. */
export function suggestions(view: FieldView, readings: readonly { readonly text: string; readonly value: Json }[]) {
  if (readings.length === 0 || view.readonly) return nothing;
  const choose = (value: Json) => {
    view.set(value);
    view.focus();
  };
  return html`<div class="row"><span class="help">${t('Do you mean')}</span>${readings.map(
    ({ text, value }) => html`<button type="button" class="small" @click=${() => choose(value)}>${text}</button>`,
  )}</div>`;
}

/** How many items a field takes, to be read before they are given. */
export function countNote({ id, field: { minItems, maxItems } }: FieldView, count: number) {
  const least = minItems ?? 0;
  let limit = least > 1 ? t('At least {least}.', { least }) : '';
  if (typeof maxItems === 'number') {
    limit =
      least > 1
        ? t('At least {least}, and at most {maxItems}.', { least, maxItems })
        : t('At most {maxItems}.', { maxItems });
    if (least === maxItems) limit = t('Exactly {maxItems}.', { maxItems });
  }
  return html`<p class="help" id="${id}-note" ?hidden=${!limit}>${limit && `${limit} ${t('You have {count}.', { count })}`}</p>`;
}

export function clearButton(view: FieldView) {
  return fieldButton(view, t('Clear'), () => {
    view.set(null);
    view.focus();
  });
}

export function typedIn(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

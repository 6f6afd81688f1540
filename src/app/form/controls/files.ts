import { html, nothing, type TemplateResult } from 'lit';
import type { Json } from '../../../expression/json.js';
import { type Attachment, isAttachment } from '../../../workflow/fields/attachment.js';
import { kindOf, labelOf } from '../../../workflow/fields/field.js';
import { messageOf } from '../../ui/errors.js';
import { icon } from '../../ui/icons.js';
import '../attachment-view.js';
import { isPicture } from '../attachments.js';
import { describedBy, type FieldView, fieldButton, frame, invalid, labelId } from './frame.js';

function filesOf(value: Json): Attachment[] {
  return [value].flat().filter(isAttachment);
}

/** One file's failure does not keep the others out. */
async function attach(view: FieldView, files: readonly File[]): Promise<void> {
  const failures: string[] = [];
  for (const file of files) {
    try {
      // Some systems know no type for a phone's HEIC pictures.
      if (kindOf(view.field) === 'photo' && file.type && !isPicture(file.type))
        throw new Error('Choose a JPEG, PNG, WebP or HEIC picture.');
      if (file.size === 0) throw new Error('The file is empty.');
      const added = await view.attachments.put(file);
      view.set(
        view.field.multiple ? [...filesOf(view.latest()).filter(({ hash }) => hash !== added.hash), added] : added,
      );
    } catch (error) {
      failures.push(`${file.name} was not saved. ${messageOf(error)}`);
    }
  }
  if (failures.length > 0) throw new Error(failures.join(' '));
}

/** A photo or a file, or several. */
export function filesControl(view: FieldView): TemplateResult {
  const { id, field } = view;
  const kind = kindOf(field);
  const files = filesOf(view.value);

  function take(event: Event): void {
    const input = event.target as HTMLInputElement;
    const picked = [...(input.files ?? [])];
    input.value = '';
    if (picked.length > 0) view.run('Saving…', () => attach(view, picked));
  }

  function remove(file: Attachment): void {
    view.set(field.multiple ? files.filter((other) => other !== file) : null);
    view.focus(id);
  }

  const verb = files.length > 0 && !field.multiple ? 'Replace' : `Add ${kind}`;
  return frame(
    view,
    html`<div class="row pickers" ?hidden=${view.readonly}>
        <label class="button">
          ${icon('upload')}${verb}
          <input id=${id} type="file" accept=${kind === 'photo' ? 'image/*' : nothing} ?multiple=${field.multiple} @change=${take}
            aria-labelledby=${labelId(view)} aria-invalid=${invalid(view)} aria-describedby=${describedBy(view, 'mark')}>
        </label>
        ${
          kind === 'photo'
            ? html`<button type="button" class="touch-only" @click=${() => openCamera(take)}>
                ${icon('camera')}Camera<span class="visually-hidden"> for ${labelOf(field)}</span>
              </button>`
            : nothing
        }
      </div>
      ${
        files.length > 0
          ? html`<ul class="files">${files.map(
              (file) => html`<li>
                <ab-attachment .attachment=${file} .source=${view.attachments} .label=${labelOf(field)}></ab-attachment>
                ${fieldButton(view, 'Remove', () => remove(file), 'trash', file.name)}
              </li>`,
            )}</ul>`
          : nothing
      }`,
    true,
  );
}

/** Held here, because Safari forgets an input that nothing refers to while its camera is open. */
const camera = Object.assign(document.createElement('input'), { type: 'file', accept: 'image/*' });
camera.setAttribute('capture', 'environment');

/** Some phones offer only their gallery unless the camera is asked for by name. */
function openCamera(take: (event: Event) => void): void {
  camera.onchange = take;
  camera.click();
}

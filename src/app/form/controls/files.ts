import { html, nothing, type TemplateResult } from 'lit';
import type { Json } from '../../../expression/json.js';
import { rich, t } from '../../../messages/t.js';
import { type Attachment, isAttachment } from '../../../workflow/fields/attachment.js';
import { labelOf } from '../../../workflow/fields/declaration.js';
import { kindOf } from '../../../workflow/fields/field.js';
import { messageOf } from '../../ui/errors.js';
import { formatList } from '../../ui/format.js';
import { icon } from '../../ui/icons.js';
import { hidden } from '../../ui/inline.js';
import { confirmAction } from '../../ui/questions.js';
import { keepsMetadata } from '../pictures.js';
import { prepareFile } from '../prepare-file.js';
import { countNote, describedBy, fieldButton, type FieldView, frame, invalid, labelId } from './frame.js';
import '../attachment-view.js';

function filesOf(value: Json): Attachment[] {
  return [value].flat().filter(isAttachment);
}

/** The attachments that stay when another is added. */
const keptBy = (view: FieldView) => (view.field.multiple ? filesOf(view.latest()) : []);

const mostIn = ({ field }: FieldView) => (field.multiple ? (field.maxItems ?? Infinity) : 1);

/** A file that may say where it was made, and cannot be rid of that, goes in only if the person agrees. */
async function isWanted({ field, app }: FieldView, file: File): Promise<boolean> {
  if (field.keepOriginals || kindOf(field) === 'photo' || !(await keepsMetadata(file))) return true;
  return confirmAction(app, {
    heading: t('Add “{name}” as it is?', { name: file.name }),
    body: t(
      'A file of this kind can record where, when and by whom it was made, and the form cannot remove that. Whoever gets your answer could read it. From a JPEG or a PNG, it is removed.',
    ),
    action: t('Add as it is'),
    cancel: t('Leave it out'),
  });
}

/** One file's failure does not keep the others out. */
async function attach(view: FieldView, files: readonly File[]): Promise<void> {
  const failures: string[] = [];
  const surplus: string[] = [];
  let hasAdded = false;
  const isFull = () => (view.field.multiple ? keptBy(view).length >= mostIn(view) : hasAdded);
  for (const file of files) {
    try {
      if (!isFull() && !(await isWanted(view, file))) continue;
      const added = isFull()
        ? undefined
        : await view.attachments.put(await prepareFile(view.field, file, view.nextPhotoNumber));
      // Another batch may have filled the field meanwhile.
      if (!added || isFull()) surplus.push(file.name);
      else if (!keptBy(view).some(({ hash }) => hash === added.hash)) {
        view.set(view.field.multiple ? [...keptBy(view), added] : added);
        hasAdded = true;
      }
    } catch (error) {
      failures.push(t('{name} was not saved. {cause}', { name: file.name, cause: messageOf(error) }));
    }
  }
  if (surplus.length > 0)
    failures.push(
      t('There is room for only {mostIn}. Not added: {list}.', {
        mostIn: mostIn(view),
        list: formatList(surplus, 'none'),
      }),
    );
  if (failures.length > 0) throw new Error(failures.join(' '));
}

/** A photo or a file, or several. */
export function filesControl(view: FieldView, kind: 'photo' | 'file'): TemplateResult {
  const { id, field } = view;
  const files = filesOf(view.value);

  const isFull = field.multiple === true && files.length >= mostIn(view);

  function add(given: FileList | null): void {
    const picked = [...(given ?? [])];
    if (picked.length > 0) view.run(t('Saving…'), () => attach(view, picked));
  }

  /** Cancelling the event keeps the files from the page's Import. */
  function drag(event: DragEvent): void {
    if (view.readonly || !event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    (event.currentTarget as Element).toggleAttribute('data-over', event.type === 'dragover');
    if (event.type === 'drop') add(event.dataTransfer.files);
  }

  function take(event: Event): void {
    const input = event.target as HTMLInputElement;
    add(input.files);
    input.value = '';
  }

  function remove(file: Attachment): void {
    view.set(field.multiple ? files.filter((other) => other !== file) : null);
    view.focus(id);
  }

  const verb = files.length > 0 && !field.multiple ? t('Replace') : kind === 'photo' ? t('Add photo') : t('Add file');
  const framed = frame(
    view,
    html`${field.multiple ? countNote(view, files.length) : nothing}
      <div class="row pickers" ?hidden=${view.readonly}>
        <label class="button">
          ${icon('upload')}${verb}
          <input id=${id} type="file" accept=${kind === 'photo' ? 'image/*' : nothing} ?multiple=${field.multiple} ?disabled=${isFull} @change=${take}
            aria-labelledby=${labelId(view)} aria-invalid=${invalid(view)} aria-describedby=${field.multiple ? describedBy(view, 'mark', 'note') : describedBy(view, 'mark')}>
        </label>
        ${
          kind === 'photo'
            ? html`<button type="button" class="touch-only" ?disabled=${isFull} @click=${() => openCamera(view, take)}>
                ${icon('camera')}${rich('Camera<hidden> for {label}</hidden>', { label: labelOf(field), hidden })}
              </button>`
            : nothing
        }
      </div>
      ${
        files.length > 0
          ? html`<ul class="files">${files.map(
              (file) => html`<li>
                <ab-attachment .attachment=${file} .source=${view.attachments} .label=${labelOf(field)}></ab-attachment>
                ${fieldButton(view, t('Remove'), () => remove(file), 'trash', file.name)}
              </li>`,
            )}</ul>`
          : nothing
      }`,
    true,
  );
  return html`<div class="drop" @dragover=${drag} @dragleave=${drag} @drop=${drag}>${framed}</div>`;
}

/**
 * Some phones offer only their gallery unless the camera is asked for by name. The input is in the page meanwhile,
 * because Safari can forget one that is not.
 */
function openCamera({ app }: FieldView, take: (event: Event) => void): void {
  const camera = Object.assign(document.createElement('input'), { type: 'file', accept: 'image/*', hidden: true });
  camera.setAttribute('capture', 'environment');
  camera.addEventListener('change', take);
  for (const type of ['change', 'cancel']) camera.addEventListener(type, () => camera.remove());
  app.overlay.appendChild(camera).click();
}

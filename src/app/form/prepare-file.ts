import type { Attachment } from '../../workflow/fields/attachment.js';
import { type Field, kindOf } from '../../workflow/fields/field.js';
import { FOR_DOCUMENT, FOR_REPORT, pictureTypeOf, redraw } from './pictures.js';

const endingOf = ({ type }: Blob) => (type === 'image/png' ? 'png' : 'jpg');

/** A camera or a gallery names a photo after its time or its place, so photos are numbered instead. */
function photoName(photo: Blob, others: readonly Attachment[]): string {
  const numbers = others.map(({ name }) => Number(/^photo-(\d+)\./.exec(name)?.[1] ?? 0));
  return `photo-${Math.max(0, ...numbers) + 1}.${endingOf(photo)}`;
}

/** What a photo or file field stores of a file that was given to it. `others` gives the attachments that will be beside it. */
export async function prepareFile(field: Field, file: File, others: () => readonly Attachment[]): Promise<File> {
  if (file.size === 0) throw new Error('The file is empty.');
  const type = await pictureTypeOf(file);
  if (kindOf(field) === 'photo') {
    if (!type) throw new Error('It is not a photo. Choose a JPEG, PNG, WebP or HEIC picture.');
    if (field.keepOriginals) return new File([file], file.name, { type });
    const photo = await redraw(file, type, FOR_REPORT);
    return new File([photo], photoName(photo, others()), { type: photo.type });
  }
  // No camera writes a GIF or a BMP.
  if (field.keepOriginals || !type || type === 'image/gif' || type === 'image/bmp') return file;
  const picture = await redraw(file, type, FOR_DOCUMENT);
  return new File([picture], `${file.name.replace(/\.\w{3,4}$/, '')}.${endingOf(picture)}`, { type: picture.type });
}

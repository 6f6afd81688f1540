import type { Json } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { type Field, kindOf } from '../../workflow/fields/field.js';
import { FOR_DOCUMENT, FOR_REPORT, pictureTypeOf, redraw } from './pictures.js';

const endingOf = ({ type }: Blob) => (type === 'image/png' ? 'png' : 'jpg');

export function highestPhotoNumber(values: Json): number {
  return Math.max(0, ...attachmentsIn(values).map(({ name }) => Number(/^photo-(\d+)\./.exec(name)?.[1] ?? 0)));
}

/** What a photo or file field stores of a file that was given to it. */
export async function prepareFile(field: Field, file: File, nextNumber: () => number): Promise<File> {
  if (file.size === 0) throw new Error(t('The file is empty.'));
  const type = await pictureTypeOf(file);
  if (kindOf(field) === 'photo') {
    if (!type) throw new Error(t('It is not a photo. Choose a JPEG, PNG, WebP or HEIC picture.'));
    if (field.keepOriginals) return new File([file], file.name, { type });
    const photo = await redraw(file, type, FOR_REPORT);
    // A camera or a gallery names a photo after its time or its place, so photos are numbered instead.
    return new File([photo], `photo-${nextNumber()}.${endingOf(photo)}`, { type: photo.type });
  }
  // No camera writes a GIF or a BMP.
  if (field.keepOriginals || !type || type === 'image/gif' || type === 'image/bmp') return file;
  const picture = await redraw(file, type, FOR_DOCUMENT);
  return new File([picture], `${file.name.replace(/\.\w{3,4}$/, '')}.${endingOf(picture)}`, { type: picture.type });
}

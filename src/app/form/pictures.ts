// A camera's picture is larger than a report needs, and says where, when and with what it was taken.
// Drawing it afresh keeps only what can be seen.
import { t } from '../../messages/t.js';

export type PictureType = `image/${'jpeg' | 'png' | 'webp' | 'heic' | 'avif' | 'gif' | 'bmp'}`;

/** How far a picture is reduced. */
export interface Reduction {
  /** Pixels along its longer side. */
  readonly side: number;
  /** A PNG of more bytes than this is a photograph, which a JPEG holds far better. */
  readonly pngSize: number;
  readonly quality: number;
}

/** Sharp across the width of a printed page. */
export const FOR_REPORT: Reduction = { side: 2000, pngSize: 1_000_000, quality: 0.82 };
/** For scans and drawings. A square of this side is the largest that an iPhone can draw. */
export const FOR_DOCUMENT: Reduction = { side: 4096, pngSize: Infinity, quality: 0.9 };

const OPENINGS: readonly (readonly [PictureType, RegExp])[] = [
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/png', /^\x89PNG\r\n/],
  ['image/webp', /^RIFF.{4}WEBP/s],
  ['image/avif', /^.{4}ftypavi[fs]/s],
  ['image/heic', /^.{4}ftyp(?:he[iv][cxms]|m[is]f1)/s],
  ['image/gif', /^GIF8[79]a/],
  ['image/bmp', /^BM.{4}\0{4}/s],
];

/** What else cameras and scanners write. These can hold the same metadata, and no browser can draw them all afresh. */
const OTHER_RECORDINGS: readonly RegExp[] = [
  // TIFF, and the many RAW formats that are built on it.
  /^(?:II[*+U]\0|MM\0[*+]|IIR[OS]|MMOR)/,
  // The RAW formats of Canon, Fujifilm, Sigma and Minolta.
  /^(?:.{4}ftypcrx |II.{4}HEAPCCDR|FUJIFILMCCD-RAW|FOVb|\0MRM)/s,
  // JPEG XL, JPEG 2000 and Photoshop.
  /^(?:\xff\n|\0{3}\f(?:JXL |jP {2})|8BPS)/,
  // A phone's videos.
  /^.{4}ftyp(?:qt {2}|mp4[12]|iso[m2]|3g[p2])/s,
];

async function openingOf(file: Blob): Promise<string> {
  return String.fromCodePoint(...new Uint8Array(await file.slice(0, 16).arrayBuffer()));
}

/** Whether the file is a picture or a video whose metadata the form cannot remove. */
export async function keepsMetadata(file: Blob): Promise<boolean> {
  const opening = await openingOf(file);
  return OTHER_RECORDINGS.some((pattern) => pattern.test(opening));
}

/** What the bytes are, whatever the file's name and type claim. */
export async function pictureTypeOf(file: Blob): Promise<PictureType | undefined> {
  const opening = await openingOf(file);
  return OPENINGS.find(([, pattern]) => pattern.test(opening))?.[0];
}

async function decode(file: Blob, type: PictureType): Promise<ImageBitmap> {
  try {
    // The browser turns the picture as its metadata says.
    return await createImageBitmap(new Blob([file], { type }));
  } catch (cause) {
    const message =
      type === 'image/heic'
        ? t('This browser cannot read HEIC pictures. Save it as a JPEG, or take the photo from this form.')
        : t('The picture is damaged, or too large for this browser. Save it again as a JPEG, or choose another.');
    throw new Error(message, { cause });
  }
}

async function draw(file: Blob, type: PictureType, { side, pngSize, quality }: Reduction): Promise<Blob> {
  const picture = await decode(file, type);
  const scale = Math.min(1, side / Math.max(picture.width, picture.height));
  const scaled = (length: number) => Math.max(1, Math.round(length * scale));
  const canvas = new OffscreenCanvas(scaled(picture.width), scaled(picture.height));
  try {
    const pen = canvas.getContext('2d');
    if (!pen) throw new Error(t('The device has too little memory for this picture. Close other tabs, and try again.'));
    pen.imageSmoothingQuality = 'high';
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    if (type === 'image/png' || type === 'image/gif') {
      const png = await canvas.convertToBlob();
      if (png.size <= pngSize) return png;
    }
    // A JPEG has no transparency, and would show it as black.
    Object.assign(pen, { globalCompositeOperation: 'destination-over', fillStyle: 'white' });
    pen.fillRect(0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: 'image/jpeg', quality });
  } finally {
    picture.close();
    // Safari gives a canvas's memory back only when it shrinks.
    canvas.width = 0;
  }
}

let queue: Promise<unknown> = Promise.resolve();

/** An upright JPEG or PNG with no metadata. Pictures take turns, since one that is decoded can fill 200 MB. */
export function redraw(file: Blob, type: PictureType, reduction: Reduction): Promise<Blob> {
  const drawn = queue.then(() => draw(file, type, reduction));
  queue = drawn.catch(() => undefined);
  return drawn;
}

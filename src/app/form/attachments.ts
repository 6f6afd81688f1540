// An attachment's name and type are its sender's claims, so neither may decide that its bytes get run.
import type { Attachment } from '../../workflow/fields/attachment.js';

/** Where the bytes of attachments are found. */
export interface AttachmentSource {
  /** Undefined if the bytes are not on this device. */
  get(hash: string): Promise<Blob | undefined>;
}

/** What a form needs: it adds attachments too. */
export interface AttachmentStore extends AttachmentSource {
  put(file: File): Promise<Attachment>;
}

const PICTURES = /^image\/(?:png|jpeg|webp|gif|avif|bmp|heic|heif)$/;

/** Documents that a system opens in a viewer and not in a browser or an interpreter. */
const INERT = new Set(
  `png jpg jpeg webp gif avif bmp heic heif tif tiff pdf txt log md csv tsv json geojson gpx kml kmz ics vcf eml rtf
   doc docx xls xlsx ppt pptx odt ods odp dwg dxf ifc mp3 m4a wav ogg opus mp4 mov webm zip gz 7z bin`.split(/\s+/),
);

export function attachmentOf({ name, type, size }: File, hash: string): Attachment {
  return { hash, name, type, size };
}

export function isPicture(type: string): boolean {
  return PICTURES.test(type);
}

/** The bytes under a type that no browser runs, even when their address is opened in a tab. */
export function inertBlob(bytes: Blob, { type }: Attachment): Blob {
  return new Blob([bytes], { type: isPicture(type) ? type : 'application/octet-stream' });
}

/** Any other ending gets `.txt` after it, so that a saved page or script opens as text. */
export function inertName({ name }: Attachment): string {
  const plain = name.replaceAll(/[\p{C}/\\:]/gu, '').slice(-120) || 'attachment';
  const ending = /\.(\w+)$/.exec(plain)?.[1]?.toLowerCase() ?? '';
  return INERT.has(ending) ? plain : `${plain}.txt`;
}

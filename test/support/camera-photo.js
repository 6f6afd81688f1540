/**
 * A JPEG whose left half is red, with EXIF data that holds `secret` and says "turn a quarter to the right". It names
 * nothing outside itself, so that a browser can be sent its source.
 */
export async function cameraPhoto(secret, width = 3000, height = 1500) {
  const canvas = new OffscreenCanvas(width, height);
  Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, width / 2, height);
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg' });
  const exif = `Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0${secret}`;
  const opening = `\xff\xd8\xff\xe1\0${String.fromCodePoint(exif.length + 2)}${exif}`;
  const bytes = Uint8Array.from(opening, (character) => character.codePointAt(0));
  return new File([bytes, jpeg.slice(2)], 'Home of A. Smith.jpeg', { type: 'image/jpeg' });
}

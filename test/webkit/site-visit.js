// A workflow with one task, which takes notes and two photos, and what a person does with it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cameraPhoto } from '../support/camera-photo.js';
import { temporaryFolder } from '../support/folders.js';
import { sketch } from '../support/sketch.js';
import { until } from '../support/until.js';

export const TASK = 'Visit the site';
export const POSITION = 'GPS 51.5074 N';

const outputs = [
  { name: 'notes', label: 'Notes', type: 'string', widget: 'textarea' },
  { name: 'gate', label: 'Gate', type: 'object', widget: 'photo' },
  { name: 'yard', label: 'Yard', type: 'object', widget: 'photo' },
];
const WORKFLOW = sketch('start>visit>end', { visit: { name: TASK, config: { outputs } } }, { name: 'Site visit' });

function saved(name, content) {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return path;
}

export const confirmImport = (webkit) => webkit.press('Import', 'ab-dialog button.primary');

/** Installs and starts the workflow, and opens its task. */
export async function beginVisit(webkit) {
  await webkit.upload('Import file', saved('workflow.json', JSON.stringify(WORKFLOW)));
  await confirmImport(webkit);
  await webkit.press('Workflows');
  await webkit.press('Start Site visit');
  await webkit.press(TASK, 'a');
  await webkit.find('h1', TASK);
}

/** Gives a field a picture that lies on its side, as an iPhone's camera stores it, and waits until the form shows it. */
export async function addPhoto(webkit, label, [width, height] = [4032, 3024]) {
  const bytes = await webkit.evaluate(
    `return (${cameraPhoto.toString()})(...arguments).then((file) => file.bytes()).then((bytes) => bytes.toBase64())`,
    POSITION,
    width,
    height,
  );
  await webkit.upload(label, saved('Home of A. Smith.jpeg', Buffer.from(bytes, 'base64')));
  await webkit.find('img', `${label}: photo-`);
}

/** The size of the photo that the page shows, and the colours of its top right and bottom left corners. */
export async function shownPhoto(webkit, label) {
  function measure(image) {
    const { naturalWidth: width, naturalHeight: height } = image;
    if (!image.complete || width === 0) return null;
    const pen = new OffscreenCanvas(width, height).getContext('2d');
    pen.drawImage(image, 0, 0);
    const colourAt = (x, y) => (pen.getImageData(x, y, 1, 1).data[0] > 127 ? 'red' : 'black');
    return { width, height, topRight: colourAt(width - 9, 9), bottomLeft: colourAt(9, height - 9) };
  }
  return until(async () => webkit.evaluate(measure, await webkit.find('img', `${label}: photo-`)), 'the photo');
}

/** What `shownPhoto` finds of a picture of 4,032 by 3,024 pixels. */
export const SCALED_AND_UPRIGHT = { width: 1500, height: 2000, topRight: 'red', bottomLeft: 'black' };

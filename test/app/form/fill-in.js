// Works a form's fields as a person does, by their labels.
import { sendMouse } from '@web/test-runner-commands';
import { waitFor } from '../../support/wait-for.js';
import { all, textOf } from '../screen.js';

/** The field with this label: its control, with its help and error. */
export const field = (label, root) =>
  waitFor(
    () =>
      all('.label', root)
        .find((each) => textOf(each) === label)
        ?.closest('.field'),
    `the field "${label}"`,
  );

export const input = async (label, root) => (await field(label, root)).querySelector('input, textarea, select');

export async function type(label, value, root) {
  const control = await input(label, root);
  control.value = value;
  for (const name of ['input', 'change']) control.dispatchEvent(new Event(name, { bubbles: true }));
}

export async function choose(label, option, root) {
  all('.choice', await field(label, root))
    .find((each) => textOf(each) === option)
    .click();
}

export async function attach(label, ...files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  const control = await input(label);
  control.files = transfer.files;
  control.dispatchEvent(new Event('change', { bubbles: true }));
}

export async function photo(name = 'wall.png', colour = 'teal') {
  const canvas = new OffscreenCanvas(40, 30);
  Object.assign(canvas.getContext('2d'), { fillStyle: colour }).fillRect(0, 0, 40, 30);
  return new File([await canvas.convertToBlob()], name, { type: 'image/png' });
}

/** One stroke with the real pointer. Another `slope` gives another image. */
export async function sign(label, slope = 0.2) {
  const holder = await field(label);
  const pad = await waitFor(() => all('canvas', holder)[0]);
  pad.scrollIntoView({ block: 'center' });
  const { left, top, width, height } = pad.getBoundingClientRect();
  const move = (x, y) =>
    sendMouse({ type: 'move', position: [Math.round(left + width * x), Math.round(top + height * y)] });
  await move(0.2, 0.3);
  await sendMouse({ type: 'down' });
  await move(0.7, 0.3 + slope);
  await sendMouse({ type: 'up' });
}

/** Waits for a decoded picture whose description begins with the label. */
export const picture = (label, root) =>
  waitFor(
    () => all('img', root).find((image) => image.alt.startsWith(label) && image.naturalWidth > 0),
    `the picture "${label}"`,
  );

/** How many pixels of an image are dark. */
export async function inkIn(blob) {
  const image = await createImageBitmap(blob);
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height).data.filter((value, at) => at % 4 === 0 && value < 100)
    .length;
}

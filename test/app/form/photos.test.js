import { expect } from 'chai';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { expectAccessible } from '../../support/accessible.js';
import { cameraPhoto } from '../../support/camera-photo.js';
import { press, sees } from '../screen.js';
import { attach, field, input, photo, picture } from './fill-in.js';
import { answerOf, open } from './open-form.js';

const SECRET = 'GPS 51.5074 N';
const bytesOf = (text) => Uint8Array.from(text, (character) => character.codePointAt(0));
const proof = (more) => [{ name: 'Proof', ...KINDS.photo, ...more }];

async function stored(fields, file) {
  const form = await open(fields);
  await attach('Proof', file);
  const { Proof } = await answerOf(form);
  const blob = await form.attachments.get(Proof.hash);
  const image = await createImageBitmap(blob);
  const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
  pen.drawImage(image, 0, 0);
  return {
    name: Proof.name,
    size: [image.width, image.height],
    text: await blob.text(),
    colourAt: (x, y) => Array.from(pen.getImageData(x, y, 1, 1).data, (part) => Math.round(part / 255)),
  };
}

describe('a photo', () => {
  it('is scaled for a report and turned upright, without its metadata or its name', async () => {
    const { name, size, text, colourAt } = await stored(proof(), await cameraPhoto(SECRET));
    expect([name, size]).to.deep.equal(['photo-1.jpg', [1000, 2000]]);
    expect([colourAt(900, 100), colourAt(100, 1900)]).to.deep.equal([
      [1, 0, 0, 1],
      [0, 0, 0, 1],
    ]);
    expect(text).not.to.include(SECRET);
  });

  it('loses its metadata in a file field too, but not its detail or its name', async () => {
    const { name, size, text } = await stored([{ name: 'Proof', ...KINDS.file }], await cameraPhoto(SECRET));
    expect([name, size]).to.deep.equal(['Home of A. Smith.jpg', [1500, 3000]]);
    expect(text).not.to.include(SECRET);
  });

  for (const kind of ['photo', 'file']) {
    it(`is kept byte for byte by a ${kind} field that asks for originals`, async () => {
      const file = await cameraPhoto(SECRET, 60, 40);
      const { name, text } = await stored([{ name: 'Proof', ...KINDS[kind], keepOriginals: true }], file);
      expect([name, text]).to.deep.equal([file.name, await file.text()]);
    });
  }

  it('goes into a file field with metadata that cannot be removed only if the person agrees', async () => {
    const form = await open([{ name: 'Proof', ...KINDS.file, multiple: true }]);
    const openings = {
      'scan.tif': 'II*\0',
      'shot.cr3': '\0\0\0\x18ftypcrx ',
      'clip.mov': '\0\0\0\x14ftypqt  ',
      'note.txt': 'Dear all',
    };
    await attach(
      'Proof',
      ...Object.entries(openings).map(([name, opening]) => new File([bytesOf(opening + SECRET)], name)),
    );
    for (const [name, choice] of [
      ['scan.tif', 'Leave it out'],
      ['shot.cr3', 'Add as it is'],
      ['clip.mov', 'Leave it out'],
    ]) {
      await sees(`Add “${name}” as it is?`);
      await press(choice);
    }
    expect((await answerOf(form)).Proof.map(({ name }) => name)).to.deep.equal(['shot.cr3', 'note.txt']);
  });

  it('stays transparent where it was', async () => {
    const canvas = new OffscreenCanvas(40, 30);
    canvas.getContext('2d').fillRect(20, 0, 20, 30);
    const { colourAt } = await stored(proof(), new File([await canvas.convertToBlob()], 'plan.png'));
    expect(colourAt(5, 5)).to.deep.equal([0, 0, 0, 0]);
  });

  it('is white where it was transparent, if it is so large that it becomes a JPEG', async () => {
    const canvas = new OffscreenCanvas(800, 800);
    const pen = canvas.getContext('2d');
    const noise = pen.createImageData(800, 700);
    for (let at = 0; at < noise.data.length; at += 3200) crypto.getRandomValues(noise.data.subarray(at, at + 3200));
    pen.putImageData(noise, 0, 100);
    const { name, colourAt } = await stored(proof(), new File([await canvas.convertToBlob()], 'plan.png'));
    expect([name, colourAt(5, 5)]).to.deep.equal(['photo-1.jpg', [1, 1, 1, 1]]);
  });

  it('is known by its bytes, and refused with the reason if it cannot be read', async () => {
    await open(proof({ multiple: true }));
    await attach(
      'Proof',
      new File(['Dear all'], 'note.jpg', { type: 'image/jpeg' }),
      new File([bytesOf('\0\0\0\x18ftypheic\0\0\0\0')], 'phone.heic'),
      new File([bytesOf('\xff\xd8\xff\xe0')], 'cut.jpg'),
    );
    await sees('note.jpg was not saved. It is not a photo.');
    await sees('phone.heic was not saved. This browser cannot read HEIC pictures.');
    await sees('cut.jpg was not saved. The picture is damaged');
  });

  it('is taken when dropped on its field, and kept from the rest of the page', async () => {
    await open(proof());
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(await photo());
    const drop = new Event('drop', { bubbles: true, cancelable: true, composed: true });
    (await field('Proof')).querySelector('.label').dispatchEvent(Object.assign(drop, { dataTransfer }));
    expect(drop.defaultPrevented).to.equal(true);
    await picture('Proof: photo-1.png');
  });

  it('has a name that no other photo in its form has', async () => {
    const form = await open([...proof(), { name: 'After', ...KINDS.photo }]);
    const [red, blue] = [await photo('a.png', 'red'), await photo('a.png', 'blue')];
    await attach('Proof', red);
    await attach('After', blue);
    const { Proof, After } = await answerOf(form);
    expect([Proof.name, After.name]).to.have.members(['photo-1.png', 'photo-2.png']);
  });

  it('is not taken past the field’s limit, which is told beforehand', async () => {
    const form = await open(proof({ multiple: true, maxItems: 2 }));
    await sees('At most 2.');
    await attach(
      'Proof',
      ...(await Promise.all(['red', 'green', 'blue'].map((colour) => photo(`${colour}.png`, colour)))),
    );
    await sees('There is room for only 2. Not added: blue.png.');
    expect((await input('Proof')).disabled).to.equal(true);
    await expectAccessible(form);
    await press('Remove photo-1.png');
    await attach('Proof', await photo());
    expect((await answerOf(form)).Proof.map(({ name }) => name)).to.deep.equal(['photo-2.png', 'photo-3.png']);
  });

  it('is known to the page from the moment that it is picked until it is in the draft', async () => {
    const form = await open(proof());
    const events = [];
    form.addEventListener('ab-working', ({ detail }) => events.push(detail));
    form.addEventListener('ab-change', () => events.push('changed'));
    await attach('Proof', await photo());
    expect(form.working).to.equal(true);
    expect(await form.settled()).to.equal(true);
    expect(events).to.deep.equal([true, 'changed', false]);
  });
});

import { html } from 'lit';
import '../../../src/app/instance/instance-page.js';
import { waitFor } from '../../support/wait-for.js';
import { photo } from '../form/fill-in.js';
import { all, control, mount, press } from '../screen.js';
import { ballots, CHAIR, EVIDENCE } from './workflows.js';

export const showInstance = (id) => mount(html`<ab-instance-page .instanceId=${id}></ab-instance-page>`);

export const list = (name, root) =>
  waitFor(() => all(`:is(ul, ol)[aria-label="${name}"]`, root)[0], `the list "${name}"`);

export const dialog = () => waitFor(() => all('dialog[open]')[0], 'a dialog');

/** Presses a button of the open dialog, and waits for the dialog to go. */
export async function conclude(action) {
  const open = await dialog();
  await press(action, open);
  await waitFor(() => !open.isConnected, 'the dialog to close');
}

export async function pickFrom(menu, item) {
  await press(menu);
  await press(item, await waitFor(() => all('[role=menu]')[0]));
}

/** Carries an instance from one device to another, as a file. */
export async function carry(id, from, to) {
  const { blob } = await from.engine.exportInstances([id]);
  await to.engine.importFiles([new File([blob], 'instance.json')]);
}

/** An instance whose one task was answered on someone's behalf, with a photo and a signature. */
export async function withEvidence(device) {
  const instanceId = await device.start(EVIDENCE, { site: 'North yard' }, CHAIR);
  const { visit } = await device.task(instanceId, 'a');
  const store = async (file) => {
    const hash = await device.engine.putAttachment({ instanceId, visit }, file);
    return { hash, name: file.name, type: file.type, size: file.size };
  };
  const output = {
    photo: await store(await photo('wall.png')),
    signature: await store(await photo('signature.png', 'black')),
    remark: null,
  };
  await device.engine.answer({
    id: crypto.randomUUID(),
    by: CHAIR,
    onBehalfOf: 'Inspector',
    instanceId,
    visit,
    output,
  });
  return instanceId;
}

/** A vote that two ballots decided at home, while Carl's against was on its way from another device. */
export async function withLateBallot(home, other) {
  const id = await home.start(ballots());
  await carry(id, home, other);
  await other.answer(id, 'c', { vote: 'n' }, { name: 'Carl' });
  for (const seat of ['a', 'b']) await home.answer(id, seat, { vote: 'y' });
  await carry(id, other, home);
  return id;
}

export async function openContext() {
  const fold = (await control('All answers so far')).parentElement;
  fold.open = true;
  return fold;
}

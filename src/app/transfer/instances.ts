// What can be done with instances beyond a plain export.
import { html, nothing } from 'lit';
import { engine } from '../bridge/engine.js';
import { currentActor } from '../preferences/profiles.js';
import { confirmAction } from '../ui/confirm.js';
import { plural } from '../ui/format.js';
import { toast } from '../ui/toast.js';
import { askToSend } from './send-dialog.js';

export function moveInstances(ids: readonly string[]): void {
  askToSend({
    heading: 'Move to another device',
    paragraphs: [
      'This device stops being home and keeps a copy. Deadlines and actions rest until the other device imports the file and becomes home.',
      'The file shows every answer so far, and takes unfinished drafts along. Give it to one device only.',
    ],
    write: (options, onProgress) => engine.exportInstances(ids, { ...options, move: true }, onProgress),
  });
}

export async function takeOver(id: string): Promise<void> {
  const status = await engine.getExchangeStatus(id);
  if (!status) return;
  const commands = status.pending.filter(({ kind }) => kind !== 'answer');
  let acceptOldHome = false;
  const toggle = () => {
    acceptOldHome = !acceptOldHome;
  };
  const consent = html`<label class="choice"><input type="checkbox" @change=${toggle} />Accept what the earlier home did</label>
    <p class="help">Otherwise its ${plural(commands.length, 'command is', 'commands are')} set aside for good:</p>
    <ul class="small">${commands.map(({ title }) => html`<li>${title}</li>`)}</ul>`;
  const when = status.moving ? 'no other device has become home since the move' : 'the home device is lost';
  const body = html`<p>Do this only if ${when}. This device will decide joins and deadlines from now on, and may run unfinished actions again.</p>
    <p>Answers given here count at once. Send a fresh file to everyone who has a copy.</p>
    ${commands.length > 0 ? consent : nothing}`;
  if (!(await confirmAction({ heading: 'Take over as home?', body, action: 'Take over', danger: true }))) return;
  await engine.takeOver(id, { by: currentActor(), acceptOldHome });
  toast('This device is home now.');
}

/** Returns whether a snapshot is wanted instead. */
export async function saveForApitomy(id: string): Promise<boolean> {
  const obstacles = (await engine.getExchangeStatus(id))?.beyondApitomy ?? [];
  if (obstacles.length === 0) {
    askToSend({
      heading: 'Save for Apitomy Flow',
      paragraphs: [
        'The file shows every answer so far, and does not merge back. Export the workflow as a file of its own.',
        'Apitomy Flow cannot open an encrypted file. Whoever gets one imports it into Anabranch, and saves it again with no passphrase.',
      ],
      write: (options) => engine.exportForApitomy(id, options),
    });
    return false;
  }
  return confirmAction({
    heading: 'Apitomy Flow cannot run this workflow',
    body: html`<ul>${obstacles.map((obstacle) => html`<li>${obstacle}</li>`)}</ul>
      <p>A snapshot holds all of it, for any device with Anabranch.</p>`,
    action: 'Download a snapshot',
  });
}

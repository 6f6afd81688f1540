// What can be done with instances beyond a plain export.
import { html, nothing } from 'lit';
import { word } from '../../messages/word.js';
import type { ExchangeStatus } from '../../protocol/exchange.js';
import type { AppContext } from '../context.js';
import { plural } from '../ui/format.js';
import { confirmAbout, confirmAction, type Question } from '../ui/questions.js';
import { askToSend } from './send-dialog.js';
import { snapshotOf } from './send-instances.js';

export function moveInstances(app: AppContext, ids: readonly string[], title?: string): void {
  askToSend(app, {
    heading: `Move ${title === undefined ? plural(ids.length, 'instance') : `“${title}”`} to another device`,
    paragraphs: [
      'This device stops being home and keeps a copy. Deadlines and actions rest until the other device imports the file and becomes home.',
      'The file shows every answer so far, and takes unfinished drafts along. Give it to one device only.',
    ],
    write: snapshotOf(app, ids, { move: true }),
  });
}

const ONLY_IF: Record<Exclude<ExchangeStatus['place'], 'here'>, string> = {
  elsewhere: 'Do this only if the home device is lost.',
  moving: 'Do this only if no other device has become home since the move.',
  'was-here': 'Do this only if no other device has become home since this one was.',
};

export async function takeOver(app: AppContext, id: string, title: string): Promise<void> {
  let acceptOldHome = false;
  const choose = (event: Event & { target: HTMLInputElement }) => {
    acceptOldHome = event.target.checked;
  };

  async function describe(): Promise<Question | string> {
    const status = await app.engine.getExchangeStatus(id);
    if (!status) return `“${title}” is no longer on this device.`;
    if (status.place === 'here') return `This device is already the home of “${title}”.`;
    const commands = status.pending.filter(({ kind }) => kind !== 'answer');
    const consent = html`<label class="choice"><input type="checkbox" @change=${choose} />Accept what the earlier home did</label>
      <p class="help">Otherwise its ${plural(commands.length, 'command is', 'commands are')} set aside for good:</p>
      <ul class="small">${commands.map((command) => html`<li>${word(command.title)}</li>`)}</ul>`;
    const body = html`<p>${ONLY_IF[status.place]} This device will decide joins and deadlines from now on, and may run unfinished actions again.</p>
      <p>Answers given here count at once.</p>
      ${commands.length > 0 ? consent : nothing}`;
    return { heading: `Take over “${title}”?`, body, action: 'Take over', danger: true };
  }

  if (!(await confirmAbout(app, ['instances'], describe))) return;
  await app.engine.takeOver(id, { by: app.actor, acceptOldHome });
  app.toast('This device is home now.');
}

/** Returns whether a snapshot is wanted instead. */
export async function saveForApitomy(app: AppContext, id: string, title: string): Promise<boolean> {
  const obstacles = (await app.engine.getExchangeStatus(id))?.beyondApitomy ?? [];
  if (obstacles.length === 0) {
    askToSend(app, {
      heading: `Save “${title}” for Apitomy Flow`,
      paragraphs: [
        'The file shows every answer so far, and does not merge back. Export the workflow as a file of its own.',
        'Apitomy Flow cannot open an encrypted file. Whoever gets one imports it into Anabranch, and saves it again with no passphrase.',
      ],
      write: (options) => app.engine.exportForApitomy(id, options),
    });
    return false;
  }
  return confirmAction(app, {
    heading: `Apitomy Flow cannot run “${title}”`,
    body: html`<ul>${obstacles.map((obstacle) => html`<li>${word(obstacle)}</li>`)}</ul>
      <p>A snapshot holds all of it, for any device with Anabranch.</p>`,
    action: 'Download a snapshot',
  });
}

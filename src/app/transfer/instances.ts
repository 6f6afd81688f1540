// What can be done with instances beyond a plain export.
import { html, nothing } from 'lit';
import { t, texts } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { ExchangeStatus } from '../../protocol/exchange.js';
import type { AppContext } from '../context.js';
import { confirmAbout, confirmAction, type Question } from '../ui/questions.js';
import { askToSend } from './send-dialog.js';
import { snapshotOf } from './send-instances.js';

export function moveInstances(app: AppContext, ids: readonly string[], title?: string): void {
  askToSend(app, {
    heading: t('Move {plural} to another device', {
      plural:
        title === undefined
          ? t('{count, plural, one {# instance} other {# instances}}', { count: ids.length })
          : `“${title}”`,
    }),
    paragraphs: [
      t(
        'This device stops being home and keeps a copy. Deadlines and actions rest until the other device imports the file and becomes home.',
      ),
      t('The file shows every answer so far, and takes unfinished drafts along. Give it to one device only.'),
    ],
    write: snapshotOf(app, ids, { move: true }),
  });
}

const ONLY_IF: Record<Exclude<ExchangeStatus['place'], 'here'>, string> = texts({
  elsewhere: 'Do this only if the home device is lost.',
  moving: 'Do this only if no other device has become home since the move.',
  'was-here': 'Do this only if no other device has become home since this one was.',
});

export async function takeOver(app: AppContext, id: string, title: string): Promise<void> {
  let acceptOldHome = false;
  const choose = (event: Event & { target: HTMLInputElement }) => {
    acceptOldHome = event.target.checked;
  };

  async function describe(): Promise<Question | string> {
    const status = await app.engine.getExchangeStatus(id);
    if (!status) return t('“{title}” is no longer on this device.', { title });
    if (status.place === 'here') return t('This device is already the home of “{title}”.', { title });
    const commands = status.pending.filter(({ kind }) => kind !== 'answer');
    const consent = html`<label class="choice"><input type="checkbox" @change=${choose} />${t('Accept what the earlier home did')}</label>
      <p class="help">${t('Otherwise its {count, plural, one {# command is} other {# commands are}} set aside for good:', { count: commands.length })}</p>
      <ul class="small">${commands.map((command) => html`<li>${word(command.title)}</li>`)}</ul>`;
    const body = html`<p>${t('{place} This device will decide joins and deadlines from now on, and may run unfinished actions again.', { place: ONLY_IF[status.place] })}</p>
      <p>${t('Answers given here count at once.')}</p>
      ${commands.length > 0 ? consent : nothing}`;
    return { heading: t('Take over “{title}”?', { title }), body, action: t('Take over'), danger: true };
  }

  if (!(await confirmAbout(app, ['instances'], describe))) return;
  await app.engine.takeOver(id, { by: app.actor, acceptOldHome });
  app.toast(t('This device is home now.'));
}

/** Returns whether a snapshot is wanted instead. */
export async function saveForApitomy(app: AppContext, id: string, title: string): Promise<boolean> {
  const obstacles = (await app.engine.getExchangeStatus(id))?.beyondApitomy ?? [];
  if (obstacles.length === 0) {
    askToSend(app, {
      heading: t('Save “{title}” for Apitomy Flow', { title }),
      paragraphs: [
        t('The file shows every answer so far, and does not merge back. Export the workflow as a file of its own.'),
        t(
          'Apitomy Flow cannot open an encrypted file. Whoever gets one imports it into Anabranch, and saves it again with no passphrase.',
        ),
      ],
      write: (options) => app.engine.exportForApitomy(id, options),
    });
    return false;
  }
  return confirmAction(app, {
    heading: t('Apitomy Flow cannot run “{title}”', { title }),
    body: html`<ul>${obstacles.map((obstacle) => html`<li>${word(obstacle)}</li>`)}</ul>
      <p>${t('A snapshot holds all of it, for any device with Anabranch.')}</p>`,
    action: t('Download a snapshot'),
  });
}

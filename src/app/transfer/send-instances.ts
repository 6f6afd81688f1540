// The files that a set of instances goes into: one for each home, so that nobody is shown another's instances.
import { t } from '../../messages/t.js';
import type { HomeGroup, Receiver, SnapshotOptions } from '../../protocol/exchange.js';
import type { Attention } from '../../protocol/tasks.js';
import { eachItem } from '../bridge/pages.js';
import type { AppContext } from '../context.js';
import { travelsByTeam } from '../people.js';
import { formatList } from '../ui/format.js';
import { fileFor } from './home-words.js';
import { askToSend, type OfferedFile, type Write } from './send-dialog.js';

const NAMED = 3;

export const oneForEachHome = () => t('Different devices are in charge of these, so each gets a file of its own.');

export function snapshotOf(app: AppContext, ids: readonly string[], settings?: SnapshotOptions): Write {
  return (options, onProgress) => app.engine.exportInstances(ids, { ...options, ...settings }, onProgress);
}

function offer(app: AppContext, { home, instances }: HomeGroup): OfferedFile {
  const titles = instances.slice(0, NAMED).map(({ title }) => `“${title}”`);
  const rest =
    instances.length > NAMED
      ? [t('{count, plural, one {# other} other {# others}}', { count: instances.length - NAMED })]
      : [];
  return {
    label: fileFor(home),
    contents: formatList([...titles, ...rest]),
    write: snapshotOf(
      app,
      instances.map(({ id }) => id),
    ),
  };
}

export async function filesByHome(app: AppContext, ids: readonly string[]): Promise<OfferedFile[]> {
  return (await app.engine.groupByHome(ids)).map((group) => offer(app, group));
}

export async function idsNeeding(app: AppContext, attention: Attention): Promise<string[]> {
  const ids: string[] = [];
  for await (const instance of eachItem((after) => app.engine.listInstances({ attention, after }))) {
    if (!travelsByTeam(app.people.value, instance)) ids.push(instance.id);
  }
  return ids;
}

/** Offers the files that take these copies' answers home. */
export async function sendAnswers(app: AppContext, ids: readonly string[]): Promise<void> {
  const groups = await app.engine.groupByHome(ids);
  const files = groups
    .filter(({ home }) => home.place === 'elsewhere' || home.place === 'moving')
    .map((group) => offer(app, group));
  if (files.length === 0) return;
  askToSend(app, {
    heading: t('Send the answers'),
    paragraphs: [...(files.length > 1 ? [oneForEachHome()] : []), t('A file shows every answer so far.')],
    write: files,
  });
}

/** Offers, for each device that holds some of an instance's attachments, a file without them. */
export function sendToReceivers(app: AppContext, id: string, title: string, receivers: readonly Receiver[]): void {
  askToSend(app, {
    heading: t('Send “{title}” back', { title }),
    paragraphs: [t('Each file leaves out the attachments that its receiver has.')],
    write: receivers.map(({ device, name }) => ({
      label: name === undefined ? t('For a device with no name') : t('For {name}', { name }),
      write: snapshotOf(app, [id], { to: { device } }),
    })),
  });
}

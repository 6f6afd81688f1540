// How much memory it takes to send a very large instance to another device.
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { duration, megabytes } from './report.js';
import { check, timed } from './rounds.js';
import { fileMakers, newFolder, withBrowser, withSite } from './stage.js';
import { WITH_FILES } from './workflows.js';

const MB = 1e6;

/** The most memory that a renderer process has had resident, as Linux counts it. A page's workers run in its renderer. */
async function rendererPeak(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const peaks = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(async ({ id }) => 1024 * Number(/VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${id}/status`, 'utf8'))[1]));
  return Math.max(...(await Promise.all(peaks)));
}

/** The instance is stored by one browser and exported by another, so that the peak is the export's alone. */
async function exportLarge(site, path, { count, size, passphrase }) {
  const profile = newFolder();
  const onBenchPage = (work) => withBrowser((page) => page.goto(site.benchUrl).then(() => work(page)), { profile });
  const id = await onBenchPage((page) => page.evaluate((args) => window.bench.startWithFiles(...args), [count, size]));
  return onBenchPage(async (page) => {
    const downloading = page.waitForEvent('download');
    const time = await timed(() => page.evaluate((args) => window.bench.download(...args), [id, passphrase]));
    await (await downloading).saveAs(path);
    return { time, peak: await rendererPeak(page) };
  });
}

/** Through the app's own screens, preview included, on an empty device. */
function importLarge(site, path, { count, size, passphrase }) {
  return withBrowser(async (page) => {
    await page.goto(site.url);
    const time = await timed(async () => {
      await page.getByLabel('Import file').setInputFiles(path);
      if (passphrase) {
        await page.getByLabel('Passphrase').fill(passphrase);
        await page.getByRole('button', { name: 'Unlock' }).click();
      }
      await page.getByRole('button', { name: 'Import', exact: true }).click();
      await page.waitForURL('**/#/tasks/**');
    });
    const peak = await rendererPeak(page);
    await page.goto(site.benchUrl);
    const { attachmentBytes } = await page.evaluate(() => window.bench.api.describeStorage());
    check('Bytes imported', attachmentBytes, count * size);
    return { time, peak };
  });
}

/** One run each. The largest attachments are as large as the app allows, and so is the file of version 1. */
export function fileMemory() {
  return withSite(async (site) => {
    const path = join(newFolder(), 'snapshot.json');
    const runs = {};
    for (const [name, load] of Object.entries({
      '25 attachments of 10 MB': { count: 25, size: 10 * MB },
      '5 of 50 MB, encrypted': { count: 5, size: 50 * MB, passphrase: 'four plain words here' },
    })) {
      runs[`Export, ${name}`] = await exportLarge(site, path, load);
      runs[`Import, ${name} (file: ${megabytes((await stat(path)).size)})`] = await importLarge(site, path, load);
    }
    const old = { count: 20, size: 10 * MB };
    await (await fileMakers()).writeFirstVersionSnapshot(path, WITH_FILES, old.count, old.size);
    runs[`Import, format version 1 (file: ${megabytes((await stat(path)).size)})`] = await importLarge(site, path, old);
    const lines = Object.entries(runs).map(([name, { time, peak }]) => [name, `${megabytes(peak)}; ${duration(time)}`]);
    return {
      title: 'The renderer’s peak memory for an instance of 250 MB (one run)',
      lines: Object.fromEntries(lines),
      fileMemoryMb: Math.max(...Object.values(runs).map(({ peak }) => peak)) / MB,
    };
  });
}

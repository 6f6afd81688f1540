// A picker over a large register, in the app itself.
import { picker } from '../lists/fixtures.js';
import { workbook } from '../lists/workbook.js';
import { sketch } from '../support/sketch.js';
import { duration } from './report.js';
import { medians, timed } from './rounds.js';
import { withBrowser, withSite } from './stage.js';

const ROWS = 50_000;
const KINDS = ['Stair tower', 'Loading bay', 'Façade', 'Birdcage', 'Roof edge'];
const row = (at) => [
  `SC-${at}`,
  `${KINDS[at % 5]} ${at}`,
  `Site ${at % 200}`,
  `Owner ${at % 37}`,
  (at % 90) / 2,
  new Date(2e12),
];

/** Each search, and the first row that it must find. */
const SEARCHES = { 'sc-49999': 'Roof edge 49999', e: 'Roof edge 4', 'facade site 7': 'Façade 7' };

async function importFile(page, name, buffer) {
  await page.getByLabel('Import file').setInputFiles({ name, mimeType: 'application/octet-stream', buffer });
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** Runs in the page. With no text, it opens the picker. */
async function search(input, [text, first]) {
  const began = performance.now();
  if (text) Object.assign(input, { value: text }).dispatchEvent(new Event('input'));
  else input.click();
  const shown = () => input.closest('ab-row-picker').querySelector('[role=option] span')?.textContent;
  do await new Promise((resolve) => requestAnimationFrame(resolve));
  while (shown() !== first);
  return performance.now() - began;
}

export function longList() {
  const rows = [
    ['Tag', 'Name', 'Site', 'Owner', 'Height', 'Erected'],
    ...Array.from({ length: ROWS }, (_, at) => row(at)),
  ];
  const register = Buffer.from(workbook({ Register: rows }));
  return withSite((site) =>
    withBrowser(async (page) => {
      await page.goto(site.url);
      const importing = await timed(() => importFile(page, 'register.xlsx', register));
      await page.waitForURL(/lists\/./);
      const inputs = [picker('scaffold', page.url().split('/').at(-1))];
      const workflow = sketch('start>end', { start: { config: { inputs } } });
      await importFile(page, 'workflow.json', Buffer.from(JSON.stringify(workflow)));
      await page.getByRole('button', { name: 'Start Sketch' }).click();
      const input = page.getByRole('combobox', { name: 'scaffold' });
      await input.waitFor();
      await page.reload();
      const opening = await input.evaluate(search, ['', 'Stair tower 0']);
      const after = (sought) => async () => {
        await input.evaluate(search, ['sc-1', 'Loading bay 1']);
        return input.evaluate(search, sought);
      };
      const times = await medians(
        Object.fromEntries(Object.entries(SEARCHES).map((sought) => [sought[0], after(sought)])),
      );
      const searches = Object.entries(times).map(([text, time]) => [`Searching for “${text}”`, duration(time)]);
      const lines = {
        'Previewing and importing the .xlsx, once': duration(importing),
        'Opening the picker, once': duration(opening),
      };
      return {
        title: 'A list of 50,000 rows',
        lines: { ...lines, ...Object.fromEntries(searches) },
        listSearchMs: Math.max(...Object.values(times)),
      };
    }),
  );
}

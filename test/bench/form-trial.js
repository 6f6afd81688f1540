// What a keystroke costs in a task's form, in the app itself, with every other question answered.
import { sketch } from '../support/sketch.js';
import { duration } from './report.js';
import { check, medians } from './rounds.js';
import { makeBackup, restore, withBrowser, withSite } from './stage.js';

const TYPED = 'The boards on the north side are loose ';
const SECTION = 20;
const PHONE = { width: 360, height: 740 };
const DESKTOP = { width: 1280, height: 800 };

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const options = ['Good', 'Worn', 'Broken'].map((value) => ({ value }));

/** In every five: a text, a number, a yes or no, a choice behind a condition, and a calculation. */
function question(at) {
  const [field, answer] = [
    [{ label: at === 0 ? 'Remark' : `Text ${at}`, required: true }, 'Seen from the ground'],
    [{ type: 'number', min: 0, required: true }, '12'],
    [{ type: 'boolean', required: true }, true],
    [{ widget: 'radio', options, showIf: `form.q${at - 1} && !empty form.q${at - 3}` }, 'Worn'],
    [{ type: 'number', calculate: `form.q${at - 3} * 2` }],
  ][at % 5];
  return { field: { name: `q${at}`, label: `Question ${at}`, ...field }, answer };
}

function questions(count, inSections) {
  const all = times(count, question);
  const heading = (at) =>
    inSections && at % SECTION === 0 ? [{ name: `s${at}`, widget: 'section', label: `Part ${at}` }] : [];
  const answered = all.filter(({ answer }) => answer !== undefined);
  return {
    fields: all.flatMap(({ field }, at) => [...heading(at), field]),
    values: Object.fromEntries(answered.map(({ field, answer }) => [field.name, answer])),
  };
}

function checklist(count) {
  const items = times(count, (at) => ({ value: `Item ${at} is sound` }));
  const fields = [{ name: 'remark', label: 'Remark', required: true }];
  const results = Object.fromEntries(items.map(({ value }, at) => [value, at === 0 ? 'fail' : 'pass']));
  return {
    fields: [{ name: 'checks', type: 'object', widget: 'checklist', required: true, options: items, fields }],
    values: { checks: { results } },
  };
}

const CASES = {
  'In sections, on a phone': [PHONE, (count) => questions(count, true)],
  'With no sections, all on one page': [DESKTOP, (count) => questions(count, false)],
  'One checklist, on a phone': [PHONE, checklist],
};

const workflowOf = (title, { fields }) =>
  sketch('start>task>end', { task: { name: title, config: { outputs: fields } } }, { id: title, name: title });

/** The page's processor time for one key: its events, the form, layout, paint, and sending the draft to be saved. */
async function keystroke(page, session, site, title, { values }) {
  await page.goto(`${site.url}#/inbox?view=open`);
  await page.getByRole('link', { name: title, exact: true }).click();
  await page.locator('ab-form').evaluate((form, values) => Object.assign(form, { values }).updateComplete, values);
  const input = await page.locator('ab-form input[type="text"]').first().elementHandle();
  await input.fill('1. ');
  await page.locator('.draft[aria-busy="false"]').waitFor();
  const busy = async () => {
    await page.evaluate(() => new Promise((resolve) => requestIdleCallback(resolve)));
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  const before = await busy();
  // Slow enough for each key to have a frame and a save of its own.
  await page.keyboard.type(TYPED, { delay: 40 });
  const time = (await busy()) - before;
  check('Typed', await input.inputValue(), `1. ${TYPED}`);
  return time / TYPED.length;
}

export function longForm() {
  return withSite(async (site) => {
    const cases = Object.entries(CASES).map(([name, [screen, make]], at) => ({
      name,
      screen,
      forms: { [`Short ${at}`]: make(20), [`Long ${at}`]: make(600) },
    }));
    const starts = cases.flatMap(({ forms }) =>
      Object.entries(forms).map(([title, form]) => [workflowOf(title, form), {}]),
    );
    const backup = await makeBackup(starts, 1);
    return withBrowser(async (page) => {
      page.setDefaultTimeout(20_000);
      await restore(page, site, backup);
      const session = await page.context().newCDPSession(page);
      await session.send('Performance.enable');
      const [lines, ratios] = [{}, []];
      for (const { name, screen, forms } of cases) {
        await page.setViewportSize(screen);
        const sides = Object.entries(forms).map(([title, form]) => [
          title,
          () => keystroke(page, session, site, title, form),
        ]);
        const [short, long] = Object.values(await medians(Object.fromEntries(sides)));
        lines[name] = `${duration(long)}; ${duration(short)}`;
        ratios.push(long / short);
      }
      return { title: 'A keystroke in a form of 600 questions, and of 20', lines, longForm: Math.max(...ratios) };
    });
  });
}

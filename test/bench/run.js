// npm run bench [-- [--json] [KEY...]]
import { cpus, loadavg, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { responsiveness, startup } from './app-trials.js';
import { copyGrowth, copyVsHome, mergeGrowth } from './copy-trials.js';
import { automatic, commit, forEachAnswer, forEachGrowth, history, resume, wide, width } from './engine-trials.js';
import { fileMemory } from './file-trials.js';
import { longForm } from './form-trial.js';
import { inbox } from './inbox-trial.js';
import { longList } from './list-trial.js';
import { cheapPhone, firstVisit } from './phone-trial.js';
import { duration, printLines, printResult } from './report.js';
import { restoring } from './restore-trial.js';
import { joining, keepMemory, keepRate, sync, syncBytes } from './team-trials.js';
import { root, withBrowser } from './stage.js';

/** Each trial, with the keys that it gives and their targets. */
const TRIALS = [
  [automatic, { autoVsXstate: { least: 4 } }],
  [resume, { resumeVsBpmn: { least: 100 }, resumeVsXstate: { least: 1.3 } }],
  [width, { widthGrowth: { most: 15 } }],
  [commit, { commitVsRaw: { most: 2.5 } }],
  [copyVsHome, { copyVsHome: { most: 2 } }],
  [copyGrowth, { copyGrowth: { most: 1.5 } }],
  [mergeGrowth, { mergeGrowth: { most: 10 } }],
  [wide, { wideAnswer: { most: 3 } }],
  [forEachGrowth, { forEachGrowth: { most: 15 } }],
  [forEachAnswer, { forEachAnswer: { most: 2 } }],
  [longForm, { longForm: { most: 2 } }],
  [longList, { listSearchMs: { most: 100 } }],
  [history, { historyGrowth: { most: 1.5 } }],
  [inbox, { inboxGrowth: { most: 1.5 }, worstSearch: { most: 5 } }],
  [restoring, { importGrowth: { most: 12 }, restoreVsRaw: { most: 1 } }],
  [fileMemory, { fileMemoryMb: { most: 500 } }],
  [startup, { startupKb: { most: 120 } }],
  [responsiveness, {}],
  [firstVisit, {}],
  [cheapPhone, {}],
  [sync, { syncVsRaw: { most: 4 } }],
  [syncBytes, { syncBytesGrowth: { most: 1.5 } }],
  [joining, { joinGrowth: { most: 2 } }],
  [keepRate, {}],
  [keepMemory, {}],
];

const namesOf = ([trial, targets]) => (Object.keys(targets).length > 0 ? Object.keys(targets) : [trial.name]);

const { values, positionals } = parseArgs({ options: { json: { type: 'boolean' } }, allowPositionals: true });
const known = TRIALS.flatMap(namesOf);
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no key “${unknown}”. Choose from ${known.join(', ')}.`);
  process.exit(2);
}
const wanted = positionals.length > 0 ? positionals : known;

const browser = await withBrowser((page) => page.context().browser().version());
console.log(`Chromium ${browser}, ${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`);
console.log(`Profiles in ${root}. Load average ${loadavg()[0].toFixed(1)}. Times are medians of five.`);

const results = {};
for (const row of TRIALS.filter((row) => namesOf(row).some((name) => wanted.includes(name)))) {
  const [trial, targets] = row;
  const began = performance.now();
  const { title, lines, ...figures } = await trial();
  console.log(`\n${title} [took ${duration(performance.now() - began)}]`);
  printLines(lines);
  for (const [key, target] of Object.entries(targets)) {
    printResult(key, figures[key], target);
    results[key] = Number(figures[key].toPrecision(4));
  }
}
if (values.json) console.log(`\n${JSON.stringify(results)}`);

// Opens CSV files in a headless LibreOffice Calc, and reads back what its cells hold.
import { execFile, spawnSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { temporaryFolder } from '../support/folders.js';

const PROGRAM = process.env.SOFFICE_PATH ?? 'soffice';
const LANGUAGES = { 'en-US': 1033, 'de-DE': 1031 };
const UTF_8 = 76;
const profile = temporaryFolder();

export function requireCalc() {
  if (!spawnSync(PROGRAM, ['--version']).error) return;
  throw new Error(
    `These tests need LibreOffice Calc, and ${PROGRAM} was not found. Install it (on Debian: apt-get install --no-install-recommends libreoffice-calc), or set SOFFICE_PATH.`,
  );
}

/** The settings of Calc's Text Import dialog, in the order of its CSV filter. Formulas are evaluated. */
function filterFor({ separators, language, guessesDates }) {
  const codes = separators.map((separator) => separator.codePointAt(0)).join('/');
  return `CSV:${codes},34,${UTF_8},1,,${LANGUAGES[language]},false,${guessesDates},,,false,,true`;
}

/** In a page: the rows of a flat OpenDocument sheet, as `{ type, value, text, formula }` for each cell. */
function readCells(xml) {
  const textOf = (node) => {
    if (node.nodeName === 'text:s') return ' '.repeat(node.getAttribute('text:c') ?? 1);
    if (node.nodeName === 'text:tab') return '\t';
    return node.nodeValue ?? [...node.childNodes].map(textOf).join('');
  };
  const sheet = new DOMParser().parseFromString(xml, 'text/xml');
  return [...sheet.getElementsByTagName('table:table-row')].map((row) =>
    [...row.children].flatMap((cell) =>
      Array(Number(cell.getAttribute('table:number-columns-repeated') ?? 1)).fill({
        type: cell.getAttribute('office:value-type'),
        value: cell.getAttribute('office:value') ?? cell.getAttribute('office:date-value'),
        text: [...cell.getElementsByTagName('text:p')].map(textOf).join('\n'),
        formula: cell.getAttribute('table:formula'),
      }),
    ),
  );
}

/** Gives each file's rows, by its path. `page` lends its XML parser. */
export async function openInCalc(page, paths, settings) {
  const folder = temporaryFolder();
  await promisify(execFile)(PROGRAM, [
    `-env:UserInstallation=${pathToFileURL(profile).href}`,
    '--headless',
    `--infilter=${filterFor(settings)}`,
    '--convert-to',
    'fods',
    '--outdir',
    folder,
    ...paths,
  ]);
  const read = async (path) => {
    const xml = await readFile(join(folder, basename(path).replace(/csv$/, 'fods')), 'utf8');
    return [path, await page.evaluate(readCells, xml)];
  };
  return new Map(await Promise.all(paths.map(read)));
}

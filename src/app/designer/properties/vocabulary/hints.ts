// What an expression field offers and objects to while someone types.
import { findSyntaxError, keysRead, rootsRead } from '../../../../expression/index.js';
import { readTemplate } from '../../../../expression/template.js';
import { t } from '../../../../messages/t.js';
import { word } from '../../../../messages/word.js';
import { writePath } from '../../../../workflow/source.js';
import type { KnownAnswer, Vocabulary } from './vocabulary.js';

export interface Hint {
  readonly severity: 'error' | 'warning';
  readonly message: string;
  /** The expression that has a syntax error, and where. */
  readonly spot?: { readonly text: string; readonly position: number };
}

export interface Suggestions {
  readonly answers: readonly KnownAnswer[];
  /** Where the word that a suggestion replaces begins. */
  readonly from: number;
}

const LONGEST_WORD = 100;

export function hintFor(expression: string, { roots, answers, removed }: Vocabulary): Hint | undefined {
  const fault = findSyntaxError(expression);
  if (fault)
    return { severity: 'error', message: word(fault.message), spot: { text: expression, position: fault.position } };
  const stranger = rootsRead(expression).find((name) => !roots.includes(name));
  if (stranger) {
    const path = answers.find((answer) => answer.path.endsWith(`.${stranger}`))?.path;
    const wayOut = path
      ? t('Write {path}.', { path })
      : t("If it is text, put it in quotes: '{stranger}'.", { stranger });
    return { severity: 'error', message: t('“{stranger}” means nothing here. {wayOut}', { stranger, wayOut }) };
  }
  const isSaved = (key: string) => roots.some((root) => answers.some(({ path }) => path === writePath(root, key)));
  const unsaved = ['context', 'branch', 'form']
    .flatMap((root) => keysRead(expression, root))
    .find((key) => !isSaved(key));
  if (unsaved === undefined) return undefined;
  if (removed?.some(({ path }) => roots.some((root) => path === writePath(root, unsaved)))) {
    return { severity: 'warning', message: t('This uses a question that was removed.') };
  }
  return { severity: 'warning', message: t('No earlier step is known to save “{unsaved}”.', { unsaved }) };
}

export function templateHintFor(template: string, known: Vocabulary): Hint | undefined {
  const parts = readTemplate(template);
  if (!parts) return { severity: 'error', message: t('Each ${ needs an answer and a closing }.') };
  return parts.map((part) => ('hole' in part ? hintFor(part.hole, known) : undefined)).find(Boolean);
}

export function isInHole(before: string): boolean {
  return before.lastIndexOf('${') > before.lastIndexOf('}');
}

/** The answers that fit the word which ends the text `before` the caret. */
export function suggest(before: string, { roots, answers }: Vocabulary): Suggestions {
  const word = /[\p{L}\p{N}_.]*$/u.exec(before.slice(-LONGEST_WORD))?.[0] ?? '';
  const from = before.length - word.length;
  const isInQuotes = /['"]/.test(before.replaceAll(/'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"/g, ''));
  if (word === '' || isInQuotes) return { answers: [], from };
  // The two roots hold the same keys, so either one can be typed.
  const [root = ''] = word.split('.');
  const swaps = roots.includes(root) && (root === 'context' || root === 'branch');
  const spelled = answers.map((answer) =>
    swaps ? { ...answer, path: answer.path.replace(/^(?:context|branch)/, root) } : answer,
  );
  if (spelled.some(({ path }) => path === word)) return { answers: [], from };
  const typed = word.toLowerCase();
  const fits = ({ path, label }: KnownAnswer) =>
    [path, ...path.split('.'), ...label.split(' ')].some((text) => text.toLowerCase().startsWith(typed));
  return { answers: spelled.filter(fits), from };
}

// A form's labels, hints and messages: their `${name}` holes, and the Markdown and HTML in them.
import { isLive } from '../../workflow/fields/live-text.js';
import type { Form } from './form.js';
import { translated } from './rules.js';
import type { Holder, Question } from './survey.js';
import { asPart } from './xpath/value.js';

/** ODK also fills in a look-up that is written straight into a label. */
const HOLE = /(instance\([^()\s]*\)\/root\/item\[[^[\]]*\]\/[\w.-]*\w|\$\{[^{}$]*\})/;
const TAG = /<\/?(?:span|font|[biup]|strong|em|h[1-6]|div|center|small|big|su[bp])\b[^<>]*>/gi;
const ENTITIES = new Map(Object.entries({ nbsp: '\u00a0', amp: '&', lt: '<', gt: '>', quot: '"' }));
const EMPHASIS = /(?<![\w*\\])(\*{1,3}|_{1,3})([^\s*_](?:[^*_\n]*[^\s*_])?)\1(?![\w*])/g;
/** Stands for a hole while marks are removed, since a name can have underscores. */
const MARK = '\uE000';

/** Only a note can show Markdown, and nothing shows HTML. */
export function withoutMarks(form: Form, name: string, text: string, keepsMarkdown = false): string {
  const lines = text.replaceAll(/<br ?\/?>/gi, '\n').replaceAll(/\r\n?/g, '\n');
  const bare = lines.replaceAll(TAG, '').replaceAll(/&(\w+);/g, (whole, name: string) => ENTITIES.get(name) ?? whole);
  const result = keepsMarkdown
    ? bare
    : bare.replaceAll(/^#{1,6} ?(?=\p{Lu})|^#{1,6} (?!of\b)/gmu, '').replaceAll(EMPHASIS, '$2');
  if (result !== lines) form.notes.leftOut(name, bare === lines ? 'Markdown' : 'HTML');
  return result.trim();
}

interface Setting {
  readonly isMarkdown?: boolean;
  /** Where its holes are filled in, if not beside the question. */
  readonly holder?: Holder;
}

/** One language's text, with its holes translated. A hole that cannot be is "…". */
export function written(form: Form, question: Question, column: string, text: string, setting: Setting = {}): string {
  const { isMarkdown, holder = question.holder } = setting;
  const parts = text.replaceAll(MARK, '').split(HOLE);
  const holes = parts.flatMap((part, index) => {
    if (index % 2 === 0) return [];
    const value = translated(form, question, column, { text: part, convert: asPart, holder });
    return value ? `\${${value.text}}` : '…';
  });
  const words = withoutMarks(form, question.name, parts.filter((_, index) => index % 2 === 0).join(MARK), isMarkdown);
  const isTemplate = isMarkdown === true || holes.some(isLive);
  // In ODK every line of a note stays a line.
  const shown = isMarkdown ? words.replaceAll(/(?<=\S)\n(?=\S)/g, '  \n') : words;
  form.spend(shown.length);
  let next = 0;
  return (isTemplate ? shown.replaceAll('${', '\\${') : shown).replaceAll(MARK, () => holes[next++] ?? '');
}

/** The text of a question's columns, each on its own line, with its translations kept. */
export function textOf(
  form: Form,
  question: Question,
  columns: readonly string[],
  setting?: Setting,
): string | undefined {
  return form.languages.say(question.key, (pick) =>
    columns
      .map((column) => written(form, question, column, pick(question.row.cells.get(column)), setting))
      .filter((text) => text !== '')
      .join('\n'),
  );
}

export const HINTS = ['hint', 'guidance_hint'];

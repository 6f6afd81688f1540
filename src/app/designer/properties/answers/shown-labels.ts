// A title or a text shows what is saved, which may be a number, a code or `true`. So where the author inserts such an
// answer, the designer writes the test that gives its label: `((context.risk == 1 ? 'Low' : context.risk))`.
// The panel hides that test again, and edits keep it up to date. The double brackets tell it from the author's own.
import { syntaxOf } from '../../../../expression/index.js';
import { answersByKey } from '../../../../workflow/answers.js';
import { type Field, kindOf } from '../../../../workflow/fields/field.js';
import type { Workflow, WorkflowNode } from '../../../../workflow/format.js';
import type { Optional } from '../../../../workflow/optional.js';
import { partsOfPath, readLiteral, toTemplate, writeLiteral } from '../../../../workflow/source.js';
import { itemsAt, partsOfItem } from '../../../diagram/items.js';
import { levelWith } from '../../../diagram/levels.js';
import { linksOf } from '../../../diagram/links.js';
import { updateConfig } from '../../edits/members.js';
import { FIELD_EDITORS } from '../../kinds/field-kinds.js';

const QUOTED = String.raw`'(?:\\.|[^'\\])*'`;
const PATH = String.raw`(?:context|branch|each\.\p{ID_Continue}+)(?:\.\p{ID_Continue}+|\[${QUOTED}\])`;
const CASE = String.raw` == (?:${QUOTED}|[\w.+-]+) \? ${QUOTED} : `;
const LOOKUP = new RegExp(String.raw`\(\((${PATH})(?:${CASE}\1)+\)\)`, 'gu');
/** In a title, an answer is a path outside quotes. In a text, it is a hole that holds only a path. */
const IN_TITLE = new RegExp(String.raw`${QUOTED}|"(?:\\.|[^"\\])*"|(${PATH})(?=\s*(?:\+=|$))`, 'gu');
const IN_TEXT = new RegExp(String.raw`(?<=(?<!\\)\$\{)(${PATH})(?=\})`, 'gu');

/** A longer chain of tests would nest too deeply to be evaluated. */
const MOST_LABELS = 40;

/** A title as its author wrote it. One that computes something is left as it is. */
export function plainTitle(title: string): string {
  const plain = title.replaceAll(LOOKUP, '$1');
  return toTemplate(plain) === undefined ? title : plain;
}

export function plainText(text: string): string {
  return text.replaceAll(LOOKUP, (lookup, path: string, at: number) =>
    text.endsWith('${', at) && text[at + lookup.length] === '}' ? path : lookup,
  );
}

function sourcesOf(
  workflow: Workflow,
  node: WorkflowNode,
  path: string,
): readonly { readonly field?: Field | undefined }[] {
  const [root, key = ''] = partsOfPath(syntaxOf(path)) ?? [];
  if (root !== 'each') return answersByKey(workflow).get(key) ?? [];
  const parts = itemsAt(levelWith(workflow, { nodeId: node.id }) ?? workflow, node).flatMap(partsOfItem);
  return parts.filter((part) => part.path === path);
}

function lookupFor(workflow: Workflow, node: WorkflowNode, path: string): string {
  const sources = sourcesOf(workflow, node, path);
  // A picked row as a whole would be shown as JSON.
  if (sources.some(({ field }) => field && kindOf(field) === 'picker' && !field.multiple)) return `${path}.label`;
  const labels = sources.flatMap(({ field }) => (field ? (FIELD_EDITORS[kindOf(field)].labels?.(field) ?? []) : []));
  const cases = [...new Map(labels)].filter(([value, label]) => String(value) !== label);
  if (cases.length === 0 || cases.length > MOST_LABELS) return path;
  const tests = cases.map(([value, label]) => `${path} == ${writeLiteral(value)} ? ${writeLiteral(label)} : `);
  return `((${tests.join('')}${path}))`;
}

function labelled(workflow: Workflow, node: Optional<WorkflowNode>) {
  const { title, body } = (node?.type === 'human-task' && node.config) || {};
  const fill = (match: string, path: string | undefined) => (path && node ? lookupFor(workflow, node, path) : match);
  const isTemplate = typeof title === 'string' && toTemplate(plainTitle(title)) !== undefined;
  return {
    title: isTemplate ? plainTitle(title).replaceAll(IN_TITLE, fill) : title,
    body: typeof body === 'string' ? plainText(body).replaceAll(IN_TEXT, fill) : body,
  };
}

/** Writes the labels into each title and text that the edit has changed, or whose answers it has changed. */
export function withLabelsShown(before: Workflow, after: Workflow): Workflow {
  const earlier = linksOf(before).nodes;
  let workflow = after;
  for (const node of after.nodes) {
    if (node.type !== 'human-task' || !(node.config?.title || node.config?.body)) continue;
    const old = earlier.get(node.id)?.node;
    const [was, now] = [labelled(before, old), labelled(after, node)];
    for (const member of ['title', 'body'] as const) {
      const written = node.config[member];
      const isAffected =
        was[member] !== now[member] || (old?.type === 'human-task' && old.config?.[member] !== written);
      if (isAffected && written !== now[member]) workflow = updateConfig(workflow, node.id, { [member]: now[member] });
    }
  }
  return workflow;
}

/** Gives a translation the tests that its original has, with their labels put through `say`. */
export function withLabelsOf(original: string, translation: string, isTitle: boolean, say: (label: string) => string) {
  const label = new RegExp(String.raw`(?<= \? )${QUOTED}(?= : )`, 'gu');
  const translate = (quoted: string) => {
    const term = syntaxOf(quoted);
    return term ? writeLiteral(say(String(readLiteral(term)))) : quoted;
  };
  const lookups = new Map(
    [...original.matchAll(LOOKUP)].map(([test, path]) => [path, test.replaceAll(label, translate)]),
  );
  const fill = (match: string, path: string | undefined) => lookups.get(path) ?? match;
  if (!isTitle) return plainText(translation).replaceAll(IN_TEXT, fill);
  return toTemplate(plainTitle(translation)) === undefined
    ? translation
    : plainTitle(translation).replaceAll(IN_TITLE, fill);
}

// The values that an expression at some place in a workflow can expect to find.
import { answersOf, type Saved, savedByJoin } from '../../../../workflow/answers.js';
import { append } from '../../../../workflow/collections.js';
import { type Field, type FieldKind, kindOf, labelOf, optionsOf } from '../../../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../../../workflow/fields/kinds.js';
import type { WorkflowNode } from '../../../../workflow/format.js';
import { hasText } from '../../../../workflow/optional.js';
import { referenceOf } from '../../../../workflow/references.js';
import { writePath } from '../../../../workflow/source.js';
import type { Links } from '../../../diagram/links.js';
import { type RemovedAnswer, removedAnswersIn } from '../../../diagram/removed-answers.js';
import { namer } from '../../edits/create.js';
import { originsOf } from '../../edits/explicit.js';

export interface KnownAnswer {
  /** How an expression reads it: `context.vote`. */
  readonly path: string;
  /** Its question. */
  readonly label: string;
  /** Its step and its question, which no other answer in the vocabulary has: "Request: Amount". */
  readonly name: string;
  /** Absent where the value is computed, and so could be anything. */
  readonly kind?: FieldKind;
  readonly options?: ReturnType<typeof optionsOf>;
  /** Its field is optional, or can be hidden. */
  readonly mayBeBlank?: boolean;
}

export interface Vocabulary {
  readonly roots: readonly string[];
  /** The nearest step's first. */
  readonly answers: readonly KnownAnswer[];
  /** These are named where they are still read, and never offered. */
  readonly removed?: readonly RemovedAnswer[] | undefined;
}

export function answerOf(field: Field, path: string, name: string): KnownAnswer {
  const kind = kindOf(field);
  const options = FIELD_KINDS[kind].hasOptions ? optionsOf(field) : [];
  return { path, label: labelOf(field), name, kind, options, mayBeBlank: !field.required || hasText(field.showIf) };
}

export function answerFrom(root: string, key: string, savers: readonly Saved[]): KnownAnswer {
  const { name, fields } = referenceOf(savers);
  const [path, [field]] = [writePath(root, key), fields];
  if (!field) return { path, label: key, name };
  const answer = answerOf(field, path, name);
  return savers[0]?.source === 'field' ? answer : { ...answer, mayBeBlank: false };
}

/** The nodes that lead to one, nearest first, looking no further back than `limit`. */
function nodesBefore(links: Links, nodeId: string, limit?: string): WorkflowNode[] {
  const sourcesOf = (id: string) => links.nodes.get(id)?.incoming.map(({ source }) => source) ?? [];
  const ids = new Set(sourcesOf(nodeId));
  for (const id of ids) if (id !== limit) for (const source of sourcesOf(id)) ids.add(source);
  return [...ids].flatMap((id) => (id === limit ? [] : (links.nodes.get(id)?.node ?? [])));
}

function vocabulary(root: string, saved: readonly Saved[], removed: readonly RemovedAnswer[]): Vocabulary {
  const byKey = new Map<string, Saved[]>();
  for (const each of saved) append(byKey, each.key, each);
  const unique = namer([], ' ');
  const answers = [...byKey].map(([key, savers]) => answerFrom(root, key, savers));
  return {
    roots: ['context', 'branch'],
    answers: answers.map((answer) => ({ ...answer, name: unique(answer.name) })),
    removed,
  };
}

export function knownOnEntering(links: Links, node: WorkflowNode): Vocabulary {
  return vocabulary(
    'context',
    [...savedByJoin(node), ...nodesBefore(links, node.id).flatMap(answersOf)],
    removedAnswersIn(links, node.id),
  );
}

export function knownOnLeaving(links: Links, node: WorkflowNode): Vocabulary {
  return vocabulary(
    'context',
    [node, ...nodesBefore(links, node.id)].flatMap(answersOf),
    removedAnswersIn(links, node.id),
  );
}

/** What one branch brings to a join: only what was saved since the split. */
export function knownOnArriving(links: Links, join: WorkflowNode): Vocabulary {
  return vocabulary(
    'branch',
    nodesBefore(links, join.id, originsOf(links).get(join.id)).flatMap(answersOf),
    removedAnswersIn(links),
  );
}

/** For each edge into a join, the steps since the split that lead to it, nearest first. */
export function branchSteps(links: Links, joinId: string): WorkflowNode[][] {
  const split = originsOf(links).get(joinId);
  const lasts = links.nodes.get(joinId)?.incoming.flatMap(({ source }) => links.nodes.get(source)?.node ?? []) ?? [];
  return lasts.filter(({ id }) => id !== split).map((last) => [last, ...nodesBefore(links, last.id, split)]);
}

export function alsoKnown(known: Vocabulary, root: string, answers: readonly KnownAnswer[] = []): Vocabulary {
  const outer = known.answers.filter(({ path }) => !path.startsWith(`${root}.`) && !path.startsWith(`${root}[`));
  return { ...known, roots: [...new Set([root, ...known.roots])], answers: [...answers, ...outer] };
}

/** A text with each hole that is just an answer spelled as people know it: `${Request: Amount}`. */
export function withAnswersNamed(template: string, { answers, removed = [] }: Vocabulary): string {
  return [...answers, ...removed].reduce(
    (text, { path, name }) => text.replaceAll(`\${${path}}`, () => `\${${name}}`),
    template,
  );
}

/** The reverse of `withAnswersNamed`. */
export function withAnswersAsPaths(template: string, { answers, removed = [] }: Vocabulary): string {
  return [...answers, ...removed].reduce(
    (text, { path, name }) => text.replaceAll(`\${${name}}`, () => `\${${path}}`),
    template,
  );
}

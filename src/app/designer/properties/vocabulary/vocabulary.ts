// The values that an expression at some place in a workflow can expect to find.
import { t } from '../../../../messages/t.js';
import { canBeBlank, type Saved, savedByJoin } from '../../../../workflow/answers.js';
import { append } from '../../../../workflow/collections.js';
import {
  type Field,
  type FieldKind,
  kindOf,
  labelOf,
  membersOf,
  optionsOf,
} from '../../../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../../../workflow/fields/kinds.js';
import type { Workflow, WorkflowNode } from '../../../../workflow/format.js';
import { hasText } from '../../../../workflow/optional.js';
import { referenceOf } from '../../../../workflow/references.js';
import { writePath } from '../../../../workflow/source.js';
import { type Item, itemsAt, partsOfItem } from '../../../diagram/items.js';
import { groupsAround } from '../../../diagram/levels.js';
import { type Links, linksOf } from '../../../diagram/links.js';
import { type RemovedAnswer, removedAnswersIn } from '../../../diagram/removed-answers.js';
import { namer } from '../../edits/create.js';
import { originsOf } from '../../edits/explicit.js';
import { askedByButton, leftBy, savedByWork, savedInside } from './saved.js';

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
  /** It is several rows of a list. */
  readonly isRows?: boolean;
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
  return {
    path,
    label: labelOf(field),
    name,
    kind,
    options,
    mayBeBlank: !field.required || hasText(field.showIf),
    ...(kind === 'picker' && field.multiple && { isRows: true }),
  };
}

/** The members of an answer that can be read by themselves, such as a checklist's score. */
export function membersKnown(field: Field | undefined, { path, name }: KnownAnswer): KnownAnswer[] {
  return (field ? membersOf(field) : []).map((member) => ({
    ...answerOf(member, writePath(path, member.name), `${name}: ${labelOf(member)}`),
    mayBeBlank: !field?.required || hasText(field.showIf) || !member.required,
  }));
}

export function answerFrom(root: string, key: string, savers: readonly Saved[]): KnownAnswer {
  const { name, fields } = referenceOf(savers);
  const [path, [field]] = [writePath(root, key), fields];
  if (!field) return { path, label: key, name };
  const answer = answerOf(field, path, name);
  return { ...answer, mayBeBlank: savers[0]?.source === 'field' && canBeBlank(savers[0]) };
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
  const answers = [...byKey].flatMap(([key, savers]) => {
    const answer = answerFrom(root, key, savers);
    return [...membersKnown(referenceOf(savers).fields[0], answer), answer];
  });
  return {
    roots: ['context', 'branch'],
    answers: answers.map((answer) => ({ ...answer, name: unique(answer.name) })),
    removed,
  };
}

/** What the ways to a step have saved, nearest first, looking no further back than `limit`. */
function savedBefore(links: Links, nodeId: string, limit?: string): Saved[] {
  const pressedInto = (id: string) => links.nodes.get(id)?.incoming.flatMap(askedByButton) ?? [];
  return [
    ...pressedInto(nodeId),
    ...nodesBefore(links, nodeId, limit).flatMap((node) => [...leftBy(links.workflow, node), ...pressedInto(node.id)]),
  ];
}

/** What was saved on the way to the groups around a level. */
function savedOutside({ workflow }: Links): Saved[] {
  return groupsAround(workflow).flatMap(({ group, outer }) => [
    ...savedByJoin(group),
    ...savedBefore(linksOf(outer), group.id),
  ]);
}

/** The items come first, since a step that has one is mostly about it. */
function withItems(known: Vocabulary, items: readonly Item[]): Vocabulary {
  if (items.length === 0) return known;
  const parts = items
    .flatMap(partsOfItem)
    .map(({ field, ...part }) => (field ? answerOf(field, part.path, part.name) : part));
  const count: KnownAnswer = {
    path: 'each.count',
    label: t('How many'),
    name: t('How many {listName}', { listName: items[0]?.listName }),
    kind: 'number',
  };
  return { ...known, roots: [...known.roots, 'each'], answers: [...parts, ...known.answers, count] };
}

function knownAt(links: Links, node: WorkflowNode, own: readonly Saved[], items: readonly Item[]): Vocabulary {
  const saved = [...own, ...savedBefore(links, node.id), ...savedOutside(links)];
  return withItems(vocabulary('context', saved, removedAnswersIn(links, node.id)), items);
}

/** For the step's own work, which may be done for an item. */
export function knownOnEntering(links: Links, node: WorkflowNode): Vocabulary {
  return knownAt(links, node, savedByJoin(node), itemsAt(links.workflow, node));
}

/** For what belongs to the step as a whole: its list, its deadline and its interruptions. */
export function knownOnOpening(links: Links, node: WorkflowNode): Vocabulary {
  return knownAt(links, node, savedByJoin(node), itemsAt(links.workflow));
}

export function knownOnLeaving(links: Links, node: WorkflowNode): Vocabulary {
  return knownAt(links, node, leftBy(links.workflow, node), itemsAt(links.workflow));
}

/** What one branch brings to a join: only what was saved since the split. */
export function knownOnArriving(links: Links, join: WorkflowNode): Vocabulary {
  return vocabulary('branch', savedBefore(links, join.id, originsOf(links).get(join.id)), removedAnswersIn(links));
}

/** What one item brings to the rule that closes its step: its own answers, and then the item itself. */
export function knownOfItem(links: Links, node: WorkflowNode): Vocabulary {
  const own = vocabulary('branch', savedByWork(links.workflow, node), removedAnswersIn(links));
  const { roots, answers } = withItems({ ...own, answers: [] }, itemsAt(links.workflow, node));
  return { ...own, roots, answers: [...own.answers, ...answers] };
}

/** What a workflow has saved by its end. */
export function knownAtEndOf(workflow: Workflow): Vocabulary {
  return vocabulary('context', savedInside(workflow, workflow), []);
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

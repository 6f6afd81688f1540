// The values that an expression at some place in a workflow can expect to find.
import { type Field, type FieldKind, keyOf, kindOf, labelOf, optionsOf } from '../../../../workflow/fields/field.js';
import type { Mapping, Optional, WorkflowNode } from '../../../../workflow/format.js';
import { hasText, nameOf } from '../../../../workflow/reading.js';
import type { Links } from '../../../diagram/links.js';
import { originsOf } from '../../edits/explicit.js';
import { writePath } from './source.js';

export interface Answer {
  /** How an expression reads it: `context.vote`. */
  readonly path: string;
  readonly label: string;
  /** The step that saves it. */
  readonly from: string;
  /** Absent where the value is computed, and so could be anything. */
  readonly kind?: FieldKind;
  readonly options?: readonly { readonly label: string; readonly value: string | number }[];
}

export interface Vocabulary {
  readonly roots: readonly string[];
  /** The nearest step's first. */
  readonly answers: readonly Answer[];
}

const RESULTS = [
  { value: 'reached', label: 'Reached' },
  { value: 'not_reached', label: 'Not reached' },
];

export function answerOf(field: Field, path: string, from: string): Answer {
  return { path, label: labelOf(field), from, kind: kindOf(field), options: optionsOf(field) };
}

function computed(keys: readonly Optional<string>[], node: WorkflowNode, root: string): Answer[] {
  return keys.filter(hasText).map((key) => ({ path: writePath(root, key), label: key, from: nameOf(node) }));
}

function keysOf(mappings: Optional<readonly Mapping[]>): Optional<string>[] {
  return mappings?.map(({ contextKey }) => contextKey) ?? [];
}

function savedByJoin(node: WorkflowNode, root: string): Answer[] {
  const results = computed([node.join?.resultKey], node, root);
  return [
    ...results.map(
      (result): Answer => ({ ...result, label: `Result of “${result.from}”`, kind: 'choice', options: RESULTS }),
    ),
    ...computed(keysOf(node.join?.collect), node, root).map((list): Answer => ({ ...list, kind: 'choices' })),
  ];
}

function savedByStep(node: WorkflowNode, root: string): Answer[] {
  const declared = (fields: Optional<readonly Field[]>) =>
    (fields ?? [])
      .filter(({ name }) => hasText(name))
      .map((field) => answerOf(field, writePath(root, keyOf(field)), nameOf(node)));
  switch (node.type) {
    case 'start':
      return declared(node.config?.inputs);
    case 'human-task':
      return declared(node.config?.outputs);
    case 'action': {
      const { actionType, inputs, outputs } = node.config ?? {};
      const names = new Set(outputs?.map(({ name }) => name));
      const set = actionType === 'set' ? Object.keys(inputs ?? {}).filter((key) => !names.has(key)) : [];
      return [...declared(outputs), ...computed(set, node, root)];
    }
    case 'receive-event':
      return computed(keysOf(node.config?.outputs), node, root);
    default:
      return [];
  }
}

/** The nodes that lead to one, nearest first, looking no further back than `limit`. */
function nodesBefore(links: Links, nodeId: string, limit?: string): WorkflowNode[] {
  const sourcesOf = (id: string) => links.nodes.get(id)?.incoming.map(({ source }) => source) ?? [];
  const ids = new Set(sourcesOf(nodeId));
  for (const id of ids) if (id !== limit) for (const source of sourcesOf(id)) ids.add(source);
  return [...ids].flatMap((id) => (id === limit ? [] : (links.nodes.get(id)?.node ?? [])));
}

function vocabulary(root: string, answers: readonly Answer[], nodes: readonly WorkflowNode[]): Vocabulary {
  const byPath = new Map<string, Answer>();
  for (const answer of [
    ...answers,
    ...nodes.flatMap((node) => [...savedByStep(node, root), ...savedByJoin(node, root)]),
  ]) {
    const first = byPath.get(answer.path);
    byPath.set(answer.path, first && first.from !== answer.from ? { ...first, from: 'Several steps' } : answer);
  }
  return { roots: ['context', 'branch'], answers: [...byPath.values()] };
}

export function knownOnEntering(links: Links, node: WorkflowNode): Vocabulary {
  return vocabulary('context', savedByJoin(node, 'context'), nodesBefore(links, node.id));
}

export function knownOnLeaving(links: Links, node: WorkflowNode): Vocabulary {
  return vocabulary('context', [], [node, ...nodesBefore(links, node.id)]);
}

/** What one branch brings to a join: only what was saved since the split. */
export function knownOnArriving(links: Links, join: WorkflowNode): Vocabulary {
  return vocabulary('branch', [], nodesBefore(links, join.id, originsOf(links).get(join.id)));
}

/** The last steps of the ways into a join on which none of `paths` is saved. */
export function waysWithout(links: Links, join: WorkflowNode, paths: readonly string[]): WorkflowNode[] {
  const split = originsOf(links).get(join.id);
  const lasts = links.nodes.get(join.id)?.incoming.flatMap(({ source }) => links.nodes.get(source)?.node ?? []) ?? [];
  return lasts.filter((last) => {
    const way = last.id === split ? [] : [last, ...nodesBefore(links, last.id, split)];
    return !vocabulary('branch', [], way).answers.some(({ path }) => paths.includes(path));
  });
}

export function alsoKnown(known: Vocabulary, root: string, answers: readonly Answer[] = []): Vocabulary {
  const outer = known.answers.filter(({ path }) => !path.startsWith(`${root}.`) && !path.startsWith(`${root}[`));
  return { roots: [...new Set([root, ...known.roots])], answers: [...answers, ...outer] };
}

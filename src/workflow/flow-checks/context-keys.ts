// Which context keys a step writes, shows and reads, as far as the definition tells.
import { keysRead } from '../../expression/index.js';
import { answersOf } from '../answers.js';
import { type ExpressionSite, expressionsAt } from '../expressions.js';
import type { GraphNode } from '../graph/graph.js';

function keysIn(sites: readonly ExpressionSite[]): string[] {
  return sites.flatMap(({ text, place }) => (place === 'callOutput' ? [] : keysRead(text, 'context')));
}

/** The start has written its keys before any branch begins, so it is nobody's rival. */
export function keysWritten({ def }: GraphNode): string[] {
  return def.type === 'start' ? [] : answersOf(def).map(({ key }) => key);
}

export function keysShown({ def }: GraphNode): string[] {
  if (def.type !== 'human-task') return [];
  return keysIn(expressionsAt(def).filter(({ place }) => place === 'title' || place === 'body' || place === 'input'));
}

/** The keys read when a token arrives at the node or works there. */
export function keysReadAt({ def }: GraphNode): string[] {
  return keysIn(expressionsAt(def));
}

export function keysReadLeaving(node: GraphNode): string[] {
  return node.flows.flatMap((edge) => keysRead(edge.def.condition ?? '', 'context'));
}

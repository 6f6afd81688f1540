import { declaredJoin, isUnconditional, splitModeOf } from '../../workflow/reading.js';
import { PATHS } from '../ui/icons.js';
import type { LinkedNode } from './links.js';

/** The symbols inside nodes, as strokes on a grid of 24. A gateway's are those of BPMN where it has one. */
export const SIGNS = {
  start: 'M9 6.5v11L17.5 12z',
  end: 'M7.5 7.5h9v9h-9z',
  'human-task': PATHS.person,
  action: PATHS.bolt,
  wait: PATHS.clock,
  'receive-event': 'M3 6h18v12H3zM3.5 6.5 12 13l8.5-6.5',
  one: 'M7 7l10 10M17 7 7 17',
  all: PATHS.add,
  some: 'M5.5 12a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0',
  count: 'M10 5.5 8.5 18.5M15.5 5.5 14 18.5M6 9.5h12.5M5.5 14.5H18',
  vote: PATHS.check,
} as const;

export type Sign = keyof typeof SIGNS;

const JOIN_SIGNS = new Map<string, Sign>([
  ['wait_all', 'all'],
  ['matching', 'some'],
  ['threshold', 'count'],
  ['quorum', 'vote'],
]);

export function signOf({ node, incoming, flows }: LinkedNode): Sign {
  if (node.type !== 'gateway') return node.type;
  const joining = JOIN_SIGNS.get(declaredJoin(node, incoming.length)?.kind ?? 'immediate');
  if (joining) return joining;
  if (splitModeOf(node, flows) === 'first') return 'one';
  return flows.every(isUnconditional) ? 'all' : 'some';
}

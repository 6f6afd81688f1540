import { reach } from '../collections.js';
import { descriptorOf } from '../node-types/index.js';
import { isFlow } from '../reading.js';
import type { Checker } from '../checks/checker.js';

/** Warns once per group of automatic steps that can keep each other going (Kosaraju's algorithm). */
export function checkAutomatedCycles(checker: Checker): void {
  const automated = [...checker.nodes.values()].filter((node) => descriptorOf(node).isAutomatic);
  const ids = new Set(automated.map(({ id }) => id));
  const neighbours = (id: string, end: 'source' | 'target') =>
    (end === 'target' ? checker.outgoing(id) : checker.incoming(id))
      .filter((edge) => isFlow(edge) && ids.has(edge[end]))
      .map((edge) => edge[end]);

  const loops = new Map<string, ReadonlySet<string>>();
  for (const id of finishingOrder(ids, (from) => neighbours(from, 'target')).reverse()) {
    if (!ids.has(id)) continue;
    const group = reach([id], (to) => neighbours(to, 'source'));
    const isLoop = group.size > 1 || neighbours(id, 'source').includes(id);
    for (const member of group) {
      ids.delete(member);
      if (isLoop) loops.set(member, group);
    }
  }

  const reported = new Set<ReadonlySet<string>>();
  const actionsFirst = automated.toSorted((a, b) => Number(a.type === 'gateway') - Number(b.type === 'gateway'));
  for (const node of actionsFirst) {
    const group = loops.get(node.id);
    if (!group || reported.has(group)) continue;
    reported.add(group);
    checker.node(node).warning('AUTOMATED_CYCLE', 'structure.automaticLoop');
  }
}

function finishingOrder(ids: ReadonlySet<string>, next: (id: string) => string[]): string[] {
  const order: string[] = [];
  const entered = new Set<string>();
  const stack = [...ids].map((id) => ({ id, isLeaving: false }));
  for (let top = stack.pop(); top; top = stack.pop()) {
    if (top.isLeaving) order.push(top.id);
    else if (!entered.has(top.id)) {
      entered.add(top.id);
      stack.push({ id: top.id, isLeaving: true });
      for (const id of next(top.id)) stack.push({ id, isLeaving: false });
    }
  }
  return order;
}

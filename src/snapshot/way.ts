// Turns a command into a pending one, by noting what it rests on while that history is at hand.
import type { Command } from '../engine/command.js';
import { isVisit, type Visit } from '../engine/history.js';
import { isWaitingStep } from '../workflow/reading.js';
import { isGivenBy, visitAimedAt } from './commands.js';
import type { InstanceRecord, Pending, Way } from './record.js';
import type { Scratch } from './scratch.js';

export function pendingMaker(scratch: Scratch, record: InstanceRecord): (command: Command, clock: number) => Pending {
  const { nodes, edges } = scratch.graph;
  const commands = [...record.log, ...record.pending].map((held) => held.command);
  const answers = new Set(commands.filter((command) => isGivenBy(command, 'answerer')).map(({ id }) => id));

  function trace(visit: Visit): Way {
    const after = new Set<string>();
    const behind: string[] = [];
    // A set's iterator also yields what is added on the way, so this walks back without recursion.
    const way = new Set([visit]);
    for (const child of way) {
      // A timer's branch left its step before any answer there, so it does not rest on that answer.
      const byTimer = edges.get(child.edgeId ?? '')?.def.timer;
      for (const seq of child.from ?? []) {
        const parent = scratch.history[seq];
        if (!parent || !isVisit(parent) || way.has(parent)) continue;
        if (!byTimer && parent.commandId !== undefined && answers.has(parent.commandId)) {
          after.add(parent.commandId);
        } else {
          way.add(parent);
          const node = nodes.get(parent.nodeId);
          if (node && (node.join || isWaitingStep(node.def))) behind.push(parent.id);
        }
      }
    }
    return { nodeId: visit.nodeId, title: visit.title ?? visit.nodeName, after: [...after], behind };
  }

  return (command, clock) => {
    const visit = scratch.visit(visitAimedAt(command) ?? '');
    return { clock, command, ...(visit && { way: trace(visit) }) };
  };
}

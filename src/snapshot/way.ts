// Turns a command into a pending one, by noting what it rests on while that history is at hand.
import type { Command } from '../engine/command.js';
import { type HistoryEntry, isVisit, type Visit } from '../engine/history.js';
import { presentNodeId } from '../engine/move/versions.js';
import type { State } from '../engine/state.js';
import type { Graph } from '../workflow/graph/graph.js';
import { isWaitingStep } from '../workflow/reading.js';
import { isGivenBy, visitAimedAt } from './commands.js';
import type { InstanceRecord, Pending, Way } from './record.js';
import type { Scratch } from './scratch.js';

/** An instance as one device shows it, which may be ahead of its record. */
export interface Shown {
  readonly graph: Graph;
  readonly state: State;
  readonly history: readonly HistoryEntry[];
}

function visitAt({ history }: Pick<Shown, 'history'>, seq: number | undefined): Visit | undefined {
  const entry = history[seq ?? -1];
  return entry && isVisit(entry) ? entry : undefined;
}

/** The positions of the items that a visit lies in, innermost first. */
export function itemsAround(shown: Shown, visit: Visit): number[] {
  const items: number[] = [];
  for (let at: Visit | undefined = visit; at; at = visitAt(shown, at.within)) {
    if (at.item?.value !== undefined) items.push(at.item.index);
  }
  return items;
}

export function wayFinder(shown: Shown, record: InstanceRecord): (visit: Visit) => Way {
  const { nodes, edges } = shown.graph;
  const commands = [...record.log, ...record.pending].map((held) => held.command);
  const answers = new Set(commands.filter((command) => isGivenBy(command, 'answerer')).map(({ id }) => id));
  const open = new Set(record.state.activeBranches.map(({ id }) => id));
  /** Home has been through it. A step that only computes stays open there if it has met an incident. */
  const isPast = ({ id, seq }: Visit) => !open.has(id) && visitAt(record, seq)?.id === id;

  return (visit) => {
    const { state } = shown;
    const after = new Set<string>();
    const behind: string[] = [];
    // A set's iterator also yields what is added on the way, so this walks back without recursion.
    const way = new Set([visit]);
    for (const child of way) {
      if (child.pressId !== undefined) {
        after.add(child.pressId);
        continue;
      }
      // A timer's or an event's branch left its step before any answer there, so it does not rest on that answer.
      const isSide = edges.get(child.edgeId ?? '')?.isSide;
      for (const seq of child.from ?? []) {
        const parent = visitAt(shown, seq);
        if (!parent || way.has(parent)) continue;
        if (!isSide && parent.commandId !== undefined && answers.has(parent.commandId)) {
          after.add(parent.commandId);
        } else {
          way.add(parent);
          const node = nodes.get(presentNodeId(state, parent));
          // A loop may have computed thousands of times, and the way must not grow with that.
          const isComputed = node?.def.type === 'action' && node.def.config?.actionType === 'set' && isPast(parent);
          if (node && (node.join || (isWaitingStep(node.def) && !isComputed))) behind.push(parent.id);
        }
      }
    }
    const items = itemsAround(shown, visit);
    return {
      nodeId: presentNodeId(state, visit),
      title: visit.title ?? visit.nodeName,
      after: [...after],
      behind,
      ...(items.length > 0 && { items }),
      ...(state.versions && { version: state.workflowHash }),
    };
  };
}

export function pendingMaker(scratch: Scratch, record: InstanceRecord): (command: Command, clock: number) => Pending {
  const wayTo = wayFinder(scratch, record);
  return (command, clock) => {
    const visit = scratch.visit(visitAimedAt(command) ?? '');
    if (!visit) return { clock, command };
    const button = command.type === 'press' ? scratch.graph.edges.get(command.edgeId)?.def.on?.button : undefined;
    return { clock, command, way: { ...wayTo(visit), ...(button && { button }) } };
  };
}

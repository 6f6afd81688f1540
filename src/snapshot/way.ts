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

/** As much of an instance's past as a way is traced through. */
export interface Past extends Omit<Shown, 'history'> {
  entryAt(seq: number): HistoryEntry | undefined;
  /** Whether the command that finished this visit was an answer. */
  wasAnswered(visit: Visit, commandId: string): boolean;
  /** Whether home has confirmed the entry as it stands. */
  isConfirmed(seq: number): boolean;
}

export function pastOf({ graph, state, history }: Shown, record: InstanceRecord): Past {
  const commands = [...record.log, ...record.pending].map((held) => held.command);
  const answers = new Set(commands.filter((command) => isGivenBy(command, 'answerer')).map(({ id }) => id));
  return {
    graph,
    state,
    entryAt: (seq) => history[seq],
    wasAnswered: (_, commandId) => answers.has(commandId),
    isConfirmed: (seq) => history[seq] === record.history[seq],
  };
}

function visitAt(past: Past, seq: number | undefined): Visit | undefined {
  const entry = seq === undefined ? undefined : past.entryAt(seq);
  return entry && isVisit(entry) ? entry : undefined;
}

/** The positions of the items that a visit lies in, innermost first. */
export function itemsAround(past: Past, visit: Visit): number[] {
  const items: number[] = [];
  for (let at: Visit | undefined = visit; at; at = visitAt(past, at.within)) {
    if (at.item?.value !== undefined) items.push(at.item.index);
  }
  return items;
}

/** Whether a visit could keep what follows it from opening at home. */
function mayHoldUp(past: Past, visit: Visit): boolean {
  const node = past.graph.nodes.get(presentNodeId(past.state, visit));
  if (!node) return false;
  // A loop may have computed thousands of times, and the way must not grow with that. Such a step is still open at
  // home only if it has met an incident.
  const computes = node.def.type === 'action' && node.def.config?.actionType === 'set';
  const isComputed = computes && visit.completedOn !== undefined && past.isConfirmed(visit.seq);
  return node.join !== undefined || (isWaitingStep(node.def) && !isComputed);
}

export function wayTo(past: Past, visit: Visit): Way {
  const { graph, state } = past;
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
    const isSide = graph.edges.get(child.edgeId ?? '')?.isSide;
    for (const seq of child.from ?? []) {
      const parent = visitAt(past, seq);
      if (!parent || way.has(parent)) continue;
      if (!isSide && parent.commandId !== undefined && past.wasAnswered(parent, parent.commandId)) {
        after.add(parent.commandId);
      } else {
        way.add(parent);
        if (mayHoldUp(past, parent)) behind.push(parent.id);
      }
    }
  }
  const items = itemsAround(past, visit);
  return {
    nodeId: presentNodeId(state, visit),
    title: visit.title ?? visit.nodeName,
    after: [...after],
    behind,
    ...(items.length > 0 && { items }),
    ...(state.versions && { version: state.workflowHash }),
  };
}

export function pendingMaker(scratch: Scratch, record: InstanceRecord): (command: Command, clock: number) => Pending {
  const past = pastOf(scratch, record);
  return (command, clock) => {
    const visit = scratch.visit(visitAimedAt(command) ?? '');
    if (!visit) return { clock, command };
    const button = command.type === 'press' ? scratch.graph.edges.get(command.edgeId)?.def.on?.button : undefined;
    return { clock, command, way: { ...wayTo(past, visit), ...(button && { button }) } };
  };
}

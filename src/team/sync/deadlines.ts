// In a team every open task is out, so its deadline is held. Home closes it once no timely answer can be on its way.
import { inAudience } from '../../engine/audience.js';
import { describeJoins, listDeadlines } from '../../engine/queries.js';
import type { State, Token } from '../../engine/state.js';
import type { ListedDevice, Roster } from '../../snapshot/roster-types.js';
import type { Graph } from '../../workflow/graph/graph.js';

/** How long a deadline that is no vote's waits for a device that has not been heard from. */
const PATIENCE = 86_400_000;

export interface HeldDeadline {
  /** What `expire` takes. */
  readonly subject: string;
  readonly due: number;
  /** The devices that could have answered in time. */
  readonly devices: readonly string[];
  readonly isVote: boolean;
  /** A task that it would close is out by link, and nobody can tell whether its holder has answered. */
  readonly hasLink: boolean;
}

function couldAnswer({ people, removedAfter }: ListedDevice, { awaits, task }: Token): boolean {
  if (removedAfter !== undefined || people.length === 0) return false;
  // Whose task comes after a wait is not known yet.
  return awaits === 'time' || (task !== undefined && people.some((person) => inAudience(task, person)));
}

export function listHeld(graph: Graph, state: State, roster: Roster): HeldDeadline[] {
  const held = listDeadlines(graph, state).filter((deadline) => deadline.held);
  const joins = held.length > 0 ? describeJoins(graph, state) : [];
  return held.map(({ subject, due }) => {
    const awaited = new Set(joins.find(({ id }) => id === subject)?.awaited.map(({ visit }) => visit));
    // The tasks inside a for-each step or a subflow are marked with the earliest deadline that they are under.
    const isCutOff = ({ id, task }: Token) => id === subject || awaited.has(id) || (task?.held ?? Infinity) <= due;
    const tokens = state.activeBranches.filter(isCutOff);
    const ids = new Set(tokens.map(({ id }) => id));
    return {
      subject,
      due,
      devices: roster.devices
        .filter((device) => tokens.some((token) => couldAnswer(device, token)))
        .map(({ id }) => id),
      isVote: joins.some((join) => join.kind === 'quorum' && join.awaited.some(({ visit }) => ids.has(visit))),
      hasLink: tokens.some(({ task }) => task !== undefined && 'links' in task),
    };
  });
}

/** When home may close it, given the latest deadline that each device has seen pass. */
export function closesAt(held: HeldDeadline, home: string, passed: ReadonlyMap<string, number> | undefined): number {
  if (held.hasLink) return Infinity;
  if (held.devices.every((id) => id === home || (passed?.get(id) ?? -Infinity) >= held.due)) return held.due;
  return held.isVote ? Infinity : held.due + PATIENCE;
}

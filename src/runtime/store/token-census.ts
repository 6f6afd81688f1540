// What an instance's head says of its tokens. It is worked out once for each chunk, so no command reads them all.
import { nextDue } from '../../engine/queries.js';
import type { State, Token } from '../../engine/state.js';
import { oncePer } from '../../workflow/once.js';
import type { Records } from './chunks.js';
import type { Packing } from './packed-state.js';

export const NAMED_STEPS = 3;

export interface TokenCensus {
  readonly tasks: number;
  /** The first few steps that they stand at. */
  readonly nodeIds: readonly string[];
  /** Those whose timeout is held for answers from copies. */
  readonly held: number;
  /** When the first of their timers is due, at home and on a copy. */
  readonly due: number;
  readonly dueOnCopy: number;
}

function count(tokens: readonly Token[]): TokenCensus {
  const timed = { activeBranches: tokens, joins: [] };
  return {
    tasks: tokens.filter(({ task }) => task).length,
    nodeIds: [...new Set(tokens.map(({ nodeId }) => nodeId))].slice(0, NAMED_STEPS),
    held: tokens.filter(({ timers }) => timers?.some((timer) => timer.kind === 'timeout' && timer.held)).length,
    due: nextDue(timed) ?? Infinity,
    dueOnCopy: nextDue(timed, { copy: true }) ?? Infinity,
  };
}

const countChunk = oncePer((records: Records) => count(records as readonly Token[]));

/** The tokens of for-each steps and subflows count for their timers only. */
export function takeCensus({ containers }: State, { packed, chunks }: Packing): TokenCensus {
  const parts = (chunks.activeBranches ?? []).map(({ records }) => countChunk(records));
  parts.push(count(packed.tail.activeBranches));
  if (containers) parts.push({ ...count(containers), tasks: 0, nodeIds: [] });
  const nodeIds = new Set<string>();
  const total = { tasks: 0, held: 0, due: Infinity, dueOnCopy: Infinity };
  for (const part of parts) {
    total.tasks += part.tasks;
    total.held += part.held;
    total.due = Math.min(total.due, part.due);
    total.dueOnCopy = Math.min(total.dueOnCopy, part.dueOnCopy);
    for (const nodeId of part.nodeIds) if (nodeIds.size < NAMED_STEPS) nodeIds.add(nodeId);
  }
  return { ...total, nodeIds: [...nodeIds] };
}

/** As `nextDue` of the whole state. */
export function dueIn({ joins }: State, census: TokenCensus, copy: boolean): number | undefined {
  const ofJoins = nextDue({ activeBranches: [], joins }, { copy }) ?? Infinity;
  const first = Math.min(copy ? census.dueOnCopy : census.due, ofJoins);
  return first === Infinity ? undefined : first;
}

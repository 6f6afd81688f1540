// Where a step's output goes: to the nearest item or called workflow around it, or else to the instance.
import type { JsonObject } from '../../expression/json.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { recordWrites, type Writes } from '../rounds/writes.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { ItemScope, OwnValues, Pass, Place, SubflowScope } from '../state.js';
import { contextAt, ownItem, type ScopePass, scopesAround } from './around.js';

type Owner = ScopePass<ItemScope | SubflowScope>;

export function hasOwnValues(pass: Pass): pass is Owner {
  return pass.scope?.kind === 'item' || pass.scope?.kind === 'called';
}

function ownerAt(run: Run, place: Place): Owner | undefined {
  return run.live.hasScopes ? scopesAround(run.live, place).find(hasOwnValues) : undefined;
}

function revise(run: Run, owner: Owner, members: OwnValues): void {
  run.live.replacePass({ ...owner, scope: compact<Owner['scope']>({ ...owner.scope, ...members }) });
}

export function contextOf(run: Run, place: Place): JsonObject {
  return contextAt(run.live, run.context, place);
}

export function mergeAt(run: Run, place: Place, output: JsonObject): void {
  const owner = ownerAt(run, place);
  run.merge(owner ? {} : output);
  if (owner && Object.keys(output).length > 0) revise(run, owner, { context: { ...owner.scope.context, ...output } });
}

/** Who last wrote each key at the place. To change that, use `changeWrites`. */
export function writesAt(run: Run, place: Place): Writes | undefined {
  const owner = run.writes && ownerAt(run, place);
  return owner ? new Map(owner.scope.writes?.map((write) => [write.key, write])) : run.writes;
}

export function changeWrites(run: Run, place: Place, change: (writes: Writes) => void): void {
  const writes = writesAt(run, place);
  if (!writes) return;
  change(writes);
  const owner = ownerAt(run, place);
  if (owner) revise(run, owner, { writes: writes.size > 0 ? [...writes.values()] : undefined });
}

/** `seq` is the history entry of the visit that writes. */
export function writeOutput(run: Run, place: Place, node: GraphNode, seq: number, output: JsonObject): void {
  // An item's own step runs once in that item, so it has no earlier round.
  if (run.writes && !ownItem(run.live, place)) {
    const context = contextOf(run, place);
    changeWrites(run, place, (writes) => recordWrites({ graph: run.graph, context, writes }, node, seq, output));
  }
  mergeAt(run, place, output);
}

// A published workflow carries those that it calls, so a change to one reaches its callers only as new versions of them.
import type { Caller } from '../../protocol/workflows.js';
import type { Workflow } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { callsOf, carriedBy, withCalled } from '../../workflow/subflows.js';
import type { Transaction } from '../store/transaction.js';
import { currentDefinition } from '../store/workflows.js';

export const versionOf = ({ version }: Workflow) => version ?? 1;

/** Of a published workflow and one that a caller carries, the one to call from now on. */
export function newerOf(published: Workflow | undefined, carried: Workflow | undefined): Workflow | undefined {
  return published && (!carried || versionOf(published) >= versionOf(carried)) ? published : carried;
}

/** Gives the workflow the current version of each that it calls, directly or not, unless it carries a later one. */
export async function withCurrentCalls(tx: Transaction, workflow: Workflow): Promise<Workflow> {
  const chosen = new Map<string, Workflow>();
  const carried = new Map(carriedBy(workflow));
  const wanted = new Set(callsOf(workflow));
  if (wanted.size === 0 && carried.size === 0) return workflow;
  for (const id of wanted) {
    const called = newerOf((await currentDefinition(tx, id))?.workflow, carried.get(id));
    if (!called) continue;
    chosen.set(id, called);
    for (const [innerId, inner] of carriedBy(called))
      carried.set(innerId, newerOf(inner, carried.get(innerId)) ?? inner);
    for (const innerId of callsOf(called)) wanted.add(innerId);
  }
  return withCalled(workflow, (id) => chosen.get(id));
}

export async function findCallers(tx: Transaction, id: string) {
  const rows = await tx.tables.workflows.rows();
  const all = (await tx.tables.definitions.getMany(rows.map(({ hash }) => hash))).flatMap((row) => row?.workflow ?? []);
  const current = all.find((workflow) => workflow.id === id);
  const callers = all.flatMap((workflow) => {
    const carried = carriedBy(workflow).get(id);
    if (!carried) return [];
    const differs =
      current !== undefined && !sameJson({ ...current, workflows: null }, { ...carried, workflows: null });
    const outdated = differs && newerOf(current, carried) === current;
    const caller: Caller = { id: workflow.id, name: workflow.name, uses: carried.version ?? undefined, outdated };
    return { workflow, caller };
  });
  return { current, callers: callers.sort((a, b) => a.caller.name.localeCompare(b.caller.name)) };
}

export async function listCallers(tx: Transaction, id: string): Promise<Caller[]> {
  return (await findCallers(tx, id)).callers.map(({ caller }) => caller);
}

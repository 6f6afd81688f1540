// The steps of an old version that a person can map to steps of the new one.
import type { Workflow } from '../../workflow/format.js';
import { nameOf } from '../../workflow/reading.js';
import { stepsOf } from '../../workflow/subflows.js';
import type { AppContext } from '../context.js';
import type { Survey } from './survey.js';

interface NamedStep {
  readonly id: string;
  readonly name: string;
}

export interface Replacement extends NamedStep {
  /** The hash and the number of the step's version. */
  readonly from: string;
  readonly version: Workflow['version'];
  readonly candidates: readonly NamedStep[];
}

function namer(workflow: Workflow | undefined): (id: string) => NamedStep {
  const steps = workflow && stepsOf(workflow);
  return (id) => {
    const node = steps?.get(id)?.def;
    return { id, name: node ? nameOf(node) : id };
  };
}

/** Those that are `known` stay, since a step that has been mapped is no obstacle any more, and can be mapped again. */
export async function replacementsIn(
  app: AppContext,
  { target, stuck }: Survey,
  known: readonly Replacement[],
): Promise<Replacement[]> {
  const all = [...known];
  const inTarget = namer(target.workflow);
  for (const [from, plans] of Map.groupBy(stuck, (plan) => plan.from)) {
    const old = (await app.engine.getDefinition(from))?.workflow;
    const inOld = namer(old);
    for (const { nodeId, candidates } of plans.flatMap(({ obstacles }) => obstacles)) {
      if (nodeId === undefined || candidates.length === 0) continue;
      if (all.some((step) => step.from === from && step.id === nodeId)) continue;
      all.push({ ...inOld(nodeId), from, version: old?.version, candidates: candidates.map(inTarget) });
    }
  }
  return all;
}

// Whatever the designer publishes has fresh rounds: a step that a later round skips loses its earlier answer.
import { reach } from '../../workflow/collections.js';
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';
import { declaredFields, isUnconditional, splitModeOf } from '../../workflow/reading.js';
import { type LinkedNode, linksOf } from '../diagram/links.js';
import { enclosing, forwardSources, forwardTargets, goesOn } from './approvals/branches.js';

/** A workflow that says `freshRounds: false` is left as it is. */
export const withFreshRounds = oncePer((workflow: Workflow): Workflow => {
  if (typeof workflow.defaults?.freshRounds === 'boolean') return workflow;
  return { ...workflow, defaults: { ...workflow.defaults, freshRounds: true } };
});

/** The steps with answers that lie in a loop and can be skipped going forward. Only for these do fresh rounds matter. */
export function skippableInLoops(workflow: Workflow): WorkflowNode[] {
  const links = linksOf(workflow);
  const loops = [...links.loops].flatMap((id) => links.edges.get(id) ?? []);
  const repeated = reach(
    loops.map(({ target }) => target),
    (id) => forwardTargets(links, id),
  );
  const returning = reach(
    loops.map(({ source }) => source),
    (id) => forwardSources(links, id),
  );
  const skips = ({ node, flows }: LinkedNode) => {
    const onward = flows.filter((edge) => goesOn(links, edge));
    const takesEvery = splitModeOf(node, flows) === 'all' && onward.every(isUnconditional);
    return repeated.has(node.id) && onward.length > 1 && !takesEvery;
  };
  return [...enclosing(links, skips).keys()].flatMap((id) => {
    const { node, outgoing = [] } = links.nodes.get(id) ?? {};
    const isOnTheWay = returning.has(id) && outgoing.some((edge) => goesOn(links, edge));
    return node && isOnTheWay && declaredFields(node).length > 0 && !node.config?.keepAnswer ? node : [];
  });
}

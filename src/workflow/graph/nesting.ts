import type { GraphNode } from './graph.js';

/** The step, and the subflows that it lies in, innermost first. */
export function stepsAround(step: GraphNode): GraphNode[] {
  const steps = [step];
  for (let outer = step.parent; outer; outer = outer.parent) steps.push(outer);
  return steps;
}

// Steps that run once for each item, subflows, and paths that interrupt a step.
import { type About, subject } from './parts.js';

export const scopes = {
  'subflow.both': (p: About) =>
    `${subject(p)} both has steps of its own and uses another workflow. Keep one of the two.`,
  'subflow.neither': (p: About) => `${subject(p)} has nothing to run. Draw steps in it, or choose a workflow to use.`,
  'subflow.idleValues': (p: About) =>
    `${subject(p)} shares its answers with the steps around it, so its inputs and outputs are ignored. Remove them.`,
  'subflow.unnamedOutput': (p: About & { number: number }) =>
    `${subject(p)} has no name for value ${p.number} that it brings back. Name it.`,
  'subflow.emptyOutput': (p: About & { number: number }) =>
    `${subject(p)} does not say what value ${p.number} that it brings back is. Choose an answer for it.`,
};

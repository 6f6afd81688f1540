// A called workflow's errors are its caller's too. Each is told once, at the first step that calls it.
import { titleOf } from './checks/calls.js';
import type { Problem, Workflow } from './format.js';
import { oncePer } from './once.js';
import { errorsIn } from './problems.js';
import { findingAbout } from './report.js';
import { placesOf } from './subflows.js';

/** Each workflow that the definition calls, with the prefix of its ids at the first step that does. */
export const firstCalls = oncePer((root: Workflow): ReadonlyMap<Workflow, string> => {
  const calls = new Map<Workflow, string>();
  for (const { workflow, prefix } of placesOf(root)) {
    if (workflow !== root && !calls.has(workflow)) calls.set(workflow, prefix);
  }
  return calls;
});

/** Says in which workflow the problem lies. */
export function foundIn(name: string, problem: Problem): Problem {
  return { ...problem, message: findingAbout({}, 'subflow.inCalled', { workflow: name, cause: problem.message }) };
}

/** The errors that `check` finds in each called workflow. Its warnings are for whoever edits that one. */
export function errorsInCalled(root: Workflow, check: (called: Workflow) => readonly Problem[]): Problem[] {
  return [...firstCalls(root)].flatMap(([called, prefix]) =>
    errorsIn(check(called)).map(({ nodeId, edgeId, ...problem }) => {
      const nodePlace = { nodeId: nodeId === undefined ? prefix.slice(0, -1) : prefix + nodeId };
      return foundIn(titleOf(called), {
        ...problem,
        ...(edgeId === undefined ? nodePlace : { edgeId: prefix + edgeId }),
      });
    }),
  );
}

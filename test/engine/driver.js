import { WorkflowEngine } from '../../src/engine/index.js';
import { copyJson, deepFreeze } from '../../src/workflow/json.js';
import { DAY } from '../support/time.js';

export const START = Date.UTC(2027, 0, 1);
export const completed = (output) => ({ status: 'completed', output });

/** Drives one instance through the library. Between calls it goes through JSON and is frozen. */
export async function begin(workflow, context, options, who) {
  const run = {
    now: START,
    async call(method, ...args) {
      const instance = await run.engine[method](workflow, run.instance, ...args);
      run.instance = deepFreeze(copyJson(instance));
    },
    ask: (method, ...args) => run.engine[method](workflow, run.instance, ...args),
    complete: (ref, output, author) => run.call('completeNode', ref, completed(output), author),
    fail: (ref) => run.call('completeNode', ref, { status: 'failed' }),
    cancel: (ref) => run.call('cancelBranch', ref),
    resolve: (resolution, values) => run.call('resolveIncident', run.instance.incidents[0].id, resolution, values),
    advance(days) {
      run.now += days * DAY;
      return run.call('fireDueTimers');
    },
    visits: (nodeId) => run.instance.history.filter((entry) => entry.nodeId === nodeId),
    notes: (kind) => run.instance.history.filter((entry) => entry.note === kind),
    get open() {
      return run.instance.activeBranches.map((token) => token.nodeId).toSorted();
    },
    get incidents() {
      return run.instance.incidents.map(({ nodeId, code }) => `${nodeId}: ${code}`);
    },
  };
  run.engine = new WorkflowEngine({ now: () => run.now, ...options });
  run.instance = await run.engine.startWorkflow(workflow, context, 'instance', who);
  return run;
}

export function refusalOf(promise) {
  return promise.then(
    () => Promise.reject(new Error('It was not refused.')),
    (error) => error,
  );
}

// The library's side. Every contender has the same shape: `start` and `answer` go from JSON text to JSON text.
import { prepareWorkflow, WorkflowEngine } from '../../../src/engine/index.js';
import { automaticFork, humanFork } from '../workflows.js';

export function ours(work) {
  const engine = new WorkflowEngine({
    executors: {
      work() {
        work();
        return { status: 'completed' };
      },
    },
  });
  const automatic = prepareWorkflow(automaticFork(3));
  const human = prepareWorkflow(humanFork(3));
  return {
    run: (workflow = automatic, context) => engine.startWorkflow(workflow, context),
    start: async () => JSON.stringify(await engine.startWorkflow(human)),
    async answer(saved, task) {
      const result = { status: 'completed', output: { [task]: true } };
      return JSON.stringify(await engine.completeNode(human, JSON.parse(saved), task, result));
    },
    isDone: ({ status, history, entries }) => status === 'completed' && history.length === entries && entries >= 6,
  };
}

import { expect } from 'chai';
import { validateWorkflow } from '../../src/engine/index.js';
import inferred from '../scenarios/inferred.json' with { type: 'json' };
import joins from '../scenarios/joins.json' with { type: 'json' };
import { begin } from './driver.js';

function perform(run, step) {
  if (step.complete) return run.complete(step.complete, step.output);
  if (step.fail) return run.fail(step.fail);
  if (step.cancel) return run.cancel(step.cancel);
  if (step.cancelInstance) return run.call('cancelWorkflow');
  if (step.advance) return run.advance(Number(/^P(\d+)D$/.exec(step.advance)[1]));
  const incident = run.instance.incidents.find(({ nodeId }) => nodeId === step.fire);
  return incident && run.call('resolveIncident', incident.id, 'fire');
}

describe('scenarios', () => {
  for (const { name, workflow, context, steps = [], problems = [] } of [...inferred, ...joins]) {
    it(name, async () => {
      const found = validateWorkflow(workflow).map(({ code, severity }) => `${code}:${severity}`);
      const telling = (problem) => problem.endsWith(':error') || problem.startsWith('WAIT_ALL_MAY_STALL');
      if (steps.length === 0) expect(found.filter(telling)).to.have.members(problems);
      if (steps.length === 0) return;

      const run = await begin(workflow, context);
      for (const step of steps) {
        await perform(run, step);
        const { open, incidents, status, visits = {}, context: values = {} } = step.expect;
        expect(run.open).to.deep.equal(open);
        expect(run.incidents).to.deep.equal(incidents.map(({ nodeId, code }) => `${nodeId}: ${code}`));
        expect(run.instance.status).to.equal(status);
        for (const [nodeId, count] of Object.entries(visits)) expect(run.visits(nodeId)).to.have.length(count);
        for (const [key, value] of Object.entries(values)) expect(run.instance.context[key]).to.deep.equal(value);
      }
    });
  }
});

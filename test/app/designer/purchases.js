// A purchase request, and the check that its approvals route rightly.
import { expect } from 'chai';
import { withFreshRounds } from '../../../src/app/designer/fresh-rounds.js';
import { problemsOf } from '../../../src/app/designer/problems.js';
import { WorkflowEngine } from '../../../src/engine/index.js';
import { wordProblem } from '../../../src/messages/word-problem.js';
import { expectRightRoutes } from '../../support/purchase-routes.js';

export const AMOUNT = { name: 'amount', label: 'Amount', type: 'number', required: true };
export const REQUEST = { config: { outputs: [AMOUNT] } };
export const engine = new WorkflowEngine();

export async function routesRightly(workflow, meaning) {
  expect(problemsOf(workflow).map(({ message }) => wordProblem(message))).to.deep.equal([]);
  expect(await expectRightRoutes(engine, withFreshRounds(workflow), meaning)).to.be.above(3);
}

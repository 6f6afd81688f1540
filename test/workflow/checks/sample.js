import { checkDefinition, checkShape } from '../../../src/workflow/checks/index.js';
import { reviewRoutes } from '../../../src/workflow/review/index.js';

/** A workflow with every type of node and no problem. Each test spoils one thing in it. */
export function sample() {
  const node = (id, type, config, more) => ({ id, name: `Step ${id}`, type, config, ...more });
  const order = ['start', 'act', 'task', 'event', 'wait', 'gate', 'end'];
  return {
    id: 'sample',
    name: 'Sample',
    nodes: [
      node('start', 'start', { inputs: [{ name: 'site' }] }),
      node('act', 'action', { actionType: 'set', inputs: {}, outputs: [] }),
      node('task', 'human-task', { description: 'Look', outputs: [{ name: 'ok', type: 'boolean' }] }),
      node('event', 'receive-event', { eventType: 'paid' }),
      node('wait', 'wait', { duration: 'PT1H' }),
      node('gate', 'gateway', {}),
      node('end', 'end', {}),
    ],
    edges: order.slice(1).map((target, index) => ({ id: `to-${target}`, source: order[index], target })),
  };
}

export function check(input) {
  const problems = checkShape(input);
  return problems.length > 0 ? problems : [...checkDefinition(input), ...reviewRoutes(input)];
}

/** Changes to a sample, each a function of the workflow. */
export const top = (members) => (workflow) => Object.assign(workflow, members);
export const node = (id, members) => (workflow) =>
  Object.assign(
    workflow.nodes.find((each) => each.id === id),
    members,
  );
export const config = (id, members) => (workflow) =>
  Object.assign(workflow.nodes.find((each) => each.id === id).config, members);
export const edge = (id, members) => (workflow) =>
  Object.assign(
    workflow.edges.find((each) => each.id === id),
    members,
  );
export const addNode = (value) => (workflow) => workflow.nodes.push(value);
export const addEdge = (source, target, members) => (workflow) =>
  workflow.edges.push({ id: 'new', source, target, ...members });
export const dropEdge = (id) => (workflow) => top({ edges: workflow.edges.filter((each) => each.id !== id) })(workflow);
export const join = (members) => node('gate', { join: members });
export const field = (members) => config('task', { outputs: [{ name: 'a', ...members }] });

export function spoiled(...changes) {
  const workflow = sample();
  for (const change of changes) change(workflow);
  return workflow;
}

/** "E CODE place" or "W CODE place", where the workflow's own place is left out. */
export const listed = (problems) =>
  problems.map(({ severity, code, nodeId, edgeId }) =>
    `${severity[0].toUpperCase()} ${code} ${edgeId ?? nodeId ?? ''}`.trim(),
  );

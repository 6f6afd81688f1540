// Small workflows, and the way to their tasks' screens.
import { html } from 'lit';
import { changePreferences } from '../../../src/app/preferences/preferences.js';
import '../../../src/app/task/task-page.js';
import { edge, task } from '../../support/nodes.js';
import { mount, sees } from '../screen.js';

export const taskNode = (id, config) => task(id, { outputs: [], ...config });

/** The steps, one after another. */
export function inTurn(...steps) {
  const nodes = [{ id: 'start', type: 'start' }, ...steps, { id: 'end', type: 'end' }];
  return { id: 'turns', name: 'Turns', nodes, edges: nodes.slice(1).map((node, at) => edge(nodes[at].id, node.id)) };
}

export const VOTERS = ['Chair', 'Treasurer', 'Secretary'];

/** Three tasks at once, with the same fields. */
export function ballot(join) {
  const outputs = [
    { name: 'agreed', label: 'Agreed', type: 'boolean', required: true },
    { name: 'remark', label: 'Remark' },
  ];
  return {
    id: 'ballot',
    name: 'Ballot',
    nodes: [
      { id: 'start', type: 'start', split: 'all' },
      ...VOTERS.map((voter) => taskNode(voter, { assignee: voter, outputs })),
      { id: 'count', name: 'Count', type: 'gateway', join },
      { id: 'end', type: 'end' },
    ],
    edges: [...VOTERS.flatMap((voter) => [edge('start', voter), edge(voter, 'count')]), edge('count', 'end')],
  };
}

/** A task that opens afresh each time it has gone unanswered for an hour. */
export function hourly(outputs) {
  const workflow = inTurn(taskNode('Inspect', { timeout: 'PT1H', outputs }));
  workflow.nodes.push({ id: 'again', type: 'gateway' });
  workflow.edges.push(edge('Inspect', 'again', { isTimeout: true }), edge('again', 'Inspect'));
  return workflow;
}

/** Makes the first of these people the current profile. Each is a name, or `[name, ...groups]`. */
export function workAs(...people) {
  const profiles = people.map((person) => [person].flat()).map(([name, ...groups]) => ({ id: name, name, groups }));
  return changePreferences(() => ({ profiles, profileId: profiles[0].id }));
}

export async function show({ instanceId, visit }) {
  const page = await mount(html`<ab-task-page .instanceId=${instanceId} .visit=${visit}></ab-task-page>`);
  await sees('Back', page);
  return page;
}

// Makes groups of steps.
import { t } from '../../../messages/t.js';
import { reach } from '../../../workflow/collections.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { isSide } from '../../../workflow/reading.js';
import { type Links, linksOf, nameAt } from '../../diagram/links.js';
import { formatList } from '../../ui/format.js';
import { idsFor, namesFor } from './create.js';
import { patched } from './members.js';

const BEGIN: WorkflowNode = {
  id: 'begin',
  type: 'start',
  get name() {
    return t('Begin');
  },
};
const DONE: WorkflowNode = {
  id: 'done',
  type: 'end',
  get name() {
    return t('Done');
  },
};

export function groupOf(id: string, name: string, steps: readonly WorkflowNode[]): WorkflowNode {
  const nodes = [BEGIN, ...steps, DONE];
  const edges = nodes
    .slice(1)
    .map((node, index) => ({ id: 'edge', source: nodes[index]?.id ?? '', target: node.id, priority: 0 }));
  return { id, type: 'subflow', name, config: { workflow: { nodes, edges } } };
}

interface Border {
  readonly chosen: ReadonlySet<string>;
  readonly entering: readonly WorkflowEdge[];
  readonly leaving: readonly WorkflowEdge[];
}

function borderOf(links: Links, nodeIds: readonly string[]): Border {
  const chosen = new Set(nodeIds);
  // A reminder, or other work on the side, goes along with its step.
  for (const id of chosen) {
    for (const edge of links.nodes.get(id)?.outgoing.filter(isSide) ?? []) {
      const side = reach([edge.target], (at) => links.nodes.get(at)?.outgoing.map(({ target }) => target) ?? []);
      const isOwn = (at: string) =>
        links.nodes.get(at)?.incoming.every((each) => each === edge || side.has(each.source));
      if ([...side].every(isOwn)) for (const at of side) chosen.add(at);
    }
  }
  const edges = [...links.edges.values()];
  return {
    chosen,
    entering: edges.filter(({ source, target }) => !chosen.has(source) && chosen.has(target)),
    leaving: edges.filter(({ source, target }) => chosen.has(source) && !chosen.has(target)),
  };
}

/** Why these steps would run differently as a group, as a sentence; nothing if they can be one. */
export function whyNotGroup(workflow: Workflow, nodeIds: readonly string[]): string | undefined {
  const links = linksOf(workflow);
  const { chosen, entering, leaving } = borderOf(links, nodeIds);
  const names = (ids: readonly string[]) =>
    formatList(
      [...new Set(ids)].map((id) => `“${nameAt(links, id)}”`),
      'and',
    );
  const [entries, exits] = [entering.map(({ target }) => target), leaving.map(({ target }) => target)];
  const main = reach(
    entries,
    (id) =>
      links.nodes.get(id)?.outgoing.flatMap((edge) => (chosen.has(edge.target) && !isSide(edge) ? edge.target : [])) ??
      [],
  );
  const barred = [...chosen].filter((id) => {
    const node = links.nodes.get(id)?.node;
    return node?.type === 'start' || (node?.type === 'end' && (main.has(id) || node.config?.terminate));
  });
  if (barred.length > 0)
    return t('A group has its own start and end. Leave {names} out of the selection.', { names: names(barred) });
  if (new Set(entries).size > 1)
    return t('A group has one way in, but paths lead to {names}. Select the step where they part too.', {
      names: names(entries),
    });
  if (new Set(exits).size > 1)
    return t(
      'A group has one way out, but paths lead on to {names}. Select fewer steps, or all up to where those paths meet.',
      { names: names(exits) },
    );
  if (entering.length === 0 || leaving.length === 0) return t('Connect these steps to the workflow first.');
  const waits = (links.nodes.get(exits[0] ?? '')?.node.join?.kind ?? 'immediate') !== 'immediate';
  if (leaving.length > 1 && waits)
    return t('The paths meet at {names}. Select that step too.', { names: names(exits) });
  return leaving.some(isSide)
    ? t('Work on the side leads to {names}. Select that step too.', { names: names(exits) })
    : undefined;
}

/** Moves steps into a new group, which takes their place. Ask `whyNotGroup` first. */
export function grouped(workflow: Workflow, nodeIds: readonly string[]): { workflow: Workflow; groupId: string } {
  const links = linksOf(workflow);
  const { chosen, entering, leaving } = borderOf(links, nodeIds);
  const freshId = idsFor(workflow);
  const [groupId, begin, done] = [
    freshId('group'),
    { ...BEGIN, id: freshId('begin') },
    { ...DONE, id: freshId('done') },
  ];
  const entry = links.nodes.get(entering[0]?.target ?? '');
  const path = (source: string, target = '') => ({ id: freshId('edge'), source, target, priority: 0 });
  // The paths from outside now meet at the group. A loop inside it still meets the way in.
  const join = entering.length > 1 ? entry?.node.join : undefined;
  const innerJoin = entry?.incoming.some(({ source }) => chosen.has(source))
    ? ({ kind: 'immediate' } as const)
    : undefined;
  const nodes = workflow.nodes
    .filter(({ id }) => chosen.has(id))
    .map((node) => patched(node, { position: undefined, ...(node === entry?.node && { join: innerJoin }) }));
  const edges = workflow.edges
    .filter(({ source }) => chosen.has(source))
    .map((edge) => (leaving.includes(edge) ? { ...edge, target: done.id } : edge));
  const inside = { nodes: [begin, ...nodes, done], edges: [path(begin.id, entry?.node.id), ...edges] };
  const group: WorkflowNode = {
    id: groupId,
    type: 'subflow',
    name: namesFor(workflow)(t('Group')),
    ...(join && { join }),
    ...(entry?.node.position && { position: entry.node.position }),
    config: { workflow: inside },
  };
  const outside = workflow.edges
    .filter(({ source }) => !chosen.has(source))
    .map((edge) => (entering.includes(edge) ? { ...edge, target: groupId } : edge));
  return {
    groupId,
    workflow: {
      ...workflow,
      nodes: workflow.nodes.flatMap((node) => (node === entry?.node ? group : chosen.has(node.id) ? [] : node)),
      edges: [...outside, path(groupId, leaving[0]?.target)],
    },
  };
}

// A second version of a workflow that differs in every id, and so must behave in the same way.
import { copyJson } from '../../../src/workflow/json.js';
import { allEdges, allNodes, stepsOf } from '../../../src/workflow/subflows.js';

const MARK = '§';

export function renamed(workflow) {
  const next = copyJson(workflow);
  for (const definition of [next, ...(next.workflows ?? [])]) {
    for (const node of allNodes(definition)) Object.assign(node, { name: node.name ?? node.id, id: node.id + MARK });
    for (const edge of allEdges(definition)) {
      Object.assign(edge, { id: edge.id + MARK, source: edge.source + MARK, target: edge.target + MARK });
    }
  }
  return next;
}

/** A state, a history or an id, as the first version names things. */
export const unmarked = (value) => JSON.parse(JSON.stringify(value).replaceAll(MARK, ''));

/** New node ids by old, between the two versions in either direction. */
export function nodeMapBetween(from, to) {
  const ids = new Map([...stepsOf(to).keys()].map((id) => [unmarked(id), id]));
  return Object.fromEntries([...stepsOf(from).keys()].map((id) => [id, ids.get(unmarked(id))]));
}

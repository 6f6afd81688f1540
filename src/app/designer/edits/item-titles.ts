// The tasks of one list would all read alike, so each is titled with its step's name and its item.
import { syntaxOf } from '../../../expression/index.js';
import type { Workflow, WorkflowNode } from '../../../workflow/format.js';
import { nameOf } from '../../../workflow/reading.js';
import { readPath, writeLiteral } from '../../../workflow/source.js';
import { linksOf } from '../../diagram/links.js';
import { updateConfig, withConfig } from './members.js';

export function itemTitle(node: WorkflowNode, path: string): string {
  return `${writeLiteral(`${nameOf(node)}: `)} += ${path}`;
}

/** The part of the item that the task is named after, if its title is of that form. */
export function pathInTitle(node: WorkflowNode): string | undefined {
  const title = node.type === 'human-task' && node.forEach ? node.config?.title : undefined;
  const opening = itemTitle(node, '');
  return typeof title === 'string' && title.startsWith(opening)
    ? readPath(syntaxOf(title.slice(opening.length)))
    : undefined;
}

/** Such a title follows its step's name. */
export function withItemTitlesFollowing(before: Workflow, after: Workflow): Workflow {
  let workflow = after;
  for (const node of after.nodes.filter(({ forEach }) => forEach)) {
    const old = linksOf(before).nodes.get(node.id)?.node;
    const path = old && old.name !== node.name ? pathInTitle({ ...node, name: old.name }) : undefined;
    if (path) workflow = updateConfig(workflow, node.id, { title: itemTitle(node, path) });
  }
  return workflow;
}

export function namedAnew(node: WorkflowNode, name: string): WorkflowNode {
  const [path, renamed] = [pathInTitle(node), { ...node, name }];
  return path ? withConfig(renamed, { title: itemTitle(renamed, path) }) : renamed;
}

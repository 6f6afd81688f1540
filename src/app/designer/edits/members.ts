// Changes to single members. Whatever a patch does not name survives, members unknown to Anabranch included.
import type { NodeOf, NodeType, Workflow, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { ALL_JOIN_SETTINGS, JOIN_KINDS, type JoinSettings } from '../../../workflow/join-kinds.js';

/** A member set to `undefined` is removed. */
export type Patch<T> = { readonly [K in keyof T]?: T[K] | undefined };

/** The members of every node type's `config`. */
type ConfigPatch = { [T in NodeType]: Patch<NonNullable<NodeOf<T>['config']>> }[NodeType];

export function patched<T extends object>(value: T, patch: NoInfer<Patch<T>>): T {
  const result = { ...value, ...patch };
  for (const [key, member] of Object.entries(patch)) {
    if (member === undefined) Reflect.deleteProperty(result, key);
  }
  return result;
}

export function mapNodes(workflow: Workflow, change: (node: WorkflowNode) => WorkflowNode): Workflow {
  return { ...workflow, nodes: workflow.nodes.map(change) };
}

export function mapEdges(workflow: Workflow, change: (edge: WorkflowEdge) => WorkflowEdge): Workflow {
  return { ...workflow, edges: workflow.edges.map(change) };
}

export function updateNode(
  workflow: Workflow,
  id: string,
  patch: Patch<Omit<WorkflowNode, 'type' | 'config'>>,
): Workflow {
  return mapNodes(workflow, (node) => (node.id === id ? patched(node, patch) : node));
}

export function withConfig(node: WorkflowNode, patch: ConfigPatch): WorkflowNode {
  return { ...node, config: patched<object>(node.config ?? {}, patch) };
}

export function updateConfig(workflow: Workflow, id: string, patch: ConfigPatch): Workflow {
  return mapNodes(workflow, (node) => (node.id === id ? withConfig(node, patch) : node));
}

export function updateEdge(workflow: Workflow, id: string, patch: Patch<WorkflowEdge>): Workflow {
  return mapEdges(workflow, (edge) => (edge.id === id ? patched(edge, patch) : edge));
}

/** The join without the settings that its kind does not read. */
export function withoutUnusedSettings(join: JoinSettings): JoinSettings {
  const unused = ALL_JOIN_SETTINGS.filter((setting) => !JOIN_KINDS[join.kind].settings.includes(setting));
  return patched(join, Object.fromEntries(unused.map((setting) => [setting, undefined])));
}

/** Points a task's `assigneeFrom` at what has become of the step that it names. Nothing means that the step has gone. */
export function withAssigneeSource(node: WorkflowNode, idOf: (id: string) => string | undefined): WorkflowNode {
  const source = node.type === 'human-task' ? node.config?.assigneeFrom : undefined;
  return source && idOf(source) !== source ? withConfig(node, { assigneeFrom: idOf(source) }) : node;
}

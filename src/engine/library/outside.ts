// A program knows the nodes and edges of a called workflow as `step/node`, since those are the ids that its calls take.
import type { WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import type { GraphEdge, GraphNode } from '../../workflow/graph/graph.js';

export function nodeOutside({ id, def }: GraphNode): WorkflowNode {
  return id === def.id ? def : { ...def, id };
}

export function edgeOutside({ id, def, source, target }: GraphEdge): WorkflowEdge {
  return id === def.id ? def : { ...def, id, source: source.id, target: target.id };
}

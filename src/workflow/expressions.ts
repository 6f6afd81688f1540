// Finds and rewrites a workflow's expressions. Both are one walk, which follows the format's schema.
import type { Field } from './fields/field.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from './format.js';
import { descriptorOf } from './node-types/index.js';
import { mapped, rewritten, type Slot, type Visit } from './schema/shape.js';
import { edgeShape, nodeShape } from './schema/workflow.js';

export type Place = Slot['place'];

/** One expression and where it stands. Each hole of a task's body is one. */
export interface ExpressionSite extends Slot {
  readonly text: string;
  /** An edge's condition has its edge, and every other expression its node. */
  readonly node?: WorkflowNode;
  readonly edge?: WorkflowEdge;
  /** The field whose rule it is, and the repeating groups around that field, outermost first. */
  readonly field?: Field;
  readonly groups: readonly Field[];
}

type Rewrite = (site: ExpressionSite) => string;

export function expressionsOf(workflow: Workflow): ExpressionSite[] {
  return gather((note) => rewriteExpressions(workflow, note));
}

/** Those of a node's settings, fields and join, without the conditions of its edges. */
export function expressionsAt(node: WorkflowNode): ExpressionSite[] {
  return gather((note) => rewriteNode(node, note));
}

/** Replaces each expression with what `rewrite` gives for it. A part in which nothing changes stays the same object. */
export function rewriteExpressions<T extends Pick<Workflow, 'nodes' | 'edges'>>(workflow: T, rewrite: Rewrite): T {
  const nodes = mapped(workflow.nodes, (node) => rewriteNode(node, rewrite));
  const edges = mapped(workflow.edges, (edge) =>
    rewritten(edgeShape, edge, (slot, text) => rewrite({ ...slot, text, edge, groups: [] })),
  );
  return nodes === workflow.nodes && edges === workflow.edges ? workflow : { ...workflow, nodes, edges };
}

function gather(walk: (note: Rewrite) => unknown): ExpressionSite[] {
  const sites: ExpressionSite[] = [];
  walk((site) => {
    sites.push(site);
    return site.text;
  });
  return sites;
}

function rewriteNode<T extends WorkflowNode>(node: T, rewrite: Rewrite): T {
  const visit: Visit = (slot, text, fields = []) => {
    const [groups, field] = [fields.slice(0, -1) as Field[], fields.at(-1) as Field | undefined];
    // Inside a repeating group, a rule that can read the form can also read its own entry.
    const roots = groups.length > 0 && slot.roots.includes('form') ? [...slot.roots, 'item'] : slot.roots;
    return rewrite({ ...slot, text, roots, node, groups, ...(field && { field }) });
  };
  const outer = rewritten(nodeShape, node, visit);
  const config = rewritten(descriptorOf(node).config, node.config, visit);
  return config === node.config ? outer : { ...outer, config };
}

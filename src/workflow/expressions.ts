// Finds and rewrites a workflow's expressions. Both are one walk, which follows the format's schema.
import type { Field } from './fields/field.js';
import type { Drawing, WorkflowEdge, WorkflowNode } from './format.js';
import { joinSettings } from './join-kinds.js';
import { descriptorOf } from './node-types/index.js';
import { forEach as forEachShape } from './schema/for-each.js';
import { mapped, rewritten, type Slot, type Visit } from './schema/shape.js';
import { edgeShape } from './schema/workflow.js';
import { drawingOf } from './subflows.js';

export type Place = Slot['place'];

/** One expression and where it stands. Each hole of a task's body is one. */
export interface ExpressionSite extends Slot {
  readonly text: string;
  /** An expression stands on an edge or at a node. */
  readonly node?: WorkflowNode;
  readonly edge?: WorkflowEdge;
  /** The field whose rule it is, and the repeating groups around that field, outermost first. */
  readonly field?: Field;
  readonly groups: readonly Field[];
  /** The drawn subflows around its node or edge, outermost first. */
  readonly around: readonly WorkflowNode[];
  /** The for-each steps whose item it can read under `each`, outermost first. */
  readonly lists: readonly WorkflowNode[];
}

type Rewrite = (site: ExpressionSite) => string;

/** With those of drawn subflows, and without those of called workflows. */
export function expressionsOf(workflow: Drawing): ExpressionSite[] {
  return gather((note) => rewriteExpressions(workflow, note));
}

/** Those of a node's settings, fields and join, without those of its edges or of the steps inside it. */
export function expressionsAt(node: WorkflowNode): ExpressionSite[] {
  return gather((note) => rewriteNode(node, [], note));
}

/** Replaces each expression with what `rewrite` gives for it. A part in which nothing changes stays the same object. */
export function rewriteExpressions<T extends Drawing>(workflow: T, rewrite: Rewrite): T {
  return rewriteDrawing(workflow, [], rewrite);
}

function gather(walk: (note: Rewrite) => unknown): ExpressionSite[] {
  const sites: ExpressionSite[] = [];
  walk((site) => {
    sites.push(site);
    return site.text;
  });
  return sites;
}

type Around = ExpressionSite['around'];

function rewriteDrawing<T extends Drawing>(drawing: T, around: Around, rewrite: Rewrite): T {
  const nodes = mapped(drawing.nodes, (node) => {
    const own = rewriteNode(node, around, rewrite);
    const inner = drawingOf(node);
    const workflow = inner && rewriteDrawing(inner, [...around, node], rewrite);
    return workflow === inner || own.type !== 'subflow' ? own : { ...own, config: { ...own.config, workflow } };
  });
  const lists = around.filter(({ forEach }) => forEach);
  const edges = mapped(drawing.edges, (edge) => rewritten(edgeShape, edge, visitor({ edge, around, lists }, rewrite)));
  return nodes === drawing.nodes && edges === drawing.edges ? drawing : { ...drawing, nodes, edges };
}

function visitor(where: Pick<ExpressionSite, 'node' | 'edge' | 'around' | 'lists'>, rewrite: Rewrite): Visit {
  return (slot, text, fields = []) => {
    const [groups, field] = [fields.slice(0, -1) as Field[], fields.at(-1) as Field | undefined];
    const roots = [...slot.roots];
    // Inside a repeating group, a rule that can read the form can also read its own entry.
    if (groups.length > 0 && roots.includes('form')) roots.push('item', 'position');
    if (groups.length > 1 && roots.includes('form')) roots.push('parent');
    if (where.lists.length > 0 && roots.includes('context') && slot.place !== 'callOutput') roots.push('each');
    return rewrite({ ...slot, ...where, text, roots, groups, ...(field && { field }) });
  };
}

function rewriteNode<T extends WorkflowNode>(node: T, around: Around, rewrite: Rewrite): T {
  const lists = around.filter(({ forEach }) => forEach);
  const whole = visitor({ node, around, lists }, rewrite);
  const perItem = node.forEach ? visitor({ node, around, lists: [...lists, node] }, rewrite) : whole;
  // The list and the deadlines belong to the step as a whole, and so does the join of the edges that lead to it.
  const visit: Visit = (slot, ...rest) =>
    (slot.place === 'forEach' || slot.place === 'deadline' ? whole : perItem)(slot, ...rest);
  const join = rewritten(joinSettings, node.join, whole);
  const forEach = rewritten(forEachShape, node.forEach, visit);
  const config = rewritten(descriptorOf(node).config, node.config, visit);
  if (join === node.join && forEach === node.forEach && config === node.config) return node;
  return { ...node, ...(join && { join }), ...(forEach && { forEach }), ...(config && { config }) };
}

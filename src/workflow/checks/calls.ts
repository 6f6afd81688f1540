// Whether every call can be followed, and the definition stays within the limits once each is filled in.
import { repeats } from '../collections.js';
import type { Problem, Workflow, WorkflowNode } from '../format.js';
import { LIMITS } from '../limits.js';
import { nameOf } from '../reading.js';
import { clip, type Finding, findingAbout, Report } from '../report.js';
import { callOf, carriedBy, levelsOf, placesOf } from '../subflows.js';

/** Of a workflow with its calls filled in. */
interface Size {
  nodes: number;
  edges: number;
  /** Subflows inside each other. */
  depth: number;
  longestId: number;
  longestIdInCall: number;
}

/** With no finding, `placesOf` leaves nothing out. Each workflow is measured once, however often it is called. */
export function checkCalls(root: Workflow): Problem[] {
  const problems: Problem[] = [];
  const sizes = new Map<Workflow, Size>();
  /** The calls that lead to the workflow that is being measured. */
  const chain: { readonly step: WorkflowNode; readonly called: Workflow }[] = [];

  function refuse(step: WorkflowNode, code: string, ...finding: Finding): undefined {
    const message = findingAbout({ step: clip(nameOf(step)) }, ...finding);
    const nodeId = [...chain.map((link) => link.step.id), step.id].join('/');
    problems.push({ severity: 'error', code, message, nodeId });
  }

  function follow(step: WorkflowNode, id: string): Size | undefined {
    const callers = [root, ...chain.map(({ called }) => called)];
    const first = callers.findIndex((caller) => caller.id === id);
    if (first >= 0) {
      return refuse(step, 'SUBFLOW_CYCLE', 'subflow.cycle', { circle: callers.slice(first).map(titleOf) });
    }
    const called = carriedBy(root).get(id);
    if (!called) return refuse(step, 'SUBFLOW_NOT_FOUND', 'subflow.notFound', { id: clip(id) });
    // Any size will do past the limit, since the chain so far is already too long.
    if (chain.length > LIMITS.subflowDepth) return undefined;
    chain.push({ step, called });
    const size = sizes.get(called) ?? measure(called);
    chain.pop();
    return size;
  }

  function measure(workflow: Workflow): Size {
    const size = { nodes: 0, edges: 0, depth: 0, longestId: 0, longestIdInCall: 0 };
    for (const { nodes, edges, around } of levelsOf(workflow)) {
      size.nodes += nodes.length;
      size.edges += edges.length;
      size.depth = Math.max(size.depth, around.length);
      for (const { id } of [...nodes, ...edges]) size.longestId = Math.max(size.longestId, id.length);
      for (const node of nodes) {
        const id = callOf(node);
        const inner = id === undefined ? undefined : follow(node, id);
        if (!inner) continue;
        size.nodes += inner.nodes;
        size.edges += inner.edges;
        size.depth = Math.max(size.depth, around.length + 1 + inner.depth);
        size.longestIdInCall = Math.max(size.longestIdInCall, node.id.length + 1 + inner.longestId);
      }
    }
    size.longestId = Math.max(size.longestId, size.longestIdInCall);
    sizes.set(workflow, size);
    return size;
  }

  const whole = new Report(problems);
  const excess = excessOf(measure(root));
  if (excess) whole.error('WORKFLOW_TOO_LARGE', ...excess);
  for (const { id } of repeats(root.workflows ?? [], (called) => called.id)) {
    whole.error('DUPLICATE_WORKFLOW_ID', 'subflow.sameWorkflowId', { id: clip(id ?? '') });
  }
  if (problems.length === 0) checkOutsideIds(root, whole);
  return problems;
}

export function titleOf({ name, id }: Workflow): string {
  return clip(name || id);
}

function excessOf(size: Size): Finding | undefined {
  if (size.depth > LIMITS.subflowDepth) return ['subflow.tooDeep', { limit: LIMITS.subflowDepth }];
  for (const part of ['nodes', 'edges'] as const) {
    if (size[part] > LIMITS[part]) return ['subflow.tooMany', { part, limit: LIMITS[part] }];
  }
  return size.longestIdInCall > LIMITS.calledId ? ['subflow.idTooLong', { limit: LIMITS.calledId }] : undefined;
}

/** An id with a slash in it may be the very one that something inside a call is known by. */
function checkOutsideIds(root: Workflow, report: Report): void {
  if (!root.workflows) return;
  for (const part of ['nodes', 'edges'] as const) {
    const prefixes = new Map<string, string>();
    for (const { prefix, [part]: items } of placesOf(root)) {
      for (const { id } of items) {
        if ((prefixes.get(prefix + id) ?? prefix) !== prefix) {
          const code = part === 'nodes' ? 'DUPLICATE_NODE_ID' : 'DUPLICATE_EDGE_ID';
          return report.error(code, 'subflow.sameOutsideId', { id: clip(prefix + id) });
        }
        prefixes.set(prefix + id, prefix);
      }
    }
  }
}

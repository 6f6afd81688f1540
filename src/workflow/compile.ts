import { isList, isObject } from '../expression/json.js';
import { analyse, type Flow } from './analyse.js';
import { errorsInCalled, firstCalls, foundIn } from './called-problems.js';
import { checkCalls, titleOf } from './checks/calls.js';
import { checkDefinition, checkShape } from './checks/index.js';
import type { Problem, Workflow } from './format.js';
import { findBranchKeys } from './graph/branch-keys.js';
import type { Graph } from './graph/graph.js';
import { type Indexed, indexNodes } from './graph/index-nodes.js';
import { copyJson, deepFreeze, hashJson, nestsDeeper } from './json.js';
import { LIMITS } from './limits.js';
import { errorsIn } from './problems.js';
import { type Finding, findingAbout } from './report.js';

export interface Inspection {
  readonly problems: Problem[];
  /** A private copy of the input, if it has a workflow's shape. */
  readonly workflow?: Workflow;
  /** Its analysed nodes and edges, if every edge has both its ends. */
  readonly indexed?: Indexed | undefined;
  readonly flow?: Flow | undefined;
}

function checkSize(input: unknown): Problem[] {
  const tooLarge = (...finding: Finding): Problem[] => [
    { severity: 'error', code: 'WORKFLOW_TOO_LARGE', message: findingAbout({}, ...finding) },
  ];
  for (const part of ['nodes', 'edges'] as const) {
    const list = isObject(input) ? input[part] : undefined;
    if (isList(list) && list.length > LIMITS[part]) {
      return tooLarge('shape.tooMany', { part, count: list.length, limit: LIMITS[part] });
    }
  }
  if (!nestsDeeper(input, LIMITS.nesting)) return [];
  return tooLarge('shape.tooDeep', { limit: LIMITS.nesting });
}

function hasShape(input: unknown, problems: Problem[]): input is Workflow {
  for (const problem of checkShape(input)) problems.push(problem);
  return problems.length === 0;
}

/** Whether the input can be read as a definition, whatever other errors it has. */
export function isDefinition(input: unknown): input is Workflow {
  return checkSize(input).length === 0 && hasShape(input, []);
}

/** Runs every check that can stop a workflow from running, as far as the input allows. */
export function inspect(input: unknown): Inspection {
  const problems = checkSize(input);
  if (problems.length > 0 || !hasShape(input, problems)) return { problems };
  const workflow = copyJson(input);
  const inCalls = checkCalls(workflow);
  if (inCalls.some(({ code }) => code === 'WORKFLOW_TOO_LARGE')) return { problems: inCalls };
  const indexed = indexNodes(workflow);
  const { problems: inFlow = [], flow } = indexed ? analyse(indexed) : {};
  const inDefinitions = [...checkDefinition(workflow), ...inCalls, ...errorsInCalled(workflow, checkDefinition)];
  const onceEach = inFlow.flatMap((problem) => {
    const node = indexed?.nodes.get(problem.nodeId ?? '');
    if (!node?.prefix) return problem;
    return firstCalls(workflow).get(node.workflow) === node.prefix ? foundIn(titleOf(node.workflow), problem) : [];
  });
  return { workflow, indexed, flow, problems: [...inDefinitions, ...onceEach] };
}

/** Checks a definition and, if it has no error, gives the graph that the engine runs. For all warnings, validate it. */
export function compileWorkflow(input: unknown): { graph: Graph | undefined; problems: Problem[] } {
  const { workflow, indexed, problems } = inspect(input);
  const start = indexed?.levels[0]?.find((node) => node.def.type === 'start');
  if (!workflow || !indexed || !start || errorsIn(problems).length > 0) {
    return { graph: undefined, problems };
  }
  const { nodes, edges } = indexed;
  const branchKeys = findBranchKeys(workflow);
  const graph = { nodes, edges, workflow: deepFreeze(workflow), hash: hashJson(workflow), start, branchKeys };
  return { graph, problems };
}

export interface Region {
  readonly splitId: string;
  /** What lies between the split and the join, inner regions included. */
  readonly nodeIds: readonly string[];
  readonly edgeIds: readonly string[];
}

/** The split and the branches of a waiting join, also in a definition that has errors. */
export function regionOf(input: unknown, joinNodeId: string): Region | undefined {
  const join = inspect(input).indexed?.nodes.get(joinNodeId)?.join;
  if (!join) return undefined;
  const nodes = new Set([join.node]);
  const edgeIds: string[] = [];
  for (const node of nodes) {
    for (const edge of node.incoming) {
      edgeIds.push(edge.id);
      if (edge.source !== join.split) nodes.add(edge.source);
    }
  }
  nodes.delete(join.node);
  return { splitId: join.split.id, nodeIds: [...nodes].map((node) => node.id), edgeIds };
}

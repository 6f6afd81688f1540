// Analysis happens once per definition, yet a caller may change or re-parse its workflow between calls.
import { compileWorkflow } from '../../workflow/compile.js';
import type { Workflow } from '../../workflow/format.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { sameJson } from '../../workflow/json.js';
import { type Problem, WorkflowError } from './english.js';
import { wordProblems } from './functions.js';

const RECENT = 16;
const byIdentity = new WeakMap<object, Graph>();
const recent: Graph[] = [];

export class InvalidWorkflowError extends WorkflowError {
  constructor(readonly problems: readonly Problem[]) {
    const errors = problems.filter(({ severity }) => severity === 'error');
    const listed = errors.slice(0, 5).map(({ code, message }) => `${code}: ${message}`);
    if (errors.length > listed.length) listed.push(`And ${errors.length - listed.length} more.`);
    super('INVALID_WORKFLOW', `The workflow cannot run. ${listed.join(' ')}`);
  }
}

export function graphOf(workflow: Workflow): Graph {
  const remembered = byIdentity.get(workflow);
  if (remembered && sameJson(remembered.workflow, workflow)) return remembered;
  const graph = recent.find((other) => sameJson(other.workflow, workflow)) ?? compile(workflow);
  byIdentity.set(workflow, graph);
  return graph;
}

function compile(workflow: Workflow): Graph {
  const { graph, problems } = compileWorkflow(workflow);
  if (!graph) throw new InvalidWorkflowError(wordProblems(problems));
  byIdentity.set(graph.workflow, graph);
  recent.unshift(graph);
  recent.splice(RECENT);
  return graph;
}

/**
 * Checks a workflow and gives a frozen copy of it. The engine knows the copy at a glance, whereas it
 * must compare any other object with what it analysed, in case that has been changed.
 */
export function prepareWorkflow(workflow: Workflow): Workflow {
  return graphOf(workflow).workflow;
}

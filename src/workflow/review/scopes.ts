// Whether a call fits the workflow that it calls, and whether a catch edge can ever be taken.
import type { Checker } from '../checks/checker.js';
import { repeats } from '../collections.js';
import { isAsked, labelOf } from '../fields/field.js';
import { mayBeHidden } from '../fields/sections.js';
import type { Workflow, WorkflowNode } from '../format.js';
import { hasText } from '../optional.js';
import { declaredFields, inputsOf } from '../reading.js';
import { clip } from '../report.js';
import { callOf, carriedBy, stepsOf } from '../subflows.js';

/** `root` carries the called workflows. A program may pass inputs that nothing declares, unless the check is strict. */
export function checkCallInputs(checker: Checker, root: Workflow, isStrict: boolean): void {
  for (const node of checker.nodes.values()) {
    const start = calledBy(node, root)?.nodes.find(({ type }) => type === 'start');
    if (start?.type !== 'start' || !start.config?.inputs) continue;
    const [fields, given, report] = [declaredFields(start), inputsOf(node), checker.node(node)];
    for (const field of fields) {
      const isNeeded =
        field.required &&
        isAsked(field) &&
        field.defaultValue == null &&
        !hasText(field.defaultFrom) &&
        !mayBeHidden(field, fields);
      if (!isNeeded || Object.hasOwn(given, field.name)) continue;
      const details = { field: clip(labelOf(field)) };
      report.add(isStrict ? 'error' : 'warning', 'SUBFLOW_INPUT_MISSING', 'subflow.missingInput', details);
    }
    const names = new Set(fields.map(({ name }) => name));
    for (const name of Object.keys(given).filter((each) => !names.has(each))) {
      report.warning('SUBFLOW_INPUT_UNKNOWN', 'subflow.unknownInput', { name: clip(name) });
    }
  }
}

export function calledBy(node: WorkflowNode | undefined, root: Workflow): Workflow | undefined {
  const id = node && callOf(node);
  return id === undefined ? undefined : carriedBy(root).get(id);
}

/** Warns of an error edge whose code no end inside its step raises, or that an earlier edge takes. */
export function checkErrorEdges(checker: Checker): void {
  const edges = checker.edges.filter(({ on }) => on?.error).toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0));
  if (edges.length === 0) return;
  const pair = (stepId: string, code: unknown) => JSON.stringify([stepId, code]);
  const raised = new Set<string>();
  for (const { def, within } of stepsOf(checker.workflow).values()) {
    if (def.type !== 'end' || !def.config?.error) continue;
    for (let step = within.parent; step; step = step.within.parent) raised.add(pair(step.id, def.config.error));
  }
  const second = new Set(repeats(edges, ({ source, on }) => pair(source, on?.error)));
  for (const edge of edges) {
    const code = edge.on?.error ?? '';
    if (second.has(edge)) checker.edge(edge).warning('PATH_NEVER_TAKEN', 'catch.sameError');
    else if (code !== '*' && !raised.has(pair(edge.source, code))) {
      checker.edge(edge).warning('PATH_NEVER_TAKEN', 'catch.neverRaised', { code: clip(code) });
    }
  }
}

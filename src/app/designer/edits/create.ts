import { t } from '../../../messages/t.js';
import { keyMaker } from '../../../workflow/answers.js';
import type { Workflow, WorkflowNode } from '../../../workflow/format.js';
import { everyStep } from '../../diagram/every-step.js';

/** Hands out ids, names or keys that are not in use: `task`, `task-2`, `task-3`. */
export function namer(taken: Iterable<string>, separator: string): (stem: string) => string {
  const used = new Set(taken);
  const counts = new Map<string, number>();
  return (stem) => {
    let count = counts.get(stem) ?? 1;
    let name = stem;
    while (used.has(name)) name = `${stem}${separator}${++count}`;
    counts.set(stem, count);
    used.add(name);
    return name;
  };
}

export function idsFor(workflow: Workflow): (stem: string) => string {
  const { nodes, edges } = everyStep(workflow);
  return namer(
    [...nodes, ...edges].map(({ id }) => id),
    '-',
  );
}

/** A name that is taken counts on: after "Vote 1" and "Vote 2" comes "Vote 3". */
export function namesFor(workflow: Workflow): (wanted: string) => string {
  const used = new Set(everyStep(workflow).nodes.map(({ name }) => name));
  return (wanted) => {
    const stem = wanted.replace(/ \d{1,3}$/, '');
    let name = wanted;
    for (let count = 2; used.has(name); count++) name = `${stem} ${count}`;
    used.add(name);
    return name;
  };
}

/** Hands out keys that no step in any group saves or reads. */
export function keysFor(workflow: Workflow): (stem: string) => string {
  return keyMaker(everyStep(workflow));
}

export function newWorkflowId(): string {
  return `workflow-${crypto.randomUUID().slice(0, 8)}`;
}

export function newWorkflow(id: string): Workflow {
  return {
    id,
    name: t('New workflow'),
    defaults: { onError: 'incident', freshRounds: true },
    nodes: [newStart(), newEnd()],
    edges: [{ id: 'edge', source: 'start', target: 'end', priority: 0 }],
  };
}

export const newStart = (): WorkflowNode => ({
  id: 'start',
  type: 'start',
  name: t('Start ## a type of step'),
  config: { inputs: [] },
});
export const newEnd = (): WorkflowNode => ({ id: 'end', type: 'end', name: t('End') });
export const newTask = (): WorkflowNode => ({
  id: 'task',
  type: 'human-task',
  name: t('Task'),
  config: { description: '', outputs: [] },
});

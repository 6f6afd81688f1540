import type { Workflow, WorkflowNode } from '../../../workflow/format.js';

/** What can be added by itself. A gateway comes with its split or join already written. */
export type StepKind = 'task' | 'action' | 'wait' | 'event' | 'choice' | 'parallel' | 'join' | 'start' | 'end';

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

export function idsFor({ nodes, edges }: Workflow): (stem: string) => string {
  return namer(
    [...nodes, ...edges].map(({ id }) => id),
    '-',
  );
}

/** A name that is taken counts on: after "Vote 1" and "Vote 2" comes "Vote 3". */
export function namesFor({ nodes }: Workflow): (wanted: string) => string {
  const used = new Set(nodes.map(({ name }) => name));
  return (wanted) => {
    const stem = wanted.replace(/ \d{1,3}$/, '');
    let name = wanted;
    for (let count = 2; used.has(name); count++) name = `${stem} ${count}`;
    used.add(name);
    return name;
  };
}

export function newWorkflowId(): string {
  return `workflow-${crypto.randomUUID().slice(0, 8)}`;
}

export function newWorkflow(id: string): Workflow {
  return {
    id,
    name: 'New workflow',
    defaults: { onError: 'incident', freshRounds: true },
    nodes: [newStep('start'), newStep('end')],
    edges: [{ id: 'edge', source: 'start', target: 'end', priority: 0 }],
  };
}

export function newStep(kind: StepKind): WorkflowNode {
  const id = kind;
  switch (kind) {
    case 'task':
      return { id, type: 'human-task', name: 'Task', config: { description: '', outputs: [] } };
    case 'action':
      return { id, type: 'action', name: 'Action', config: { actionType: 'set', inputs: {}, outputs: [] } };
    case 'wait':
      return { id, type: 'wait', name: 'Wait', config: { duration: 'PT1H' } };
    case 'event':
      return { id, type: 'receive-event', name: 'Event', config: { eventType: 'event' } };
    case 'choice':
      return { id, type: 'gateway', name: 'Choice', split: 'first' };
    case 'parallel':
      return { id, type: 'gateway', name: 'In parallel', split: 'all' };
    case 'join':
      return { id, type: 'gateway', name: 'Join', join: { kind: 'wait_all' } };
    case 'start':
      return { id, type: 'start', name: 'Start', config: { inputs: [] } };
    case 'end':
      return { id, type: 'end', name: 'End' };
  }
}

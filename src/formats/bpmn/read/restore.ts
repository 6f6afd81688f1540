// Gives the steps and paths of an exported workflow their own settings back. What was edited in the BPMN wins.
import { fact } from '../../../messages/fact.js';
import { append } from '../../../workflow/collections.js';
import { isDefinition } from '../../../workflow/compile.js';
import { isFlow } from '../../../workflow/reading.js';
import { type Aspect, hasKept, type Kept, keptIn, marksOf } from '../kept.js';
import { type Element, is } from '../model.js';
import { type Level, levelsIn, type Path, type Step } from './drawing.js';
import { lanesOf } from './structure.js';
import type { Translation } from './translation.js';

/** A gateway that the export added, because BPMN cannot have the step itself join or split. */
export type Part = Step & { partOf?: 'join' | 'split' | undefined };

const CONFIG_MEMBERS: Partial<Record<Aspect, readonly string[]>> = {
  documentation: ['description'],
  audience: ['assignee', 'candidateGroups'],
  due: ['due'],
  priority: ['priority'],
  limit: ['timeout', 'deadline'],
};

export function editedIn(element: Element, kept: Kept, lane?: string): Set<Aspect> {
  const marks = Object.entries(marksOf(element, lane)) as [Aspect, string][];
  return new Set(marks.filter(([aspect, mark]) => kept.marks[aspect] !== mark).map(([aspect]) => aspect));
}

const isEmpty = (value: unknown) => value === undefined || /^(?:\[\]|\{\}|"")$/.test(JSON.stringify(value));

function mergedStep(read: Step, kept: Part, edited: ReadonlySet<Aspect>): Part {
  const step: Part = { ...kept, id: read.id, position: read.position, config: { ...kept.config } };
  if (edited.has('name')) step.name = read.name;
  if (edited.has('loop'))
    step.forEach = read.forEach && { ...kept.forEach, ...read.forEach, join: read.forEach.join ?? kept.forEach?.join };
  if (edited.has('work')) {
    const ownMembers = Object.values(CONFIG_MEMBERS).flat();
    const said = Object.entries(read.config).filter(
      ([name, value]) => name !== 'workflow' && !ownMembers.includes(name) && !isEmpty(value),
    );
    Object.assign(
      step.config,
      step.type === 'end' && { terminate: undefined, error: undefined },
      Object.fromEntries(said),
    );
    if (step.type === 'gateway') Object.assign(step, { split: read.split, join: read.join, partOf: undefined });
  }
  for (const aspect of edited) for (const name of CONFIG_MEMBERS[aspect] ?? []) step.config[name] = read.config[name];
  if (step.partOf) step.config['kind'] = read.config['kind'];
  if (step.type === 'subflow') step.config['workflow'] = read.config['workflow'];
  return step;
}

function mergedPath(read: Path, kept: Path, edited: ReadonlySet<Aspect>): Path {
  return {
    ...kept,
    id: read.id,
    source: read.source,
    target: read.target,
    ...(edited.has('name') && { label: read.label }),
    ...(edited.has('condition') && { condition: read.condition, isDefault: read.isDefault }),
    ...(edited.has('trigger') && { isTimeout: read.isTimeout, timer: read.timer, on: read.on }),
  };
}

function replace(part: object, members: object): void {
  for (const name of Object.keys(part)) Reflect.deleteProperty(part, name);
  for (const [name, value] of Object.entries(members)) if (name !== '__proto__') Reflect.set(part, name, value);
}

/** Whether the settings have the shape of a step or a path. The file may have been changed by hand. */
function fits({ value }: Kept, isPath: boolean): boolean {
  const part = isPath ? { edges: [{ ...value, source: 'a', target: 'b' }] } : { nodes: [value] };
  return isDefinition({ id: 'a', name: 'a', nodes: [], edges: [], ...part });
}

/** Gives the elements that mean what they did at the export, so that their translation's notes do not apply. */
export function restore(translation: Translation, top: Level): Set<Element> {
  const unedited = new Set<Element>();
  const ids = new Map<string, string>();
  for (const [element, part] of translation.places) {
    if (!hasKept(element)) continue;
    const kept = keptIn(element);
    const isPath = is(element, 'SequenceFlow');
    if (!kept || !fits(kept, isPath) || isPath === 'type' in part) {
      translation.error(element, fact('bpmn.keptUnreadable'));
      continue;
    }
    const edited = editedIn(element, kept, lanesOf(translation.process).get(element));
    if (kept.for === element.id) ids.set(part.id, kept.value['id'] as string);
    if (!('type' in part)) replace(part, mergedPath(part, kept.value as unknown as Path, edited));
    else if (!edited.has('work') || kept.value['type'] === part.type)
      replace(part, mergedStep(part, kept.value as unknown as Part, edited));
    else translation.error(element, fact('bpmn.keptOtherKind'));
    if ([...edited].every((aspect) => aspect === 'name' || aspect === 'documentation')) {
      unedited.add(element);
      if (element.sourceRef && is(element.sourceRef, 'BoundaryEvent')) unedited.add(element.sourceRef);
    }
  }
  if (ids.size === 0) return unedited;
  const renamed = (id: string) => ids.get(id) ?? id;
  for (const level of levelsIn(top)) {
    for (const step of level.nodes) step.id = renamed(step.id);
    for (const path of level.edges)
      Object.assign(path, { id: renamed(path.id), source: renamed(path.source), target: renamed(path.target) });
    foldParts(level);
  }
  return unedited;
}

/** Takes each gateway that the export added back into its step, unless the paths between the two were changed. */
function foldParts(level: Level): void {
  const steps = new Map(level.nodes.map((step) => [step.id, step]));
  const [incoming, flows] = [new Map<string, Path[]>(), new Map<string, Path[]>()];
  for (const path of level.edges) {
    append(incoming, path.target, path);
    if (isFlow(path)) append(flows, path.source, path);
  }
  const gone = new Set<Step | Path>();
  for (const gateway of level.nodes as Part[]) {
    const { partOf } = gateway;
    if (!partOf) continue;
    gateway.partOf = undefined;
    const [inner, outer, end] =
      partOf === 'join' ? ([flows, incoming, 'target'] as const) : ([incoming, flows, 'source'] as const);
    const [link, ...others] = inner.get(gateway.id) ?? [];
    const step = link && others.length === 0 && isFlow(link) && !link.condition ? steps.get(link[end]) : undefined;
    if (!link || !step || gone.has(step) || (step as Part).partOf || outer.get(step.id)?.length !== 1) continue;
    for (const path of outer.get(gateway.id) ?? []) path[end] = step.id;
    outer.set(step.id, outer.get(gateway.id) ?? []);
    Object.assign(step, partOf === 'join' ? { join: gateway.join } : { split: gateway.split });
    gone.add(gateway).add(link);
  }
  level.nodes = level.nodes.filter((step) => !gone.has(step));
  level.edges = level.edges.filter((path) => !gone.has(path));
}

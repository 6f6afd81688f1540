// What a process's elements have to do with each other, looked up once.
import { append } from '../../../workflow/collections.js';
import { oncePer } from '../../../workflow/once.js';
import { definitionsOf, type Element, elementsIn, hasKind, is, labelOf } from '../model.js';
import type { Parsed } from './parse.js';

export interface Structure {
  /** Events, activities and gateways, without boundary events and event subprocesses. */
  readonly nodes: readonly Element[];
  readonly eventSubprocesses: readonly Element[];
  /** Sequence flows that lack an end in this process or subprocess. */
  readonly looseFlows: readonly Element[];
  readonly looseBoundaries: readonly Element[];
  /** In the order of the file. */
  outgoing(node: Element): readonly Element[];
  incoming(node: Element): readonly Element[];
  boundaries(activity: Element): readonly Element[];
}

export const structureOf = oncePer((container: Element): Structure => {
  const all = container.flowElements ?? [];
  const isHandler = (element: Element) => element.triggeredByEvent === true;
  const nodes = all.filter((each) => is(each, 'FlowNode') && !is(each, 'BoundaryEvent') && !isHandler(each));
  const targets = new Set<Element | undefined>(nodes);
  const sources = new Set(targets);
  const [outgoing, incoming, boundaries] = [0, 1, 2].map(() => new Map<Element | undefined, Element[]>()) as [
    Groups,
    Groups,
    Groups,
  ];
  const looseBoundaries: Element[] = [];
  for (const event of all.filter((each) => is(each, 'BoundaryEvent'))) {
    if (targets.has(event.attachedToRef) && is(event.attachedToRef, 'Activity')) {
      append(boundaries, event.attachedToRef, event);
      sources.add(event);
    } else looseBoundaries.push(event);
  }
  const looseFlows: Element[] = [];
  for (const flow of all.filter((each) => is(each, 'SequenceFlow'))) {
    if (sources.has(flow.sourceRef) && targets.has(flow.targetRef)) {
      append(outgoing, flow.sourceRef, flow);
      append(incoming, flow.targetRef, flow);
    } else looseFlows.push(flow);
  }
  return {
    nodes,
    eventSubprocesses: all.filter(isHandler),
    looseFlows,
    looseBoundaries,
    outgoing: (node) => outgoing.get(node) ?? [],
    incoming: (node) => incoming.get(node) ?? [],
    boundaries: (activity) => boundaries.get(activity) ?? [],
  };
});

type Groups = Map<Element | undefined, Element[]>;

/** The structure that the element stands in. */
export const around = (element: Element): Structure => structureOf(element.$parent ?? element);

export function startsOf(container: Element): Element[] {
  return structureOf(container).nodes.filter((node) => is(node, 'StartEvent'));
}

const linkName = (event: Element) => labelOf(definitionsOf(event)[0]) ?? labelOf(event);

const linkCatchers = oncePer(({ nodes }: Structure) => {
  const catchers = nodes.filter((node) => is(node, 'CatchEvent') && hasKind(node, 'Link'));
  return new Map(catchers.map((event) => [linkName(event), event]));
});

/** Where a link event that throws goes on: at the event that it refers to, or else at the one of the same name. */
export function linkTarget(event: Element): Element | undefined {
  const named = definitionsOf(event)[0]?.target?.$parent;
  return is(named, 'CatchEvent') ? named : linkCatchers(around(event)).get(linkName(event));
}

/** Each element's innermost lane that has a name. */
export const lanesOf = oncePer((process: Element): ReadonlyMap<Element, string> => {
  const names = new Map<Element, string>();
  const lanes = [process, ...elementsIn(process)].flatMap(({ laneSets = [] }) =>
    laneSets.flatMap((set) => set.lanes ?? []),
  );
  for (const lane of lanes) {
    const name = labelOf(lane);
    if (name) for (const node of lane.flowNodeRef ?? []) names.set(node, name);
    for (const inner of lane.childLaneSet?.lanes ?? []) lanes.push(inner);
  }
  return names;
});

/** What each element is tied to by an association, in either direction. */
export const associationsIn = oncePer(
  ({ definitions, processes }: Parsed): ReadonlyMap<Element, readonly Element[]> => {
    const ties = new Map<Element, Element[]>();
    const owners = [...(definitions.rootElements ?? []), ...processes.flatMap(elementsIn)];
    for (const { sourceRef, targetRef } of owners.flatMap(({ artifacts = [] }) => artifacts)) {
      if (!sourceRef || !targetRef) continue;
      append(ties, sourceRef, targetRef);
      append(ties, targetRef, sourceRef);
    }
    return ties;
  },
);

// One version of a workflow, indexed for the screens. Steps and paths go by the ids that an instance knows.
import { reach } from '../../workflow/collections.js';
import type { Drawing, Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { JOIN_KINDS } from '../../workflow/join-kinds.js';
import { Labels } from '../../workflow/labels.js';
import { pathsOf, placesOf, type Step, stepsOf } from '../../workflow/subflows.js';
import { linksOf } from '../diagram/links.js';
import { loopStarts } from './rounds.js';

export interface Version {
  readonly steps: ReadonlyMap<string, Step>;
  readonly nodes: ReadonlyMap<string, WorkflowNode>;
  readonly edges: ReadonlyMap<string, WorkflowEdge>;
  readonly labels: Labels;
  readonly loopStarts: ReadonlyMap<string, string>;
  readonly ballots: ReadonlySet<string>;
}

const takesVotes = (join: WorkflowNode['join']) => Boolean(join && JOIN_KINDS[join.kind].takesVotes);

/** The steps whose items vote, and the nodes between a quorum and the nearest splits before it. */
function ballotsIn(workflow: Workflow): string[] {
  const { nodes } = linksOf(workflow);
  const sourcesOf = (id: string) => (nodes.get(id)?.incoming ?? []).map(({ source }) => source);
  const last = workflow.nodes.filter(({ join }) => takesVotes(join)).flatMap(({ id }) => sourcesOf(id));
  return [
    ...reach(last, (id) => sourcesOf(id).filter((source) => nodes.get(source)?.outgoing.length === 1)),
    ...workflow.nodes.filter(({ forEach }) => takesVotes(forEach?.join)).map(({ id }) => id),
  ];
}

function index(workflow: Workflow): Version {
  const steps = stepsOf(workflow);
  const nodes = new Map([...steps].map(([id, { def }]) => [id, { ...def, id }]));
  const edges = new Map(
    [...pathsOf(workflow)].map(([id, { def, source, target }]) => [id, { ...def, id, source, target }]),
  );
  const alone = ({ nodes, edges }: Drawing): Workflow => ({ ...workflow, nodes, edges });
  const places = placesOf(workflow).map((place) => ({ prefix: place.prefix, drawing: alone(place) }));
  const starts = places.flatMap(({ prefix, drawing }) =>
    [...loopStarts(drawing)].map(([id, start]) => [prefix + id, prefix + start] as const),
  );
  const ballots = places.flatMap(({ prefix, drawing }) => ballotsIn(drawing).map((id) => prefix + id));
  return { steps, nodes, edges, labels: new Labels(workflow), loopStarts: new Map(starts), ballots: new Set(ballots) };
}

/** Every commit, and every instance of an export, brings the same few versions again. */
const KEPT = 8;
const recent = new Map<string, Version>();

export function versionFor(hash: string, workflow: Workflow): Version {
  const version = recent.get(hash) ?? index(workflow);
  recent.delete(hash);
  recent.set(hash, version);
  for (const old of [...recent.keys()].slice(0, -KEPT)) recent.delete(old);
  return version;
}

import type { Token } from '../../engine/state.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import { reach } from '../../workflow/collections.js';
import type { Field } from '../../workflow/fields/field.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { JOIN_KINDS } from '../../workflow/join-kinds.js';
import { Labels } from '../../workflow/labels.js';
import { declaredFields, nameOf } from '../../workflow/reading.js';
import { linksOf } from '../diagram/links.js';
import { loopStarts } from './rounds.js';

/** The nodes on the branches of a vote: those between a quorum and the nearest splits before it. */
function ballotsIn(workflow: Workflow): ReadonlySet<string> {
  const { nodes } = linksOf(workflow);
  const sourcesOf = (id: string) => (nodes.get(id)?.incoming ?? []).map(({ source }) => source);
  const last = workflow.nodes
    .filter(({ join }) => join && JOIN_KINDS[join.kind].takesVotes)
    .flatMap(({ id }) => sourcesOf(id));
  return reach(last, (id) => sourcesOf(id).filter((source) => nodes.get(source)?.outgoing.length === 1));
}

function readDefinition({ workflow, workflowHash }: InstanceDetail) {
  return { workflowHash, labels: new Labels(workflow), loopStarts: loopStarts(workflow), ballots: ballotsIn(workflow) };
}

/** Every commit, and every instance of an export, brings the same definition again. */
let lastDefinition: ReturnType<typeof readDefinition> | undefined;

/** An instance as the worker gave it, indexed for the screens. */
export class InstanceView {
  readonly nodes: ReadonlyMap<string, WorkflowNode>;
  readonly edges: ReadonlyMap<string, WorkflowEdge>;
  readonly tokens: ReadonlyMap<string, Token>;
  /** History entries, by `seq`, that rest on answers which home has not confirmed. */
  readonly unconfirmed: ReadonlySet<number>;
  readonly labels: Labels;
  readonly loopStarts: ReadonlyMap<string, string>;
  readonly #ballots: ReadonlySet<string>;

  constructor(readonly detail: InstanceDetail) {
    this.nodes = new Map(detail.workflow.nodes.map((node) => [node.id, node]));
    this.edges = new Map(detail.workflow.edges.map((edge) => [edge.id, edge]));
    this.tokens = new Map(detail.state.activeBranches.map((token) => [token.id, token]));
    this.unconfirmed = new Set(detail.unconfirmedEntries);
    if (lastDefinition?.workflowHash !== detail.workflowHash) lastDefinition = readDefinition(detail);
    this.labels = lastDefinition.labels;
    this.loopStarts = lastDefinition.loopStarts;
    this.#ballots = lastDefinition.ballots;
  }

  /** Operators decide at home alone, and only while there is something to decide. */
  get operable(): boolean {
    return this.detail.home && this.detail.status === 'waiting';
  }

  nameOf(nodeId: string): string {
    const node = this.nodes.get(nodeId);
    return node ? nameOf(node) : nodeId;
  }

  fieldsOf(nodeId: string): readonly Field[] {
    const node = this.nodes.get(nodeId);
    return node ? declaredFields(node) : [];
  }

  isBallot(nodeId: string): boolean {
    return this.#ballots.has(nodeId);
  }
}

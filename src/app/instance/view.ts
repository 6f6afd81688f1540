import type { HistoryEntry } from '../../engine/history.js';
import { versionOf } from '../../engine/move/versions.js';
import type { Token } from '../../engine/state.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { Field } from '../../workflow/fields/field.js';
import type { WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import type { Labels } from '../../workflow/labels.js';
import { declaredFields, nameOf } from '../../workflow/reading.js';
import { callOf } from '../../workflow/subflows.js';
import { isCrew, mayOperate, type People, travelsByTeam } from '../people.js';
import { type Version, versionFor } from './version.js';

/** An instance as the worker gave it, indexed for the screens. Its steps are those of one of its versions. */
export class InstanceView {
  readonly nodes: ReadonlyMap<string, WorkflowNode>;
  readonly edges: ReadonlyMap<string, WorkflowEdge>;
  /** Those of open for-each steps and subflows too. */
  readonly tokens: ReadonlyMap<string, Token>;
  /** History entries, by `seq`, that rest on answers which home has not confirmed. */
  readonly unconfirmed: ReadonlySet<number>;
  readonly labels: Labels;
  readonly loopStarts: ReadonlyMap<string, string>;
  /** The author's own number for the version, if it has one. */
  readonly versionNumber: number | undefined;
  readonly #version: Version;
  #people: People | undefined;
  /** The same instance under each of its versions, by hash. */
  readonly #views: Map<string, InstanceView>;

  /** It reads under the present version, unless it is made by `under`. */
  constructor(
    readonly detail: InstanceDetail,
    { hash, workflow } = { hash: detail.workflowHash, workflow: detail.workflow },
    sibling?: InstanceView,
  ) {
    const { activeBranches, containers = [] } = detail.state;
    this.#version = versionFor(hash, workflow);
    this.versionNumber = workflow.version ?? undefined;
    this.nodes = this.#version.nodes;
    this.edges = this.#version.edges;
    this.labels = this.#version.labels;
    this.loopStarts = this.#version.loopStarts;
    this.tokens = sibling?.tokens ?? new Map([...containers, ...activeBranches].map((token) => [token.id, token]));
    this.unconfirmed = sibling?.unconfirmed ?? new Set(detail.unconfirmedEntries);
    this.#people = sibling && sibling.#people;
    this.#views = (sibling ? sibling.#views : new Map<string, InstanceView>()).set(hash, this);
  }

  /** Tells it who is looking. Until then it reads as on a device that is in no team. */
  seenBy(people: People): this {
    this.#people = people;
    return this;
  }

  /** It travels between the team's devices by itself. */
  get inTeam(): boolean {
    return this.#people !== undefined && travelsByTeam(this.#people, this.detail);
  }

  /** Whoever is looking may decide, and there is still something to decide. */
  get operable(): boolean {
    const mayDecide = this.#people ? mayOperate(this.#people, this.detail) : this.detail.home;
    // A crew's phone keeps an operator's commands out of the way, unless work cannot go on without one.
    const { incidents, held } = this.detail.attention;
    const isHidden = this.#people !== undefined && isCrew(this.#people) && incidents + held === 0;
    return mayDecide && !isHidden && this.detail.status === 'waiting';
  }

  /** The instance with the steps of the version that has this hash. */
  inVersion(hash: string): InstanceView {
    const earlier = this.detail.earlierVersions.find((version) => version.hash === hash);
    return this.#views.get(hash) ?? (earlier ? new InstanceView(this.detail, earlier, this) : this);
  }

  /** The instance with the steps of the version that wrote the entry. */
  under(entry: HistoryEntry): InstanceView {
    return this.inVersion(versionOf(this.detail.state, entry));
  }

  /** The instance with the steps of the latest version that has this step or path. */
  having(id: string | undefined): InstanceView {
    const has = (view: InstanceView) => id === undefined || view.nodes.has(id) || view.edges.has(id);
    if (has(this)) return this;
    return this.detail.earlierVersions.map(({ hash }) => this.inVersion(hash)).findLast(has) ?? this;
  }

  nameOf(nodeId: string): string {
    const step = this.#version.steps.get(nodeId);
    return step ? nameOf(step.def) : nodeId;
  }

  /** "Isolate the pump: Lock out". One workflow can be called twice, so its steps are named with their callers. */
  fullNameOf(nodeId: string): string {
    const names = [this.nameOf(nodeId)];
    for (let at = this.#version.steps.get(nodeId)?.within.parent; at; at = at.within.parent) {
      if (callOf(at.def)) names.unshift(nameOf(at.def));
    }
    return names.join(': ');
  }

  /** The subflow step that the step lies in. */
  parentOf(nodeId: string): string | undefined {
    return this.#version.steps.get(nodeId)?.within.parent?.id;
  }

  fieldsOf(nodeId: string): readonly Field[] {
    const node = this.nodes.get(nodeId);
    return node ? declaredFields(node) : [];
  }

  /** The questions of a catch edge's button. */
  buttonFieldsOf(edgeId: string | undefined): readonly Field[] {
    return this.edges.get(edgeId ?? '')?.on?.outputs ?? [];
  }

  isBallot(nodeId: string): boolean {
    return this.#version.ballots.has(nodeId);
  }
}

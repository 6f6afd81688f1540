import type { Token } from '../../engine/state.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import { type Field, keyOf } from '../../workflow/fields/field.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { declaredFields, nameOf } from '../../workflow/reading.js';

/** An instance as the worker gave it, indexed for the screens. */
export class InstanceView {
  readonly nodes: ReadonlyMap<string, WorkflowNode>;
  readonly edges: ReadonlyMap<string, WorkflowEdge>;
  readonly tokens: ReadonlyMap<string, Token>;
  /** History entries, by `seq`, that rest on answers which home has not confirmed. */
  readonly unconfirmed: ReadonlySet<number>;

  constructor(readonly detail: InstanceDetail) {
    this.nodes = new Map(detail.workflow.nodes.map((node) => [node.id, node]));
    this.edges = new Map(detail.workflow.edges.map((edge) => [edge.id, edge]));
    this.tokens = new Map(detail.state.activeBranches.map((token) => [token.id, token]));
    this.unconfirmed = new Set(detail.unconfirmedEntries);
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
}

/** The first field that writes each context key, which lends the key its label and its kind. */
export function contextFields({ nodes }: Workflow): Map<string, Field> {
  const fields = new Map<string, Field>();
  for (const field of nodes.flatMap(declaredFields)) if (!fields.has(keyOf(field))) fields.set(keyOf(field), field);
  return fields;
}

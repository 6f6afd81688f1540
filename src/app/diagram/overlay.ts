import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import type { JoinDescription } from '../../engine/queries.js';
import type { State } from '../../engine/state.js';
import { getOwn } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import { append } from '../../workflow/collections.js';
import type { Workflow, WorkflowNode } from '../../workflow/format.js';
import { linksOf } from './links.js';
import { holderOf } from './opened.js';

/** An instance as the diagram shows it. */
export interface InstanceProgress {
  readonly state: State;
  readonly history: readonly HistoryEntry[];
  readonly joins: readonly JoinDescription[];
}

export type Look =
  | 'active'
  | 'joining'
  | 'done'
  | 'ended'
  | 'ended-badly'
  | 'cancelled'
  | 'timed-out'
  | 'interrupted'
  | 'error'
  | 'warning';

export interface Mark {
  readonly look: Look;
  /** What the mark means, for those who cannot see it. */
  readonly text: string;
  /** Shown in the badge in place of its symbol. */
  readonly count?: number | undefined;
  readonly tally?: string | undefined;
}

/** What is laid over a drawing, by node and edge id. */
export interface Overlay {
  readonly nodes: ReadonlyMap<string, Mark>;
  readonly edges: ReadonlyMap<string, Look>;
}

export const NO_OVERLAY: Overlay = { nodes: new Map(), edges: new Map() };

const OUTCOMES = {
  cancelled: {
    look: 'cancelled',
    get text() {
      return t('Cancelled');
    },
  },
  skipped: {
    look: 'cancelled',
    get text() {
      return t('Skipped');
    },
  },
  interrupted: {
    look: 'interrupted',
    get text() {
      return t('Interrupted');
    },
  },
  'timed-out': {
    look: 'timed-out',
    get text() {
      return t('Timed out');
    },
  },
  failed: {
    look: 'error',
    get text() {
      return t('Failed');
    },
  },
} as const;

/** The id that a visit's step has in the instance's present version. */
function presentId({ versions = [] }: State, { nodeId, seq, version }: Visit): string {
  const first = versions.findIndex(({ hash, until }) => seq < until && (version === undefined || version === hash));
  return first < 0 ? nodeId : versions.slice(first).reduce((id, { nodeMap }) => getOwn(nodeMap, id) ?? id, nodeId);
}

function markOfJoin({ branches, onTheirWay, votes, needed, list }: JoinDescription): Mark {
  const tally = list
    ? itemsTally(branches, list.count, votes)
    : tallyWords(votes ?? branches, needed ?? branches + onTheirWay, votes !== undefined);
  return { look: 'joining', text: t('Waiting, with {tally}', { tally }), tally };
}

function itemsTally(done: number, count: number, votes: number | undefined): string {
  return votes === undefined
    ? t('{done, number} of {all, number} done', { done, all: count })
    : t('{done, number} of {count, number} done, {votes, number} yes', { done, count, votes });
}

/**
 * A node shows what is happening there now or, if nothing is, how its last visit ended. A group shows what is open
 * inside it. `prefix` is what the instance puts before the ids of this level.
 */
export function overlayOf(level: Workflow, { state, history, joins }: InstanceProgress, prefix = ''): Overlay {
  const nodes = new Map<string, Mark>();
  const edges = new Map<string, Look>();
  const local = (id: string | undefined) => (id?.startsWith(prefix) ? id.slice(prefix.length) : undefined);
  const stepAt = (id: string) => linksOf(level).nodes.get(local(id) ?? '')?.node;
  const markEdge = (edgeId: string | undefined, look: Look) => {
    const id = local(edgeId);
    if (id !== undefined && edges.get(id) !== 'done') edges.set(id, look);
  };
  for (const visit of history.filter(isVisit)) {
    const node = stepAt(presentId(state, visit));
    // The visit of the whole step stands for those of its items.
    if (!node || (node.forEach && visit.item && visit.items === undefined)) continue;
    nodes.set(node.id, markOfVisit(visit, node));
    for (const id of visit.join?.edgeIds ?? []) markEdge(id, 'done');
    markEdge(visit.edgeId, visit.outcome === 'cancelled' ? 'cancelled' : 'done');
  }
  for (const { edgeId } of state.arrivals) markEdge(edgeId, 'done');
  const joinsAt = new Map<string, JoinDescription[]>();
  for (const join of joins) append(joinsAt, join.nodeId, join);
  for (const [nodeId, [join, ...others]] of joinsAt) {
    const node = stepAt(nodeId);
    if (node && join) nodes.set(node.id, others.length === 0 ? markOfJoin(join) : markOfJoins(others.length + 1));
  }
  const tokens = new Map<WorkflowNode, number>();
  for (const { nodeId } of state.activeBranches) {
    const node = holderOf({ level, prefix }, nodeId);
    if (node) tokens.set(node, (tokens.get(node) ?? 0) + 1);
  }
  for (const [node, count] of tokens) {
    const { look, tally } = nodes.get(node.id) ?? {};
    nodes.set(node.id, markOfOpen(node, count, node.forEach && look !== 'joining' ? undefined : tally));
  }
  for (const { nodeId, message } of state.incidents) {
    const { id = '' } = holderOf({ level, prefix }, nodeId) ?? {};
    nodes.set(id, {
      look: 'error',
      text: t('Incident: {message}', { message: word(message) }),
      tally: nodes.get(id)?.tally,
    });
  }
  nodes.delete('');
  return { nodes, edges };
}

/** Inside a group that runs for several items, each item has a tally of its own. */
function markOfJoins(count: number): Mark {
  return {
    look: 'joining',
    text: t('Waiting, {count, plural, one {# time} other {# times}}', { count }),
    tally: t('{count, number} waiting', { count }),
  };
}

function markOfOpen(node: WorkflowNode, count: number, tally: string | undefined): Mark {
  const open = (text: string): Mark => ({ look: 'active', text, count, tally });
  if (node.forEach && tally) return open(t('Open now, with {tally}', { tally }));
  if (node.type === 'subflow') return open(t('Open now, at {count, plural, one {# step} other {# steps}}', { count }));
  return open(count === 1 ? t('Open now') : t('Open now, {count, plural, one {# time} other {# times}}', { count }));
}

/** Only what went well is drawn as a success. */
function markOfResult({ join, tally }: Visit, node: WorkflowNode | undefined): Mark {
  if (node?.type !== 'end') {
    return (tally ?? join)?.result === 'not_reached'
      ? { look: 'ended', text: t('Not enough') }
      : { look: 'done', text: t('Done') };
  }
  if (node.config?.error)
    return { look: 'ended-badly', text: t('Raised the error “{error}”', { error: node.config.error }) };
  if (node.config?.good === false) return { look: 'ended-badly', text: t('Ended here, which is a bad result') };
  return { look: node.config?.good ? 'done' : 'ended', text: t('Ended here') };
}

function markOfVisit(visit: Visit, node: WorkflowNode | undefined): Mark {
  const { outcome, join } = visit;
  const ending = outcome ? OUTCOMES[outcome] : markOfResult(visit, node);
  if (visit.items !== undefined) {
    const tally = visit.tally
      ? itemsTally(visit.tally.arrived, visit.items, visit.tally.votes)
      : t('{items, plural, one {# item} other {# items}}', { items: visit.items });
    return { look: ending.look, text: t('{text}, with {tally}', { text: ending.text, tally }), tally };
  }
  if (!join) return ending;
  const { votes, arrived, needed } = join;
  const tally =
    needed === undefined ? t('{arrived} done', { arrived }) : tallyWords(votes ?? arrived, needed, votes !== undefined);
  return { look: ending.look, text: t('{text}, with {tally}', { text: ending.text, tally }), tally };
}

export function tallyWords(have: number, needed: number, votes: boolean): string {
  return votes ? t('{have} yes, {needed} needed', { have, needed }) : t('{have} of {needed} done', { have, needed });
}

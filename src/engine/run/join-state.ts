import type { GraphNode, Join } from '../../workflow/graph/graph.js';
import { oncePer } from '../../workflow/once.js';
import type { Arrival, ListScope, OpenJoin, Pass, QueuedItem } from '../state.js';
import type { Fifo } from './fifo.js';
import type { NodeError } from './host.js';
import { SmallMap, SmallSet } from './small-map.js';

/** One pass's opening of one join. */
export class JoinState {
  /** The parked tokens, by id, and the open inner joins that are on their way. */
  readonly tokens = new SmallSet();
  readonly inner = new SmallMap<JoinState>();
  readonly arrivals: Arrival[] = [];
  /** The keys of the branches that have arrived, and of those whose last token voted yes. */
  readonly branches = new SmallSet();
  readonly yes = new SmallSet();
  /** Greater for a join further inside subflows and lists. */
  readonly depth: number;
  /** An expression of the join that threw. It is dealt with when the join next decides. */
  error: NodeError | undefined = undefined;
  /** A token that is out on a copy has just arrived. */
  fromCopy = false;

  constructor(
    public record: OpenJoin,
    readonly join: Join,
    public pass: Pass,
    /** The items that have yet to open, and are on their way all the same. */
    readonly queue?: Fifo<QueuedItem>,
  ) {
    let depth = this.list ? 1 : 0;
    for (let step = join.node.parent; step; step = step.parent) depth += 2;
    this.depth = depth;
  }

  get awaited(): number {
    return this.tokens.size + this.inner.size + (this.queue?.size ?? 0);
  }

  /** Present if this is the join of a for-each step. */
  get list(): ListScope | undefined {
    const { scope } = this.pass;
    return scope?.kind === 'list' ? scope : undefined;
  }
}

/** A for-each step is the split and the join of its own items, with no edges between. */
export const joinOfItems = oncePer((node: GraphNode): Join | undefined => {
  if (!node.forEach) return undefined;
  const { kind, settings } = node.forEach;
  const nothingBetween = {
    region: [],
    inner: [],
    entries: [],
    feeders: [],
    forks: new Set<GraphNode>(),
    timer: undefined,
  };
  return { node, split: node, kind, settings, inferred: false, rank: 0, ...nothingBetween };
});

// Lengauer and Tarjan's algorithm with path compression, O(E log V), and with no recursion.

export interface Dominated<T> {
  readonly item: T;
  /** The immediate dominator; absent for the root. */
  readonly dominator: T | undefined;
  /** Its position in the search's finishing order. */
  readonly finished: number;
}

class Vertex<T> {
  readonly predecessors: Vertex<T>[] = [];
  /** Vertices whose semidominator this is, waiting for their dominator. */
  bucket: Vertex<T>[] = [];
  semi: Vertex<T> = this;
  /** The link to, and the best vertex on the way to, the root of its tree in the forest. */
  ancestor: Vertex<T> | undefined;
  best: Vertex<T> = this;
  dominator: Vertex<T> | undefined;
  finished = 0;

  constructor(
    readonly item: T,
    readonly number: number,
    readonly parent: Vertex<T> | undefined,
  ) {}
}

function search<T>(root: T, successors: (item: T) => Iterable<T>): Vertex<T>[] {
  const vertices = new Map<T, Vertex<T>>();
  const stack: { vertex: Vertex<T>; rest: Iterator<T> }[] = [];
  const discover = (item: T, parent?: Vertex<T>) => {
    const vertex = new Vertex(item, vertices.size, parent);
    vertices.set(item, vertex);
    stack.push({ vertex, rest: successors(item)[Symbol.iterator]() });
    return vertex;
  };
  discover(root);
  let finished = 0;
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const next = top.rest.next();
    if (next.done) {
      top.vertex.finished = finished++;
      stack.pop();
    } else {
      (vertices.get(next.value) ?? discover(next.value, top.vertex)).predecessors.push(top.vertex);
    }
  }
  return [...vertices.values()];
}

/** The vertex with the earliest semidominator between this one and the root of its tree. */
function evaluate<T>(vertex: Vertex<T>): Vertex<T> {
  const path: [Vertex<T>, Vertex<T>][] = [];
  for (let at = vertex; at.ancestor?.ancestor; at = at.ancestor) path.push([at, at.ancestor]);
  for (const [at, ancestor] of path.toReversed()) {
    if (ancestor.best.semi.number < at.best.semi.number) at.best = ancestor.best;
    at.ancestor = ancestor.ancestor;
  }
  return vertex.best;
}

/** Everything that the root reaches, each after its dominator. */
export function findDominators<T>(root: T, successors: (item: T) => Iterable<T>): Dominated<T>[] {
  const vertices = search(root, successors);
  for (const vertex of vertices.toReversed()) {
    const { parent } = vertex;
    if (!parent) continue;
    for (const predecessor of vertex.predecessors) {
      const { semi } = evaluate(predecessor);
      if (semi.number < vertex.semi.number) vertex.semi = semi;
    }
    vertex.semi.bucket.push(vertex);
    vertex.ancestor = parent;
    for (const waiting of parent.bucket) {
      const best = evaluate(waiting);
      waiting.dominator = best.semi.number < waiting.semi.number ? best : parent;
    }
    parent.bucket = [];
  }
  return vertices.map((vertex) => {
    if (vertex.dominator !== vertex.semi) vertex.dominator = vertex.dominator?.dominator;
    return { item: vertex.item, dominator: vertex.dominator?.item, finished: vertex.finished };
  });
}

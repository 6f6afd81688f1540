// How long an instance counts as stopped after a button has closed a step.
import type { GraphNode } from '../../workflow/graph/graph.js';
import { oncePer } from '../../workflow/once.js';
import { downstreamOf, leadsBack } from '../earlier/way.js';
import type { Run } from '../run/run.js';
import { scopesAround } from '../scopes/around.js';
import type { Place } from '../state.js';

/** The steps that ordinarily follow the step, on to an end. A token there has gone past it, as after "Skip". */
const stepsPast = oncePer((step: GraphNode): ReadonlySet<GraphNode> => {
  const behind = downstreamOf(step.flows.filter((edge) => !leadsBack(edge)).map(({ target }) => target));
  const onward = new Set<GraphNode>();
  for (const node of [...behind].sort((a, b) => a.finished - b.finished)) {
    if (node.outgoing.some(({ target }) => target.def.type === 'end' || onward.has(target))) onward.add(node);
  }
  return onward;
});

/** A token enters the node. A stop is over once the work is taken up again, or has gone on without it. */
export function liftStops(run: Run, node: GraphNode, place: Place): void {
  const scope = scopesAround(run.live, place)[0]?.id;
  const isOver = (stop: Run['stops'][number]) =>
    stop.scope === scope && (stop.nodeId === node.id || stepsPast(run.live.nodeOf(stop)).has(node));
  if (run.stops.some(isOver)) run.stops = run.stops.filter((stop) => !isOver(stop));
}

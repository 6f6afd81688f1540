// An event goes to every catch edge and receiver that it matches, and may be kept for receivers that look back.
import { toText } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { GraphEdge, GraphNode } from '../../workflow/graph/graph.js';
import { stepsAround } from '../../workflow/graph/nesting.js';
import { LIMITS } from '../../workflow/limits.js';
import { recordAuthor } from '../commands/shared.js';
import { finishStep } from '../flow/finish-step.js';
import { closeEarly } from '../flow/finish.js';
import { sendSideBranch } from '../flow/leave.js';
import { scopeAt } from '../flow/passes.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import type { Run } from '../run/run.js';
import type { Token } from '../state.js';
import { looksBack, matches, receive, takerName } from '../steps/receiver.js';
import { catchEdgesOf, nameSideBranch } from './edges.js';

/** Who takes an event. It is settled before any of them moves. */
export interface Takers {
  readonly catches: readonly { readonly visit: string; readonly edge: GraphEdge }[];
  readonly receivers: readonly Token[];
}

export function takersOf(run: Pick<Run, 'live' | 'graph' | 'context'>, event: JsonObject): Takers {
  const { live } = run;
  const listening = live.listening
    .values()
    .flatMap((id) => live.token(id) ?? [])
    .sort((a, b) => a.seq - b.seq);
  const catches = listening.flatMap((token) => {
    const fitting = catchEdgesOf(live, token).filter(
      ({ def: { on } }) => on?.event && matches({ eventType: on.event, match: on.match }, scopeAt(run, token), event),
    );
    const edges = [...fitting.filter(({ isSide }) => isSide), ...fitting.filter(({ isExit }) => isExit).slice(0, 1)];
    return edges.map((edge) => ({ visit: token.id, edge }));
  });
  const receivers = listening.filter((token) => {
    const { def } = live.nodeOf(token);
    return (
      token.awaits === 'event' && def.type === 'receive-event' && matches(def.config ?? {}, scopeAt(run, token), event)
    );
  });
  return { catches, receivers };
}

/** Outer steps come first, so what one of them closes no longer takes the event. `sender` is a signal's token. */
export function deliver(run: Run, { catches, receivers }: Takers, event: JsonObject, sender?: MovingToken): void {
  const { out } = sender ?? {};
  for (const { visit, edge } of catches) {
    const token = run.live.token(visit);
    if (!token) continue;
    const about = { step: edge.source.name, type: toText(event['type'] ?? '') };
    const by = sender ? undefined : run.stamp.by?.name;
    run.note('caught', edge.source, fact('note.caughtEvent', { ...about, to: edge.target.name }), {
      visit: token.seq,
      edgeId: edge.id,
      event,
      by,
    });
    if (edge.isSide) {
      sendSideBranch(run, token, edge, { id: nameSideBranch(run, token, edge, sender?.id ?? run.stamp.id), out });
    } else {
      closeEarly(run, token, 'interrupted', fact('closed.byEvent', about));
      run.jobs.push({ next: 'exit', token: amend(token, { out }), edge });
    }
  }
  for (const { id } of receivers) {
    const token = run.live.tokens.get(id);
    const def = token && run.live.nodeOf(token).def;
    if (!token || def?.type !== 'receive-event') continue;
    run.unpark(token);
    if (!sender) recordAuthor(run, token);
    receive(run, out ? amend(token, { out }) : token, def.config ?? {}, event);
  }
}

const runsForItems = (node: GraphNode) => stepsAround(node).some(({ forEach }) => forEach);

/** Keeps the event if a receiver that has not had it may yet look back for it. */
export function keepEvent(run: Run, event: JsonObject, { receivers }: Takers): 'kept' | 'unwanted' | 'full' {
  const takenBy = [...new Set(receivers.map((token) => takerName(run, token)))];
  const isWanted = [...run.graph.nodes.values()].some((node) => {
    const config = node.def.type === 'receive-event' ? node.def.config : undefined;
    return (
      config &&
      config.eventType === event['type'] &&
      looksBack(config) &&
      (runsForItems(node) || !takenBy.includes(node.id))
    );
  });
  if (!isWanted) return 'unwanted';
  if (run.events.length >= LIMITS.keptEvents) return 'full';
  run.events = [...run.events, { event, at: run.stamp.at, takenBy }];
  return 'kept';
}

/** The built-in action: its inputs are an event for this instance, and those who take it move first. */
export function signal(run: Run, token: MovingToken): void {
  const event = token.inputs ?? {};
  const takers = takersOf(run, event);
  if (keepEvent(run, event, takers) === 'full') {
    const node = run.live.nodeOf(token);
    run.note('event', node, fact('note.signalNotKept', { step: node.name, limit: LIMITS.keptEvents }), { event });
  }
  deliver(run, takers, event, token);
  if (run.finished) run.journal.complete(token.seq, run.now, {});
  else finishStep(run, token, {});
}

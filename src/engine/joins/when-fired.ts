// What becomes of the tokens that a join did not wait for.
import { fact } from '../../messages/fact.js';
import type { Fact, Message } from '../../messages/message.js';
import { nearestJoins, nearestJoinsFrom, reaches } from '../../workflow/graph/joins-ahead.js';
import { withdraw } from '../flow/finish.js';
import { placeBehind } from '../flow/passes.js';
import type { Firing } from '../history.js';
import type { JoinState, Live, OpenWork } from '../run/live.js';
import type { Run } from '../run/run.js';
import { behaviourOf } from './kinds.js';
import { missBranch, pathOf } from './missing-paths.js';

/** The open inner joins on their way to the join, and the tokens on their way to it or to them. */
export function headingFor(live: Live, joinState: JoinState): OpenWork {
  const joinStates = new Set([joinState]);
  const ids = new Set<string>();
  for (const { inner, tokens } of joinStates) {
    for (const id of tokens.values()) ids.add(id);
    for (const next of inner.values()) joinStates.add(next);
  }
  joinStates.delete(joinState);
  const tokens = [live.tokens, live.containers].flatMap((parked) => [...ids].flatMap((id) => parked.get(id) ?? []));
  return { tokens, joinStates: [...joinStates] };
}

/** The work that the join would not wait for, if it fired now. */
export function leftovers(live: Live, joinState: JoinState): OpenWork {
  if (joinState.join.settings.whenFired !== 'cancel_split') return headingFor(live, joinState);
  const goesOn = (other: JoinState) =>
    other === joinState || (other.pass === joinState.pass && reaches(joinState.join.node.joinsAhead, other.join));
  const { tokens, joinStates } = live.workIn(joinState.pass);
  return { tokens, joinStates: joinStates.filter((other) => !goesOn(other)) };
}

/** Closes the join and applies its `whenFired`. */
export function settleLeftovers(run: Run, joinState: JoinState, firing: Firing | undefined): void {
  const { whenFired } = joinState.join.settings;
  const untouched = whenFired === 'ignore' || (joinState.awaited === 0 && whenFired !== 'cancel_split');
  const work = untouched ? undefined : leftovers(run.live, joinState);
  run.closeJoinState(joinState);
  if (work) cancelWork(run, work, whyWithdrawn(joinState, firing));
}

function whyWithdrawn(joinState: JoinState, firing: Firing | undefined): Fact {
  const join = { join: joinState.join.node.name };
  if (!firing) return fact('closed.joinLeft', join);
  if (firing.cause === 'timeout') return fact('closed.joinTimedOut', join);
  if (firing.cause === 'operator') return fact('closed.joinForced', join);
  return fact(behaviourOf(joinState).takesVotes ? 'closed.voteDecided' : 'closed.joinWentOn', join);
}

/** Cancels tokens and open joins. A `wait_all` that stays open and counted on one of them is told. */
export function cancelWork(run: Run, { tokens, joinStates }: OpenWork, reason: Message): void {
  const { live } = run;
  for (const joinState of joinStates) run.closeJoinState(joinState);
  for (const token of tokens) withdraw(run, token, reason);
  for (const joinState of joinStates) {
    const { record, join } = joinState;
    for (const outer of live.joinStatesFor(record, nearestJoins(join.node.joinsAhead))) {
      missBranch(
        run,
        outer,
        placeBehind(joinState, undefined, true),
        'BRANCH_CANCELLED',
        fact('join.innerCancelled', { join: outer.join.node.name, inner: join.node.name }),
      );
    }
  }
  for (const token of tokens) {
    const node = live.nodeOf(token);
    for (const joinState of live.joinStatesFor(token, nearestJoinsFrom(node))) {
      const edge = node.outgoing.find(({ joinsAhead }) => joinsAhead.includes(joinState.join));
      const cause = fact('join.branchCancelled', {
        join: joinState.join.node.name,
        step: node.name,
        path: edge && pathOf(edge),
      });
      missBranch(run, joinState, token, 'BRANCH_CANCELLED', cause);
    }
  }
}

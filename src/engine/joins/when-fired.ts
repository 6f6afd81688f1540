// What becomes of the tokens that a join did not wait for.
import { fact } from '../../messages/fact.js';
import type { Fact, Message } from '../../messages/message.js';
import { owed, owedFrom, reaches } from '../../workflow/graph/ways.js';
import { withdraw } from '../flow/finish.js';
import { belongsTo, placeBehind } from '../flow/passes.js';
import type { Firing } from '../history.js';
import type { Gate, Live } from '../run/live.js';
import type { Run } from '../run/run.js';
import type { Token } from '../state.js';
import { behaviourOf } from './kinds.js';
import { missBranch, pathOf } from './missing-paths.js';

export interface Work {
  readonly tokens: readonly Token[];
  readonly gates: readonly Gate[];
}

/** The open inner joins on their way to the join, and the tokens on their way to it or to them. */
export function headingFor(live: Live, gate: Gate): Work {
  const gates = new Set([gate]);
  const ids = new Set<string>();
  for (const { inner, tokens } of gates) {
    for (const id of tokens) ids.add(id);
    for (const next of inner) gates.add(next);
  }
  gates.delete(gate);
  return { tokens: [...ids].flatMap((id) => live.tokens.get(id) ?? []), gates: [...gates] };
}

/** The work that the join would not wait for, if it fired now. */
export function leftovers(live: Live, gate: Gate): Work {
  if (gate.join.settings.whenFired !== 'cancel_split') return headingFor(live, gate);
  const goesOn = (other: Gate) =>
    other === gate || (other.pass === gate.pass && reaches(gate.join.node.ways, other.join));
  return {
    tokens: [...live.tokens.values()].filter((token) => belongsTo(live, token, gate.pass)),
    gates: [...live.gates.values()].filter((other) => belongsTo(live, other.record, gate.pass) && !goesOn(other)),
  };
}

/** Closes the join and applies its `whenFired`. */
export function settleLeftovers(run: Run, gate: Gate, firing: Firing | undefined): void {
  const { whenFired } = gate.join.settings;
  const untouched = whenFired === 'ignore' || (gate.awaited === 0 && whenFired !== 'cancel_split');
  const work = untouched ? undefined : leftovers(run.live, gate);
  run.closeGate(gate);
  if (work) cancelWork(run, work, whyWithdrawn(gate, firing));
}

function whyWithdrawn(gate: Gate, firing: Firing | undefined): Fact {
  const join = { join: gate.join.node.name };
  if (!firing) return fact('closed.joinLeft', join);
  if (firing.cause === 'timeout') return fact('closed.joinTimedOut', join);
  if (firing.cause === 'operator') return fact('closed.joinForced', join);
  return fact(behaviourOf(gate).takesVotes ? 'closed.voteDecided' : 'closed.joinWentOn', join);
}

/** Cancels tokens and open joins. A `wait_all` that stays open and counted on one of them is told. */
export function cancelWork(run: Run, { tokens, gates }: Work, reason: Message): void {
  const { live } = run;
  for (const gate of gates) run.closeGate(gate);
  for (const token of tokens) withdraw(run, token, reason);
  for (const gate of gates) {
    const { record, join } = gate;
    for (const outer of live.gatesFor(record, owed(join.node.ways))) {
      missBranch(
        run,
        outer,
        placeBehind(gate, undefined, true),
        'BRANCH_CANCELLED',
        fact('join.innerCancelled', { join: outer.join.node.name, inner: join.node.name }),
      );
    }
  }
  for (const token of tokens) {
    const node = live.nodeOf(token);
    for (const gate of live.gatesFor(token, owedFrom(node))) {
      const edge = node.outgoing.find(({ ways }) => ways.includes(gate.join));
      const cause = fact('join.branchCancelled', {
        join: gate.join.node.name,
        step: node.name,
        path: edge && pathOf(edge),
      });
      missBranch(run, gate, token, 'BRANCH_CANCELLED', cause);
    }
  }
}

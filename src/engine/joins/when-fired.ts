// What becomes of the tokens that a join did not wait for.
import { quoted } from '../../workflow/graph/graph.js';
import { owed, owedFrom, reaches } from '../../workflow/graph/ways.js';
import { withdraw } from '../flow/finish.js';
import { belongsTo, placeBehind } from '../flow/passes.js';
import type { Firing } from '../history.js';
import type { Gate, Live } from '../run/live.js';
import type { Run } from '../run/run.js';
import type { Token } from '../state.js';
import { missBranch, named } from './missing-paths.js';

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

function whyWithdrawn({ join }: Gate, firing: Firing | undefined): string {
  const name = quoted(join.node);
  if (!firing) return `${name} was left after an error.`;
  if (firing.cause === 'timeout') return `The deadline of ${name} passed.`;
  if (firing.cause === 'operator') return `An operator went on from ${name} without it.`;
  return join.kind === 'quorum' ? `The vote at ${name} was decided without it.` : `${name} went on without it.`;
}

/** Cancels tokens and open joins. A `wait_all` that stays open and counted on one of them is told. */
export function cancelWork(run: Run, { tokens, gates }: Work, reason: string): void {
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
        `the join ${quoted(join.node)} on its way was cancelled`,
      );
    }
  }
  for (const token of tokens) {
    const node = live.nodeOf(token);
    for (const gate of live.gatesFor(token, owedFrom(node))) {
      const edge = node.outgoing.find(({ ways }) => ways.includes(gate.join));
      const before = edge ? ` before it took ${named(edge)}` : '';
      missBranch(run, gate, token, 'BRANCH_CANCELLED', `the branch at ${quoted(node)} was cancelled${before}`);
    }
  }
}

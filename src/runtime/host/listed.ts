// On a team's instance, the roster says who is at the device, and what they may do.
import type { Command } from '../../engine/command.js';
import type { State } from '../../engine/state.js';
import { fact } from '../../messages/fact.js';
import { findListed, personFor, rosterFor, whyNotPermitted } from '../../snapshot/roster.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { copyJson } from '../../workflow/json.js';
import { HostError } from '../store/failure.js';
import type { Transaction } from '../store/transaction.js';

/** The team whose instance one of this version would be. */
export function teamFor({ device: { roster } }: Transaction, { workflow, hash }: Graph): string | undefined {
  const shared = roster?.workflows.find(({ id }) => id === workflow.id);
  if (shared && !shared.versions.includes(hash)) throw new HostError('NOT_ALLOWED', fact('team.otherVersion'));
  return shared && roster?.team;
}

/** Gives the command under its author's listed name and groups, or refuses what home would set aside. */
export function underRoster<C extends Command>(
  tx: Transaction,
  team: string | undefined,
  command: C,
  state?: State,
): C {
  const roster = rosterFor(tx.device, { team });
  if (!roster) return command;
  const why = whyNotPermitted(roster, command, state);
  if (why) throw new HostError('NOT_ALLOWED', why);
  const person = personFor(roster, command);
  if (!person) return command;
  const { id, name, groups, formerNames } = person;
  const isShared = (findListed(roster, command.device)?.people.length ?? 0) > 1;
  return {
    ...command,
    by: copyJson({ id, name, groups, formerNames, ...(isShared && { sharedDevice: true as const }) }),
  };
}

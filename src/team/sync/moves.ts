// An operator's move to another version, given on a copy. The merge cannot apply one, since it needs that version.
import type { CommandOf, Stamp } from '../../engine/command.js';
import { settlePending } from '../../snapshot/home.js';
import { appendCommand } from '../../snapshot/log.js';
import { migrateRecord } from '../../snapshot/migrate.js';
import type { Device, InstanceRecord, Pending } from '../../snapshot/record.js';
import { ruleOnSigner, whyNotPermitted } from '../../snapshot/roster.js';
import type { Graph } from '../../workflow/graph/graph.js';
import type { Post } from './post.js';
import { findGraph, isShared } from './workflows.js';

export interface Move {
  readonly held: Pending & { readonly command: CommandOf<'migrate'> & Stamp };
  readonly next: Graph;
}

/** Takes out the moves that the roster allows. Any other goes through the merge, which refuses it with the cause. */
export async function separateMoves(
  post: Post,
  all: readonly Pending[],
): Promise<{ pending: Pending[]; moves: Move[] }> {
  const { member } = post;
  const { roster } = member.database;
  const pending: Pending[] = [];
  const moves: Move[] = [];
  for (const held of all) {
    const { command } = held;
    const isAllowed = () =>
      roster && ruleOnSigner(roster, held).admit === 'yes' && !whyNotPermitted(roster, command, undefined);
    if (command.type !== 'migrate' || !isAllowed() || !isShared(member, command.to)) {
      pending.push(held);
      continue;
    }
    const next = await findGraph(post, command.to, command.device);
    if (next) moves.push({ held: { ...held, command }, next });
  }
  return { pending, moves };
}

/** Gives a move its verdict at home, unless it has one. */
export function judgeMove(graph: Graph, before: InstanceRecord, { held, next }: Move, device: Device): InstanceRecord {
  const { command, proof } = held;
  if (before.log.some((entry) => entry.command.id === command.id)) return before;
  const record = settlePending(graph, before, device);
  const at = device.now;
  const moved = migrateRecord(graph, next, record, command, device, { proof, receipt: { at } });
  if ('record' in moved) return settlePending(next, moved.record, device);
  const { code, message } = moved.refusal;
  const { custody, entry } = appendCommand(record.custody, command, {
    proof,
    receipt: { at, setAside: { code, message } },
  });
  return { ...record, custody: { ...custody, notices: [...custody.notices, command.id] }, log: [...record.log, entry] };
}

// Turns the letters about one instance into records that are fit for the merge. All that needs the network or Web
// Crypto is done here, before any transaction.
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { checkHeld } from '../../runtime/signing/commands.js';
import { checkHead } from '../../runtime/signing/records.js';
import { FileError } from '../../snapshot/file-error.js';
import { type Parcel, unpackInstance } from '../../snapshot/pack.js';
import { withOwnKey } from '../../snapshot/proof.js';
import type { InstanceRecord, Pending } from '../../snapshot/record.js';
import type { PackedInstance } from '../../snapshot/schema/instance.js';
import type { LetterOf } from './letters.js';
import type { Move } from './moves.js';
import type { Post } from './post.js';
import { type Assembled, assemble } from './stretches.js';
import { findGraph, isShared } from './workflows.js';

/** A whole instance from another device, with every signature checked. */
export interface ArrivedLog extends Parcel {
  readonly from: string;
  readonly timeZone: string | undefined;
}

export interface Arrival {
  readonly id: string;
  readonly logs: readonly ArrivedLog[];
  readonly pending: readonly Pending[];
  readonly moves: readonly Move[];
  readonly passed: ReadonlyMap<string, number>;
  /** A sender has had no answer, so it may have missed one. */
  readonly again: boolean;
}

/** Also gives the senders whose stretches do not fit to anything that is here. */
export async function readLogs(
  post: Post,
  local: InstanceRecord | undefined,
  letters: readonly LetterOf<'log'>[],
): Promise<{ logs: ArrivedLog[]; gaps: string[] }> {
  const logs: ArrivedLog[] = [];
  const gaps: string[] = [];
  for (const from of new Set(letters.map((letter) => letter.from))) {
    const found = assemble(
      local,
      letters.flatMap((letter) => (letter.from === from ? [letter.body] : [])),
    );
    if (found.loose.length > 0) gaps.push(from);
    for (const assembled of found.logs) {
      try {
        logs.push(...(await check(post, from, assembled, local)));
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        await post.member.refuse(causeOf(error), from);
        if (assembled.last.from > 0) gaps.push(from);
      }
    }
  }
  return { logs, gaps };
}

async function check(
  post: Post,
  from: string,
  { log, history, last }: Assembled,
  local: InstanceRecord | undefined,
): Promise<ArrivedLog[]> {
  const { member } = post;
  const { instance, state, headProof, news, received, timeZone } = last;
  const hashes = [state.workflowHash, ...(state.versions ?? []).map(({ hash }) => hash)];
  if (!hashes.every((hash) => isShared(member, hash))) throw new FileError('DOES_NOT_FIT', fact('team.notShared'));
  const found = await Promise.all(hashes.map((hash) => findGraph(post, hash, from)));
  if (found.includes(undefined)) return [];
  const graphs = new Map(found.flatMap((graph) => (graph ? [[graph.hash, graph] as const] : [])));
  const packed: object = {
    state,
    history,
    log: withOwnKey(log, member.identity.signing),
    pending: [],
    headProof,
    news,
    received,
  };
  const parcel = unpackInstance(packed as PackedInstance, graphs);
  const { record } = parcel;
  if (state.id !== instance || record.custody.team !== member.team)
    throw new FileError('DOES_NOT_FIT', fact('team.otherTeam'));
  // The entries that were taken from the store are checked already, and this device's own there are unsigned.
  const fromOutside = log.filter((entry) => entry !== local?.log[entry.n]);
  await Promise.all([checkHeld(instance, fromOutside), checkHead(record)]);
  return [{ ...parcel, from, timeZone }];
}

/** The letters whose commands are all as their authors signed them. */
export async function intactAmong(
  { member }: Post,
  letters: readonly LetterOf<'pending'>[],
): Promise<LetterOf<'pending'>[]> {
  const checked = await Promise.all(
    letters.map((letter) =>
      checkHeld(letter.body.instance, letter.body.pending).then(
        () => [letter],
        (error: unknown) => member.refuse(causeOf(error), letter.from).then(() => []),
      ),
    ),
  );
  return checked.flat();
}

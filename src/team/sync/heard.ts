// When each device last spoke, and how far its commands were numbered. A removal notes that number.
import type { Transaction } from '../../runtime/store/transaction.js';
import type { Member } from '../member.js';
import { getRow, type Heard, putRow } from '../rows.js';
import type { Letter } from './letters.js';

/** A device is believed about its own commands, and the office about everyone's. */
export function heardIn({ roster }: Member, letters: readonly Letter[]): [string, Heard][] {
  return letters.flatMap(({ from, at, body }): [string, Heard][] => {
    const held = body.kind === 'log' ? body.entries : body.kind === 'pending' ? body.pending : [];
    const commands = held.flatMap(({ command: { device = '', at: givenAt }, proof }): [string, Heard][] =>
      device === from || roster.office === from
        ? [[device, { at: Math.min(at, givenAt), sequence: proof?.seq ?? 0 }]]
        : [],
    );
    return [[from, { at, sequence: 0 }], ...commands];
  });
}

export async function noteHeard(tx: Transaction, news: readonly (readonly [string, Heard])[]): Promise<void> {
  if (news.length === 0) return;
  const heard = new Map(await getRow(tx, 'heard'));
  for (const [device, { at, sequence }] of news) {
    const before = heard.get(device);
    heard.set(device, { at: Math.max(at, before?.at ?? 0), sequence: Math.max(sequence, before?.sequence ?? 0) });
  }
  putRow(tx, 'heard', heard);
}

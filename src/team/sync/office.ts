// Each start of the office has a run, which its letters name. If two copies of it run, the earlier one stops.
import { findStored, inBatches } from '../../runtime/exchange/stored.js';
import { signHead } from '../../runtime/signing/records.js';
import { unlessDamaged } from '../../runtime/store/failure.js';
import { markOwed } from '../../runtime/store/owed.js';
import { writeRecord } from '../../runtime/store/records.js';
import type { Member } from '../member.js';
import { changeNotes, getRow, type OfficeRun, putRow } from '../rows.js';
import { teamHeads } from './lists.js';

export function isLater(a: OfficeRun, b: OfficeRun): boolean {
  return a.at === b.at ? a.id > b.id : a.at > b.at;
}

/** `latest` is the latest start that the server told of. This one comes after it, whatever the clock says. */
export function beginRun(member: Member, latest: OfficeRun | undefined): Promise<OfficeRun> {
  return member.write(async (tx) => {
    const before = await getRow(tx, 'run');
    const run = { id: tx.newId(), at: Math.max(tx.device.now, (before?.at ?? 0) + 1, (latest?.at ?? 0) + 1) };
    putRow(tx, 'run', run);
    return run;
  });
}

/** Makes a copy of every instance that is at home here. What the server has yet to hear of is offered to the other run. */
export async function standDown(member: Member): Promise<void> {
  const homes = (await teamHeads(member)).filter(({ custody }) => custody.role === 'home');
  for (const [batch] of inBatches(homes)) {
    const stored = await member.database.read((tx) =>
      Promise.all(batch.map(({ id }) => unlessDamaged(findStored(tx, id)))),
    );
    const signed = await Promise.all(
      stored
        .flatMap((each) => each ?? [])
        .map(async (each) => ({ ...each, headProof: await signHead(member.signer, each.record) })),
    );
    const wentOn = await member.write(async (tx) => {
      const heads = await tx.tables.heads.getMany(signed.map(({ record }) => record.state.id));
      if (signed.some(({ record }, at) => heads[at]?.custody.head !== record.custody.head)) return true;
      for (const { graph, record, headProof } of signed) {
        const { id } = record.state;
        await writeRecord(tx, graph, { ...record, custody: { ...record.custody, role: 'copy', headProof, news: 0 } });
        if ((await getRow(tx, 'instance', id))?.posted?.head === record.custody.head) continue;
        await changeNotes(tx, id, { offers: true, posted: undefined });
        await markOwed(tx, id);
      }
      return false;
    });
    if (wentOn) return standDown(member);
  }
}

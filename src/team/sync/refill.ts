// After the server has lost documents, the office posts all that it has. If it was itself restored, or is the later of
// two, it may lack a finished instance. Its list names only running ones, so each device looks for its own.
import { inBatches } from '../../runtime/exchange/stored.js';
import { markOwed } from '../../runtime/store/owed.js';
import type { Member } from '../member.js';
import { changeNotes, deleteRow, getRow } from '../rows.js';
import { type LetterOf, logPrefix } from './letters.js';
import { teamHeads } from './lists.js';

/** Offers the finished copies of which the server has nothing, at the first list since the loss. That follows the refill. */
export async function offerUnposted(member: Member, list: LetterOf<'list'>): Promise<void> {
  const lostAt = await member.database.read((tx) => getRow(tx, 'lostAt'));
  if (lostAt === undefined || list.at < lostAt || list.from !== member.roster.office) return;
  const finished = (await teamHeads(member)).filter(({ custody, isRunning }) => custody.role === 'copy' && !isRunning);
  for (const [batch] of inBatches(finished)) {
    const there = await member.mailbox.ids(batch.map(({ id }) => logPrefix(member, id)));
    const lacking = batch.filter(({ id }) => {
      const prefix = logPrefix(member, id);
      return !there.some((each) => each.startsWith(prefix));
    });
    if (lacking.length === 0) continue;
    await member.write((tx) =>
      Promise.all(lacking.flatMap(({ id }) => [changeNotes(tx, id, { offers: true }), markOwed(tx, id)])),
    );
  }
  await member.write(async (tx) => deleteRow(tx, 'lostAt'));
}

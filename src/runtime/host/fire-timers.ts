import { fact } from '../../messages/fact.js';
import type { Database } from '../store/database.js';
import { toFailure, unexpected } from '../store/failure.js';
import { findInstance } from '../store/heads.js';
import type { Transaction } from '../store/transaction.js';
import { catchUp } from './commands.js';

/** How long an instance whose timers cannot fire is left alone. */
const FAULT_PAUSE = 5 * 60_000;

/** Fires the due timers of these instances. */
export async function fireTimers(database: Database, ids: readonly string[]): Promise<void> {
  try {
    // One commit serves them all, and has the screens load again only once.
    await database.write((tx) => Promise.all(ids.map((id) => fire(tx, id))));
  } catch {
    for (const id of ids) await fireAlone(database, id);
  }
}

async function fireAlone(database: Database, id: string): Promise<void> {
  try {
    await database.write((tx) => fire(tx, id));
  } catch (error) {
    // One broken instance must not stop the others: it says why on its page, and steps out of the queue.
    await database.write(async (tx) => {
      const head = await tx.tables.heads.get(id);
      if (!head) return;
      const fault = toFailure(error).message;
      tx.send(tx.tables.heads.put({ ...head, fault, due: tx.device.now + FAULT_PAUSE, revision: tx.newId() }));
      tx.touch('instances');
    });
  }
}

async function fire(tx: Transaction, id: string): Promise<void> {
  const instance = await findInstance(tx, id);
  const due = instance && (await catchUp(tx, instance)).head.due;
  if (due !== undefined && due === instance?.head.due && due <= tx.device.now) {
    throw unexpected(fact('runtime.timerStuck'));
  }
}

// Version 2 counts stopped instances and late presses, and the running instances of each version of a workflow.
import { runningCount, workflowCounter } from '../counters.js';
import type { Transaction } from '../transaction.js';

export function upgradeHeads(tx: Transaction): Promise<void> {
  return tx.tables.heads.each((head) => {
    const { status, workflowId, workflowHash } = head.summary;
    if (status === 'waiting') tx.counters.add(workflowCounter(workflowId), runningCount(workflowHash), 1);
    const attention = { ...head.summary.attention, stopped: 0, latePresses: 0 };
    tx.send(tx.tables.heads.put({ ...head, summary: { ...head.summary, attention } }));
  });
}

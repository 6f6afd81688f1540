// Whose task it is. Tasks that are for the very same people share a shelf, and each shelf has a stored count, so a
// person's list and its length come from choosing among shelves and never from reading tasks.
import { foldName, isAuthor } from '../../engine/audience.js';
import type { Actor } from '../../engine/command.js';
import type { Barred, TaskSummary } from '../../protocol/tasks.js';
import { startingWith } from './ranges.js';
import type { CounterRow } from './schema.js';
import type { Transaction } from './transaction.js';

const ASSIGNED = 'assigned:';
const OFFERED = 'offered:';
/** Followed by the shelf that the task would stand on if it barred nobody, or null for anyone's, and whom it bars. */
const BARRING = 'barring:';

type Holding = Pick<TaskSummary, 'assignee' | 'audience' | 'barred'>;

export function isBarred(barred: Barred | undefined, actor: Actor): boolean {
  return barred?.names.some((name) => isAuthor(actor, name, barred.profiles)) ?? false;
}

function audienceShelf({ assignee, audience }: Holding): string | undefined {
  if (assignee !== undefined) return ASSIGNED + foldName(assignee);
  if (!audience) return undefined;
  return OFFERED + JSON.stringify([foldName(audience.person ?? ''), ...(audience.groups ?? []).map(foldName).sort()]);
}

/** A task has at most one, so it is never twice in a person's list. One that anyone may answer has none. */
export function personalShelf(task: Holding): string | undefined {
  const shelf = audienceShelf(task);
  return task.barred ? BARRING + JSON.stringify([shelf ?? null, task.barred]) : shelf;
}

/** A person's own shelves, under their present and former names. Each counts its tasks by workflow id. */
export async function shelvesFor(tx: Transaction, actor: Actor | undefined): Promise<CounterRow[]> {
  if (!actor) return [];
  const { counters } = tx.tables;
  const names = new Set([actor.name, ...(actor.formerNames ?? [])].map(foldName).filter(Boolean));
  const groups = new Set(actor.groups?.map(foldName));

  const isOwn = (key: string): boolean => {
    if (key.startsWith(ASSIGNED)) return names.has(key.slice(ASSIGNED.length));
    if (key.startsWith(OFFERED)) {
      const [person = '', ...others] = JSON.parse(key.slice(OFFERED.length)) as string[];
      return names.has(person) || others.some((group) => groups.has(group));
    }
    const [shelf, barred] = JSON.parse(key.slice(BARRING.length)) as [string | null, Barred];
    return (shelf === null || isOwn(shelf)) && !isBarred(barred, actor);
  };

  const rows = await Promise.all([
    counters.getMany([...names].map((name) => ASSIGNED + name)),
    counters.rows(startingWith(OFFERED)),
    counters.rows(startingWith(BARRING)),
  ]);
  return rows.flat().filter((row): row is CounterRow => row !== undefined && isOwn(row.key));
}

// A log travels in stretches, each of which goes on from the one before. So its size does not grow with the history.
import { receivedIds } from '../../snapshot/delivery.js';
import type { InstanceRecord, LogEntry } from '../../snapshot/record.js';
import type { Posted } from '../rows.js';
import type { BodyOf } from './letters.js';

type Stretch = BodyOf<'log'>;
type Past = Pick<InstanceRecord, 'log' | 'history'>;

/** A whole log and history, with the stretch that ends them. */
export interface Assembled extends Past {
  readonly last: Stretch;
}

export function postedOf(record: InstanceRecord): Posted {
  const { custody, state } = record;
  const open = [...state.activeBranches, ...(state.containers ?? [])].map(({ seq }) => seq);
  return { length: custody.length, head: custody.head, entries: state.entries, open, received: receivedIds(record) };
}

/** What has happened since `posted`, or everything if the log does not go on from there. */
export function stretchSince({ log, history }: Past, posted: Posted | undefined) {
  const entries = log.slice(posted?.length);
  // A move to another version may rename steps anywhere in the history.
  const goesOn =
    posted &&
    log[posted.length - 1]?.hash === posted.head &&
    !entries.some(({ command }) => command.type === 'migrate');
  if (!goesOn) return { from: 0, previous: '', entries: log, history };
  const changed = [...posted.open.flatMap((seq) => history[seq] ?? []), ...history.slice(posted.entries)];
  return { from: posted.length, previous: posted.head, entries, history: changed };
}

const endOf = ({ from, entries }: Stretch) => from + entries.length;
const headOf = ({ previous, entries }: Stretch) => entries.at(-1)?.hash ?? previous;

/** Whether the log has all that the stretch leads up to. */
function covers(log: readonly LogEntry[], stretch: Stretch): boolean {
  return log[endOf(stretch) - 1]?.hash === headOf(stretch);
}

function leadsInto({ log }: Past, { from, previous, entries }: Stretch): boolean {
  const head = log.length === from ? previous : entries[log.length - 1 - from]?.hash;
  return head !== undefined && log.at(-1)?.hash === head;
}

function extend(base: Past, last: Stretch): Assembled {
  const history = [...base.history];
  // An entry that would leave a hole is left out, and the check of the whole then fails.
  for (const entry of last.history) if (entry.seq <= history.length) history[entry.seq] = entry;
  return { log: [...base.log.slice(0, last.from), ...last.entries], history, last };
}

/**
 * Joins one sender's stretches, in whatever order they came, to each other and to what is `known`. Gives the logs that
 * no other goes on from, and the stretches that nothing leads up to.
 */
export function assemble(
  known: Past | undefined,
  stretches: readonly Stretch[],
): { logs: Assembled[]; loose: Stretch[] } {
  let logs: Assembled[] = [];
  const loose: Stretch[] = [];
  // Two starts of an office may each go on from the same entry, so the log up to there is kept for the second.
  const starts = new Map<string, number>();
  for (const { previous } of stretches) starts.set(previous, (starts.get(previous) ?? 0) + 1);
  const forks = new Map<string, Past>();
  for (const stretch of stretches.toSorted((a, b) => endOf(a) - endOf(b) || (a.news ?? 0) - (b.news ?? 0))) {
    const found = [...logs, ...(known ? [known] : [])].find((each) => leadsInto(each, stretch));
    const base = stretch.from === 0 ? { log: [], history: [] } : (found ?? forks.get(stretch.previous));
    if (!base) {
      loose.push(stretch);
      continue;
    }
    const extended = extend(base, stretch);
    if ((starts.get(headOf(stretch)) ?? 0) > 1) forks.set(headOf(stretch), extended);
    logs = [...logs.filter(({ last }) => !covers(extended.log, last)), extended];
  }
  const isBehind = (stretch: Stretch) =>
    known !== undefined && covers(known.log, stretch) && endOf(stretch) < known.log.length;
  return {
    logs: logs.filter(({ last }) => !isBehind(last)),
    loose: loose.filter((stretch) => !isBehind(stretch) && !logs.some(({ log }) => covers(log, stretch))),
  };
}

// Where each of an instance's links stands, by what this device knows: its own hand-overs, and the replies it has taken.
import { addresseeOf } from '../../engine/commands/link.js';
import { isVisit, type Visit } from '../../engine/history.js';
import { Live } from '../../engine/run/live.js';
import type { Task } from '../../engine/state.js';
import { deadlineAt } from '../../engine/time/deadlines.js';
import type { LinkOverview, LinkRow, LinkStanding } from '../../protocol/links.js';
import { viewOf } from '../../snapshot/copy.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import { findStored } from '../exchange/stored.js';
import { listWork } from '../exchange/work.js';
import type { Transaction } from '../store/transaction.js';
import { Reading } from '../wording/reading.js';
import { linkCommandsIn, readIssued, visitsWithPendingLinks } from './issued.js';

const HOUR = 3_600_000;
const LONGEST_SILENCE = 48 * HOUR;

/** What an answer to a link depends on. If it changes, the link must be sent again. */
export function termsOf(seen: string, deadline: number | undefined): string {
  return `${seen} ${deadline ?? ''}`;
}

/** Half way from the last sending to when the task is due, but after an hour at the least and two days at the most. */
function remindAt(sentAt: number, { due = Infinity, reminded = -Infinity }: Task, deadline = Infinity): number {
  const halfWay = (Math.min(due > sentAt ? due : Infinity, deadline) - sentAt) / 2;
  const afterSilence = sentAt + Math.max(HOUR, Math.min(halfWay, LONGEST_SILENCE));
  return reminded > sentAt ? Math.min(reminded, afterSilence) : afterSilence;
}

function standingOfClosed({ link, outcome }: Visit): LinkStanding {
  if (outcome) return 'closed';
  return link ? 'replied' : 'answered';
}

export async function listLinks(
  tx: Transaction,
  instanceId: string,
  languages?: Wanted,
): Promise<LinkOverview | undefined> {
  const [stored, issued] = await Promise.all([findStored(tx, instanceId), readIssued(tx, instanceId)]);
  if (!stored) return undefined;
  const { graph, record } = stored;
  const view = viewOf(graph, record, tx.device);
  const reading = Reading.of(graph.workflow, languages);
  const live = new Live(graph, view.state);
  const own = new Map(issued.map((link) => [link.signing.publicKey, link]));
  const lastIssued = new Map(linkCommandsIn(record).map((command) => [command.visit, command]));
  const awaitHome = visitsWithPendingLinks(record.pending);
  const uncounted = new Map(
    listWork(record, view).flatMap(({ byLink, visit, reason }) => (byLink && reason ? [[visit, reason.message]] : [])),
  );

  function rowOf(entry: Visit): LinkRow[] {
    const { id: visit, seq, by } = entry;
    const token = live.tokens.get(visit);
    const last = lastIssued.get(visit);
    const common = {
      visit,
      nodeId: entry.nodeId,
      title: reading?.title(entry) ?? entry.title ?? entry.nodeName,
      uncounted: uncounted.get(visit),
    };
    if (!token?.task) {
      if (!last) return [];
      const unconfirmed = view.unconfirmed.has(seq);
      const addressee = entry.link?.to ?? last.to;
      return [
        {
          ...common,
          standing: standingOfClosed(entry),
          addressee,
          by,
          unconfirmed,
          isForAnyone: false,
          outdated: false,
        },
      ];
    }
    const { task } = token;
    const person = task.assignee ?? task.audience?.person;
    const out = task.links?.findLast(({ key }) => own.has(key)) ?? task.links?.at(-1);
    const link = out && own.get(out.key);
    const sent = link?.sent;
    const deadline = deadlineAt(live, token);
    const terms = termsOf(task.seen, deadline);
    const withoutOwn = out ? 'elsewhere' : last && !awaitHome.has(visit) ? 'revoked' : 'none';
    const notConfirmed = view.unconfirmed.has(seq) ? 'unconfirmed' : awaitHome.has(visit) ? 'awaits-home' : undefined;
    return [
      {
        ...common,
        standing: link ? 'out' : withoutOwn,
        addressee: addresseeOf(task, out ?? { to: person }),
        isForAnyone: person === undefined,
        key: out?.key,
        sent: sent && { way: sent.way, at: sent.at },
        terms,
        outdated: sent !== undefined && sent.terms !== terms,
        remindAt: sent && task.held === undefined ? remindAt(sent.at, task, deadline) : undefined,
        deadline,
        obstacle: task.held === undefined ? notConfirmed : 'deadline-passed',
        unconfirmed: false,
      },
    ];
  }

  return { rows: view.history.filter(isVisit).flatMap(rowOf) };
}

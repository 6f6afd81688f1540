// Answers that were given, and that the workflow did not take or has yet to take.
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import { t } from '../../messages/t.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { Work } from '../../protocol/work.js';
import { JOIN_KINDS } from '../../workflow/join-kinds.js';
import type { AppContext } from '../context.js';
import type { InstanceView } from './view.js';

/** What other devices gave that is set aside or pending. On a copy, most pending answers are in the history too. */
export async function readUnsettled(app: AppContext, { id, betweenDevices }: InstanceDetail): Promise<Work[]> {
  const status = betweenDevices ? await app.engine.getExchangeStatus(id) : undefined;
  return status ? [...status.setAside, ...status.pending] : [];
}

export class Uncounted {
  /** Work that the history does not show, by the id of the visit that it was for. */
  readonly #byVisit = new Map<string | undefined, Work[]>();
  /** The `seq` of each answer whose branch came to a vote after the vote was decided. */
  readonly #late = new Set<number>();
  /** Work for steps that never opened here, or for no step. */
  readonly elsewhere: readonly Work[];

  constructor(view: InstanceView, history: readonly HistoryEntry[], unsettled: readonly Work[]) {
    const visits = history.filter(isVisit);
    const taken = new Set(history.map(({ commandId }) => commandId));
    const opened = new Set<string | undefined>(visits.map(({ id }) => id));
    const missing = unsettled.filter(({ id }) => !taken.has(id));
    this.elsewhere = missing.filter(({ visit }) => !opened.has(visit));
    for (const [visit, works] of Map.groupBy(missing, (work) => work.visit)) this.#byVisit.set(visit, works);

    const bySeq = new Map<number | undefined, Visit>(visits.map((visit) => [visit.seq, visit]));
    for (const entry of history) {
      if (entry.note !== 'dropped') continue;
      const node = view.under(entry).nodes.get(entry.about ?? '');
      const last = bySeq.get(entry.visit);
      const join = last?.item && node?.forEach ? node.forEach.join : node?.join;
      if (!join || !JOIN_KINDS[join.kind].takesVotes) continue;
      for (let at = last; at && at.branchId === last?.branchId; at = bySeq.get(at.from?.[0])) {
        if (at.output && view.under(at).nodes.get(at.nodeId)?.type === 'human-task') this.#late.add(at.seq);
      }
    }
  }

  at({ id }: Visit): readonly Work[] {
    return this.#byVisit.get(id) ?? [];
  }

  /** Whether the visit was answered, with a ballot that its vote no longer took. */
  cameLate({ seq }: Visit): boolean {
    return this.#late.has(seq);
  }
}

export const castNotCounted = () => t('Cast, not counted');

export function standingOf(view: InstanceView, { kind, standing, reason, nodeId = '' }: Work): string {
  if (standing === 'pending' && !reason) return t('Not counted yet');
  if (kind !== 'answer') return t('Set aside');
  return view.having(nodeId).isBallot(nodeId) ? castNotCounted() : t('Answered, not counted');
}

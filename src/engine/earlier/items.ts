// How the visits on a task's way stand to the item that the task is for.
import { sameJson } from '../../workflow/json.js';
import { type HistoryEntry, isVisit, type Visit } from '../history.js';

/**
 * - `own`: in no item, or in the task's own items, be it in this round or an earlier one.
 * - `rival`: in another item of a list that the task lies in. It is never shown.
 * - A number: in an item of another for-each step. It is that item's history entry.
 */
export type Standing = 'own' | 'rival' | number;

/** `history` may have gaps. A visit whose item is not in it counts as a rival's. */
export function standingsTo(task: Visit, history: readonly HistoryEntry[]): (visit: Visit) => Standing {
  const visits = new Map(history.filter(isVisit).map((visit) => [visit.seq, visit]));
  const isItem = (visit: Visit) => visit.item?.value !== undefined;
  function itemsAround(visit: Visit): Visit[] {
    const items: Visit[] = [];
    for (let at: Visit | undefined = visit; at; at = visits.get(at.within ?? -1)) if (isItem(at)) items.push(at);
    return items;
  }

  // A list may have changed between rounds, so an item is known by its value. Of equal ones, the position decides.
  const own = new Map(itemsAround(task).map(({ nodeId, item }) => [nodeId, item]));
  const sameItemIn = new Map<number | undefined, Visit>();
  for (const visit of visits.values()) {
    const wanted = isItem(visit) ? own.get(visit.nodeId) : undefined;
    if (!wanted || !sameJson(wanted.value, visit.item?.value)) continue;
    if (!sameItemIn.has(visit.within) || wanted.index === visit.item?.index) sameItemIn.set(visit.within, visit);
  }

  return (visit) => {
    if (!visit.item) return 'own';
    const items = itemsAround(visit);
    const isRival = (item: Visit) => own.has(item.nodeId) && sameItemIn.get(item.within) !== item;
    const [innermost] = items;
    if (!innermost || items.some(isRival)) return 'rival';
    return own.has(innermost.nodeId) ? 'own' : innermost.seq;
  };
}

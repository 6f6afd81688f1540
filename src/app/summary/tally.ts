// Adds up instances as they are read, in memory that grows only with their ids.
import type { Status } from '../../engine/state.js';
import type { FormResult, InstanceResults } from '../../protocol/reports.js';
import { type Dates, localDate } from './periods.js';

export interface Scores {
  count: number;
  sum: number;
  lowest: number;
}

/** One item of a checklist, with a version of the workflow that has its label. */
export interface ItemCount extends Pick<FormResult, 'workflowHash' | 'nodeId'> {
  readonly checklist: string;
  readonly item: string;
  failed: number;
  /** Passed or failed: N/A is no check. */
  checked: number;
}

export interface Ending {
  readonly status: Status;
  /** The end's name, for completed instances. */
  readonly name: string | undefined;
  readonly good: boolean | undefined;
  count: number;
}

function entry<K, V>(map: Map<K, V>, key: K, make: () => V): V {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

export class Tally {
  /** An instance that changes its place in the list meanwhile can come up twice. */
  readonly instances = new Set<string>();
  readonly endings = new Map<string, Ending>();
  /** By unit, since percentages and points cannot be averaged together, and then by period. */
  readonly scores = new Map<string, Map<Dates, Scores>>();
  readonly items = new Map<string, ItemCount>();
  damaged = 0;

  constructor(private readonly periods: readonly Dates[]) {}

  add({ id, status, good, steps, createdAt, forms }: InstanceResults): void {
    const date = localDate(createdAt);
    const period = this.periods.find(({ to }) => date <= to);
    if (!period || this.instances.has(id)) return;
    this.instances.add(id);
    const name = status === 'completed' ? steps.at(-1) : undefined;
    entry(this.endings, JSON.stringify([status, name, good]), () => ({ status, name, good, count: 0 })).count++;
    if (status === 'cancelled') return;
    if (!forms) this.damaged++;
    for (const form of forms ?? []) {
      this.#addScore(period, form);
      this.#addItems(form);
    }
  }

  #addScore(period: Dates, { score, unit }: FormResult): void {
    if (score === null) return;
    const periods = entry(this.scores, unit, () => new Map<Dates, Scores>());
    const scores = entry(periods, period, () => ({ count: 0, sum: 0, lowest: score }));
    scores.count++;
    scores.sum += score;
    scores.lowest = Math.min(scores.lowest, score);
  }

  #addItems({ workflowHash, nodeId, checklists }: FormResult): void {
    for (const { name: checklist, results } of checklists) {
      const place = JSON.stringify([nodeId, checklist]);
      for (const [item, result] of Object.entries(results)) {
        const blank = () => ({ workflowHash, nodeId, checklist, item, failed: 0, checked: 0 });
        const count = entry(this.items, place + item, blank);
        if (result !== 'na') count.checked++;
        if (result === 'fail') count.failed++;
      }
    }
  }
}

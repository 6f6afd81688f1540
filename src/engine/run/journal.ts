import type { JsonObject } from '../../expression/json.js';
import {
  type HistoryChanges,
  type HistoryEntry,
  isVisit,
  type Note,
  type Visit,
  type VisitUpdate,
} from '../history.js';
import { compact, type Loose, type Mutable } from './records.js';
import { SmallMap } from './small-map.js';

/** Collects what a run adds to the history. It never needs the entries that came before. */
export class Journal {
  private readonly added: HistoryEntry[] = [];
  private readonly updated = new SmallMap<VisitUpdate>();

  constructor(private readonly before: number) {}

  get length(): number {
    return this.before + this.added.length;
  }

  get isEmpty(): boolean {
    return this.added.length === 0 && this.updated.size === 0;
  }

  /** The entry's `seq` must be the journal's length. */
  open(visit: Visit): void {
    this.added.push(visit);
  }

  update(seq: number, members: Partial<Visit>): void {
    Object.assign(this.draftOf(seq), members);
  }

  /** The update that nearly every visit gets, written out because `Object.assign` is slow. */
  complete(seq: number, on: string, output?: JsonObject): void {
    const draft = this.draftOf(seq);
    draft.completedOn = on;
    if (output) draft.output = output;
  }

  /** Where changes to a visit are written: in the visit itself if this run opened it, or else in its update. */
  private draftOf(seq: number): Mutable<VisitUpdate> {
    const added = seq < this.before ? undefined : this.added[seq - this.before];
    return added && isVisit(added) ? added : this.updated.obtain(`${seq}`, () => ({ seq }));
  }

  note(note: Loose<Omit<Note, 'seq'>>): void {
    this.added.push(compact<Note>({ seq: this.length, ...note }));
  }

  changes(): HistoryChanges {
    return { added: this.added, updated: this.updated.values() };
  }
}

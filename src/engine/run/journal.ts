import type { HistoryChanges, HistoryEntry, Note, Visit, VisitUpdate } from '../history.js';
import { compact, type Loose } from './records.js';

/** Collects what a run adds to the history. It never needs the entries that came before. */
export class Journal {
  private readonly added: HistoryEntry[] = [];
  private readonly updated = new Map<number, VisitUpdate>();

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
    const entry = seq < this.before ? this.updated.get(seq) : this.added[seq - this.before];
    if (entry) Object.assign(entry, members);
    else this.updated.set(seq, { seq, ...members });
  }

  note(note: Loose<Omit<Note, 'seq'>>): void {
    this.added.push(compact<Note>({ seq: this.length, ...note }));
  }

  changes(): HistoryChanges {
    return { added: this.added, updated: [...this.updated.values()] };
  }
}

// Rows in memory, ready to be narrowed and searched.
import { fold } from '../../expression/fold.js';
import { rootsRead, type Scope } from '../../expression/index.js';
import { hasText } from '../optional.js';
import type { Cell, ListColumn, ListRow } from './list-row.js';
import { isOffered } from './picker.js';

export interface RowQuery {
  /** Each of its words must be somewhere in the row. */
  readonly search?: string | undefined;
  /** A condition over `row` and the roots of `scope`. */
  readonly rowIf?: string | undefined;
  readonly scope?: Scope | undefined;
  /** 50 unless given. */
  readonly limit?: number | undefined;
}

export interface FoundRows {
  readonly columns: readonly ListColumn[];
  /** The best matches first, and otherwise in the list's order. */
  readonly rows: readonly ListRow[];
  /** How many rows match, and how many `rowIf` lets through. */
  readonly total: number;
  readonly offered: number;
  /** How many have a cell that is the whole search, as a scanned code is. They come first. */
  readonly exact: number;
}

const PAGE = 50;
/** Stands around each cell in a row's text. No search can hold it. */
const EDGE = '\t';

const plain = (text: string) => fold(text).replaceAll(/\s+/g, ' ').trim();
/** So that "sc042" finds "SC-042". */
const withoutMarks = (text: string) => text.replaceAll(/[-_./\\:#'’()]/g, '');

/** A measurement or a date names no row: "29" means tower 29, not one that is 29 m high. A long number is a code. */
const namesRow = (cell: Cell) =>
  typeof cell === 'number' ? Number.isInteger(cell) && cell >= 10_000 : !/^\d{4}-\d\d-\d\d$/.test(cell ?? '');

export class RowSearch {
  readonly columns: readonly ListColumn[];
  readonly rows: readonly ListRow[];
  #texts: readonly string[] | undefined;
  /** The positions of the rows that the last condition let through. Typing a search does not change them. */
  #narrowed: { readonly by: string; readonly places: readonly number[] } | undefined;

  constructor(columns: readonly ListColumn[], rows: readonly ListRow[]) {
    this.columns = columns;
    this.rows = rows;
  }

  search({ search = '', rowIf, scope = {}, limit = PAGE }: RowQuery): FoundRows {
    const offered = this.#offered(rowIf ?? '', scope);
    const [exact = [], ...others] = hasText(search) ? this.#ranked(offered, plain(search)) : [[], offered];
    const found = exact.concat(...others);
    return {
      columns: this.columns,
      rows: found.slice(0, limit).flatMap((at) => this.rows[at] ?? []),
      total: found.length,
      offered: offered.length,
      exact: exact.length,
    };
  }

  /** Folds the rows for searching, so that the first keystroke need not. */
  prepare(): readonly string[] {
    return (this.#texts ??= this.rows.map((row) => {
      const cells = new Set([row.key, row.label, ...Object.values(row).filter(namesRow)]);
      const text = fold(Array.from(cells, (cell) => String(cell ?? '').replaceAll(/\s+/g, ' ')).join(EDGE));
      const bare = withoutMarks(text);
      return `${EDGE}${text}${EDGE}${bare === text ? '' : `\n${bare}`}`;
    }));
  }

  /** Rows with a cell that is the search, with a cell that begins with it, with a word that does, and the rest. */
  #ranked(places: readonly number[], search: string): number[][] {
    const texts = this.prepare();
    const words = [...new Set(search.split(' '))];
    const signs = [`${EDGE}${search}${EDGE}`, `${EDGE}${search}`, ` ${search}`, ''];
    const ranks = signs.map((): number[] => []);
    for (const at of places) {
      const text = texts[at] ?? '';
      if (words.every((word) => text.includes(word))) ranks[signs.findIndex((sign) => text.includes(sign))]?.push(at);
    }
    return ranks;
  }

  #offered(rowIf: string, scope: Scope): readonly number[] {
    const by = JSON.stringify([rowIf, rootsRead(rowIf).map((root) => scope[root])]);
    if (this.#narrowed?.by === by) return this.#narrowed.places;
    const places: number[] = [];
    for (const [at, row] of this.rows.entries()) if (isOffered(row, rowIf, scope)) places.push(at);
    this.#narrowed = { by, places };
    return places;
  }
}

// One version of a list in memory, ready to be narrowed and searched.
import { rootsRead, type Scope } from '../../expression/index.js';
import type { FoundRows, RowQuery } from '../../protocol/lists.js';
import { keyReader, type ListContent } from '../../snapshot/list-content.js';
import type { Cell, ListRow } from '../../workflow/fields/list-row.js';
import { isOffered } from '../../workflow/fields/picker.js';
import { hasText } from '../../workflow/optional.js';
import { fold } from '../../expression/fold.js';

const PAGE = 50;
/** Stands around each cell in a row's text. No search can hold it. */
const EDGE = '\t';

const plain = (text: string) => fold(text).replaceAll(/\s+/g, ' ').trim();
/** So that "sc042" finds "SC-042". */
const withoutMarks = (text: string) => text.replaceAll(/[-_./\\:#'’()]/g, '');

export class ListIndex {
  readonly content: ListContent;
  readonly rows: readonly ListRow[];
  #byKey: ReadonlyMap<string, ListRow> | undefined;
  #texts: readonly string[] | undefined;
  /** The positions of the rows that the last condition let through. Typing a search does not change them. */
  #narrowed: { readonly by: string; readonly places: readonly number[] } | undefined;

  constructor(content: ListContent) {
    const keyOf = keyReader(content);
    this.content = content;
    this.rows = content.rows.map((cells) => {
      const row: Record<string, Cell> & { key: string; label: string } = { key: keyOf(cells), label: '' };
      for (const [at, { name }] of content.columns.entries()) row[name] = cells[at] ?? null;
      row.label = String(row[content.label] ?? '').trim() || row.key;
      return row;
    });
  }

  get byKey(): ReadonlyMap<string, ListRow> {
    return (this.#byKey ??= new Map(this.rows.map((row) => [row.key, row])));
  }

  search({ search = '', rowIf, scope = {}, limit = PAGE }: RowQuery): FoundRows {
    const offered = this.#offered(rowIf ?? '', scope);
    const [exact = [], ...others] = hasText(search) ? this.#ranked(offered, plain(search)) : [[], offered];
    const found = exact.concat(...others);
    return {
      columns: this.content.columns,
      rows: found.slice(0, limit).flatMap((at) => this.rows[at] ?? []),
      total: found.length,
      offered: offered.length,
      exact: exact.length,
    };
  }

  /** Folds the rows for searching, so that the first keystroke need not. */
  prepare(): readonly string[] {
    return (this.#texts ??= this.content.rows.map((cells) => {
      const text = fold(cells.map((cell) => String(cell ?? '').replaceAll(/\s+/g, ' ')).join(EDGE));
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

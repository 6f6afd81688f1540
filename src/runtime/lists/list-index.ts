import { keyReader, type ListContent } from '../../snapshot/list-content.js';
import type { Cell, ListRow } from '../../workflow/fields/list-row.js';
import { RowSearch } from '../../workflow/fields/row-search.js';

function rowsOf(content: ListContent): ListRow[] {
  const keyOf = keyReader(content);
  return content.rows.map((cells) => {
    const row: Record<string, Cell> & { key: string; label: string } = { key: keyOf(cells), label: '' };
    for (const [at, { name }] of content.columns.entries()) row[name] = cells[at] ?? null;
    row.label = String(row[content.label] ?? '').trim() || row.key;
    return row;
  });
}

/** One version of a list in memory. */
export class ListIndex extends RowSearch {
  readonly content: ListContent;
  #byKey: ReadonlyMap<string, ListRow> | undefined;

  constructor(content: ListContent) {
    super(content.columns, rowsOf(content));
    this.content = content;
  }

  get byKey(): ReadonlyMap<string, ListRow> {
    return (this.#byKey ??= new Map(this.rows.map((row) => [row.key, row])));
  }
}

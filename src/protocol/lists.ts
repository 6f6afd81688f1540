// Lists: named tables that pickers choose from and schedules go through.
import type { Message } from '../messages/message.js';
import type { ListContent, ListOutline } from '../snapshot/list-content.js';
import type { ListColumn, ListRow } from '../workflow/fields/list-row.js';
import type { FoundRows, RowQuery } from '../workflow/fields/row-search.js';

export type { FoundRows, ListColumn, ListContent, ListRow, RowQuery };

export interface ListVersion extends ListOutline {
  readonly id: string;
  readonly name: string;
  readonly hash: string;
  readonly version: number;
  readonly publishedAt: number;
}

export interface ListDetail extends ListVersion {
  /** Oldest first. */
  readonly versions: readonly ListVersion[];
  /** The published workflows that pick from it, or are scheduled by it. */
  readonly usedBy: readonly { readonly id: string; readonly name: string }[];
  /** False for a list of the team's, on a device that has no operator. */
  readonly mayChange: boolean;
}

export interface ListQuery extends RowQuery {
  /** A list's id, or `@team` for the people of the device's team. */
  readonly list: string;
  /** The current version unless given. */
  readonly hash?: string | undefined;
}

/** How a column's cells are read. The forms of a number differ in their decimal mark; `serial` is a spreadsheet's number for a day. */
export type CellFormat = 'text' | 'point' | 'comma' | 'day-first' | 'month-first' | 'serial';

/** Whatever is not given is worked out from the cells, or taken from the list that is replaced. */
export interface ReadListOptions {
  /** The id of the list that it is to replace. */
  readonly replaces?: string | undefined;
  readonly sheet?: string | undefined;
  /** The number of the row with the headings, from 1. With 0, there is none. */
  readonly headings?: number | undefined;
  /** These three name columns by their `name` in an earlier reading. */
  readonly key?: readonly string[] | undefined;
  readonly label?: string | undefined;
  readonly formats?: Readonly<Record<string, CellFormat>> | undefined;
}

/** A column whose cells can be read in two ways. It is answered in `formats`. */
export interface ListQuestion {
  readonly column: string;
  readonly message: Message;
  readonly answers: readonly { readonly format: CellFormat; readonly label: Message }[];
}

export interface ListReading extends ListOutline {
  /** The workbook's sheets that hold anything, and the one that was read. */
  readonly sheets: readonly string[];
  readonly sheet: string;
  readonly headings: number;
  /** The first rows. */
  readonly sample: ListContent['rows'];
  /** The list cannot be saved while there is a question or a problem. */
  readonly questions: readonly ListQuestion[];
  readonly problem?: Message | undefined;
  /** What is left out, and what differs from the version that it replaces. */
  readonly notes: readonly Message[];
}

/** A CSV or .xlsx file, or pasted text. */
export type ListSource = Blob | string;

export interface ListsApi {
  /** The current version of each, by name. */
  listLists(): Promise<ListVersion[]>;
  getList(id: string): Promise<ListDetail | undefined>;
  /** Nothing, if the list is not on this device. */
  searchList(query: ListQuery): Promise<FoundRows | undefined>;
  /** What `importList` would make of it. It stores nothing. */
  readList(source: ListSource, options?: ReadListOptions): Promise<ListReading>;
  /** Publishes it as a new list, or as the next version of the one with this id. */
  importList(source: ListSource, options: Omit<ReadListOptions, 'replaces'> & ListName): Promise<ListVersion>;
  saveList(list: ListContent & ListName): Promise<ListVersion>;
  /** Publishes an earlier version's rows again, as the next version. */
  restoreList(hash: string): Promise<ListVersion>;
  /** It is refused while a published workflow uses the list. Answers keep their rows. */
  deleteList(id: string): Promise<void>;
}

export interface ListName {
  /** Made from the name unless given. Give one if you may have to repeat the call. */
  readonly id?: string | undefined;
  readonly name: string;
}

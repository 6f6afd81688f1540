/** Where a list goes on. Pass it back unchanged, with the same query. */
export type Cursor = readonly (string | number)[];

export interface Paging {
  readonly after?: Cursor | undefined;
  /** 50 unless given. */
  readonly limit?: number | undefined;
}

export interface Page<T> {
  readonly items: readonly T[];
  /** Absent on the last page. */
  readonly next?: Cursor | undefined;
}

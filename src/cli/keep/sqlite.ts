// SQLite, compiled to WebAssembly, so that the office needs no native add-on.
import { rmSync } from 'node:fs';
import sqlite, { type Database, type SQLiteValue, type Statement } from 'node-sqlite3-wasm';
import { StoreError } from '../../runtime/store/store.js';

/** Without shared memory a write-ahead log needs the exclusive mode. `FULL` puts each commit on disk before it returns. */
const SETTINGS = `
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = FULL;
  PRAGMA journal_size_limit = 16000000;
  PRAGMA cache_size = -16000;`;

/** One database file. The caller must have made sure that no other process has it open. Every failure is a `StoreError`. */
export class Sqlite {
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();

  constructor(path: string) {
    // The library's own lock is a folder, which a process that was killed leaves behind.
    rmSync(`${path}.lock`, { recursive: true, force: true });
    this.#database = this.#guarded(() => new sqlite.Database(path));
    try {
      this.run(SETTINGS);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get isInTransaction(): boolean {
    return this.#database.inTransaction;
  }

  /** Any number of statements that take no values. */
  run(sql: string): void {
    this.#guarded(() => this.#database.exec(sql));
  }

  /** Gives the column `found` of each row. */
  ask<T extends SQLiteValue>(sql: string, ...values: SQLiteValue[]): T[] {
    return this.#guarded(() => {
      const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
      this.#statements.set(sql, statement);
      return statement.all(values).map(({ found }) => found as T);
    });
  }

  close(): void {
    this.#dropStatements();
    this.#guarded(() => this.#database.close());
  }

  #guarded<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      // A statement that has failed cannot be used again.
      this.#dropStatements();
      const message = cause instanceof Error ? cause.message : String(cause);
      throw new StoreError(message.includes('is full') ? 'full' : 'failed', message, { cause });
    }
  }

  #dropStatements(): void {
    for (const statement of this.#statements.values()) {
      try {
        statement.finalize();
      } catch {
        // It is gone all the same, and only reports its last failure once more.
      }
    }
    this.#statements.clear();
  }
}

// `anabranch-flow/runtime/store-contract`: the checks that every store must pass, for any test runner.
import { SCHEMA_VERSION, TABLES } from './store/schema.js';
import { type Key, type Range, type Store, StoreError, type StoreTable } from './store/store.js';

export interface StoreCheck {
  readonly name: string;
  /** Takes a new, empty store, which it opens and closes. It rejects with what was wrong. */
  readonly run: (store: Store) => Promise<void>;
}

type Within = <T>(table: string, work: (table: StoreTable) => Promise<T>) => Promise<T>;

interface Access {
  readonly store: Store;
  readonly read: Within;
  readonly write: Within;
}

/** JSON that also tells maps, bytes and missing values apart. */
function describe(value: unknown): string {
  return JSON.stringify(value, (_, member: unknown) => {
    if (member instanceof Map) return { map: [...member] };
    if (member instanceof Uint8Array) return { bytes: [...member] };
    return member === undefined ? '(undefined)' : member;
  });
}

function expectSame(actual: unknown, expected: unknown): void {
  const [found, wanted] = [describe(actual), describe(expected)];
  if (found !== wanted) throw new Error(`Expected ${wanted}, but found ${found}.`);
}

function rejectionOf(promise: Promise<unknown>): Promise<unknown> {
  return promise.then(
    () => Promise.reject(new Error('Expected the transaction to fail, but it was committed.')),
    (error: unknown) => error,
  );
}

const putAll = (table: StoreTable, keys: readonly Key[]) => Promise.all(keys.map((key) => table.put(key, { key })));

const NUMBERS = [-1e15, -2, -0.5, 0, 2, 10, Number.MAX_SAFE_INTEGER];
const TEXTS = ['', '\0', '10', '2', 'A', 'a', 'a\0', 'ab', 'é', '😀', '\uffff'];
const LISTS = [[], [1], [1, 'a'], ['a'], ['a', 2], ['a', 10], ['a', 'b'], ['a', []], ['ab'], [[]]];
const ORDERED: readonly Key[] = [...NUMBERS, ...TEXTS, ...LISTS];

const CHECKS: Readonly<Record<string, (access: Access) => Promise<void>>> = {
  async 'gives back copies of its rows, with their maps and bytes'({ read, write }) {
    const make = () => ({ counts: new Map([['a', 1]]), bytes: new Uint8Array([0, 255]), list: [1, null, 'é'] });
    const row = make();
    await write('parts', (table) => table.put('a', row));
    row.list.push(2);
    ((await read('parts', (table) => table.get('a'))) as typeof row).counts.clear();
    ((await read('parts', (table) => table.rows({}))) as (typeof row)[])[0]?.counts.clear();
    expectSame(await read('parts', (table) => Promise.all([table.get('a'), table.get('b')])), [make(), undefined]);
  },

  async 'orders numbers, then texts, then lists'({ read, write }) {
    await write('parts', (table) => putAll(table, ORDERED.toReversed()));
    expectSame(await read('parts', (table) => table.keys({})), ORDERED);
  },

  async 'reads and counts a range by each kind of bound, backwards, and up to a limit'({ read, write }) {
    await write('parts', (table) => putAll(table, [1, 2, 3, 4, 5]));
    const cases: [Range, number[]][] = [
      [{ from: 2, to: 4 }, [2, 3, 4]],
      [{ above: 2, below: 4 }, [3]],
      [{ from: 3, to: 3 }, [3]],
      [{ from: 4 }, [4, 5]],
      [{ above: 4 }, [5]],
      [{ to: 2 }, [1, 2]],
      [{ below: 2 }, [1]],
      [{ from: 4, below: 2 }, []],
      [{ above: 1, limit: 2 }, [2, 3]],
      [{ below: 5, reverse: true, limit: 2 }, [4, 3]],
    ];
    for (const [range, keys] of cases) {
      const found = await read('parts', (table) =>
        Promise.all([table.keys(range), table.rows(range), table.count(range)]),
      );
      expectSame([range, ...found], [range, keys, keys.map((key) => ({ key })), keys.length]);
    }
  },

  async 'stays in order through thousands of writes and deletions'({ read, write }) {
    const keys = Array.from({ length: 1200 }, (_, at) => (at * 7) % 1200);
    await write('parts', (table) => putAll(table, keys));
    await write('parts', (table) => Promise.all([table.deleteRange({ from: 100, below: 900 }), table.delete(0)]));
    const left = keys.filter((key) => key > 0 && (key < 100 || key >= 900)).sort((a, b) => a - b);
    expectSame(await read('parts', (table) => table.keys({})), left);
    expectSame(await read('parts', (table) => table.keys({ reverse: true })), left.toReversed());
  },

  async 'keeps an index in step with its rows, and leaves out those that lack its member'({ read, write }) {
    const heads = [{ id: 'a', due: 3 }, { id: 'c', due: 1 }, { id: 'b', due: 1 }, { id: 'd' }, { id: 'e', due: 2 }];
    const byDue = () => read('heads', (table) => table.keys({ index: 'due' }));
    await write('heads', (table) => Promise.all(heads.map((head) => table.put(head.id, head))));
    expectSame(await byDue(), ['b', 'c', 'e', 'a']);
    await write('heads', (table) =>
      Promise.all([
        table.put('a', { id: 'a', due: 0 }),
        table.put('b', { id: 'b', due: undefined }),
        table.deleteRange({ from: 'e' }),
      ]),
    );
    expectSame(await byDue(), ['a', 'c']);
  },

  async 'indexes a row by several members together'({ read, write }) {
    const effect = (visit: string, origin: string, queuedAt: number) =>
      ({ instanceId: 'i', visit, origin, leasedUntil: 0, queuedAt }) as const;
    const rows = [effect('a', 'x', 2), effect('b', 'x', 1), effect('c', 'y', 0), effect('d', '', 0)];
    await write('effects', (table) => Promise.all(rows.map((row) => table.put(['i', row.visit], row))));
    const range = { index: 'queue', from: ['x'], below: ['x', []] };
    expectSame(await read('effects', (table) => table.rows(range)), [rows[1], rows[0]]);
  },

  async 'indexes a row once under each distinct item of a list'({ read, write }) {
    await write('signers', (table) =>
      Promise.all([table.put(1, { keys: ['ab', 'ac', 'ac'] }), table.put(2, { keys: ['aa', 'b'] })]),
    );
    expectSame(await read('signers', (table) => table.keys({ index: 'keys', from: 'a', below: 'b' })), [2, 1, 1]);
    await write('listings', (table) =>
      Promise.all([table.put(1, { order: [['x', 2]] }), table.put(2, { order: [['x', 1]] })]),
    );
    expectSame(await read('listings', (table) => table.keys({ index: 'order', above: ['x'] })), [2, 1]);
  },

  async 'takes requests in the order in which they are made, though none is awaited'({ write }) {
    const [, first, , second, , third] = await write('parts', (table) =>
      Promise.all([table.put(1, 'a'), table.get(1), table.put(1, 'b'), table.rows({}), table.delete(1), table.get(1)]),
    );
    expectSame([first, second, third], ['a', ['b'], undefined]);
  },

  async 'refuses to add a row under a key that is taken'({ read, write }) {
    await write('parts', (table) => table.add(1, 'first'));
    const error = await rejectionOf(write('parts', (table) => table.add(1, 'second')));
    expectSame(error instanceof StoreError ? error.kind : String(error), 'duplicate');
    expectSame(await read('parts', (table) => table.get(1)), 'first');
  },

  async 'keeps nothing of work that fails, in any table, and rejects with its error'({ store, read, write }) {
    await write('parts', (table) => putAll(table, [1, 2]));
    const thrown = new Error('The work failed.');
    const failing = store.transact('write', async (tx) => {
      await Promise.all([tx.table('parts').put(1, 'new'), tx.table('parts').deleteRange({ from: 2 })]);
      tx.table('heads')
        .put('a', { id: 'a', due: 1 })
        .catch(() => undefined);
      throw thrown;
    });
    expectSame((await rejectionOf(failing)) === thrown, true);
    expectSame(await read('parts', (table) => table.rows({})), [{ key: 1 }, { key: 2 }]);
    expectSame(await read('heads', (table) => Promise.all([table.count({}), table.count({ index: 'due' })])), [0, 0]);
  },

  async 'keeps none of the writes that were sent along with one that fails'({ read, write }) {
    await write('parts', (table) => table.put('taken', 'old'));
    const failing = write('parts', (table) =>
      Promise.all([table.put('before', 'new'), table.add('taken', 'new'), table.put('after', 'new')]),
    );
    await rejectionOf(failing);
    expectSame(await read('parts', (table) => table.rows({})), ['old']);
  },

  async 'runs transactions that overlap as if one came after the other'({ read, write }) {
    const increase = async (table: StoreTable) => {
      const next = Number((await table.get('a')) ?? 0) + 1;
      await table.put('a', next);
      await table.put('b', next);
    };
    const difference = async (table: StoreTable) =>
      Number((await table.get('a')) ?? 0) - Number((await table.get('b')) ?? 0);
    const rounds = Array.from({ length: 5 }, () => Promise.all([write('parts', increase), read('parts', difference)]));
    expectSame(
      (await Promise.all(rounds)).map(([, seen]) => seen),
      [0, 0, 0, 0, 0],
    );
    expectSame(await read('parts', (table) => table.get('b')), 5);
  },
};

export const storeChecks: readonly StoreCheck[] = Object.entries(CHECKS).map(([name, check]) => ({
  name,
  async run(store) {
    await store.open?.({
      version: SCHEMA_VERSION,
      tables: TABLES,
      loadUpgrade: async () => async () => {},
      displaced() {},
    });
    try {
      await check({
        store,
        read: (table, work) => store.transact('read', (tx) => work(tx.table(table))),
        write: (table, work) => store.transact('write', (tx) => work(tx.table(table))),
      });
    } finally {
      await store.close?.();
    }
  },
}));

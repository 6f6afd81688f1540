// A whole store, for one process and a small amount of data: it reads every row for a range, and rewrites one file
// at each commit. A store on a real database has the same shape, with a query in place of each loop.
import { open, readFile, rename } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { compareKeys, indexKeys, sortableKey, StoreError } from 'anabranch-flow/runtime';

/** `rows` maps each key, as a text, to `{ key, row }`. */
function tableOf(rows, { indexes }) {
  function select({ index, from, above, to, below, reverse, limit }) {
    const passes = (at, bound, test) => bound === undefined || test(compareKeys(at, bound));
    const found = [...rows.values()]
      .flatMap((entry) => (index ? indexKeys(indexes[index], entry.row) : [entry.key]).map((at) => ({ ...entry, at })))
      .filter(({ at }) => passes(at, from, (order) => order >= 0) && passes(at, above, (order) => order > 0))
      .filter(({ at }) => passes(at, to, (order) => order <= 0) && passes(at, below, (order) => order < 0))
      .sort((a, b) => compareKeys(a.at, b.at) || compareKeys(a.key, b.key));
    return (reverse ? found.reverse() : found).slice(0, limit);
  }
  const put = async (key, row) => rows.set(sortableKey(key), structuredClone({ key, row }));
  return {
    get: async (key) => structuredClone(rows.get(sortableKey(key))?.row),
    put,
    async add(key, row) {
      if (rows.has(sortableKey(key))) throw new StoreError('duplicate', 'The key is taken.');
      return put(key, row);
    },
    delete: async (key) => rows.delete(sortableKey(key)),
    deleteRange: async (range) => select(range).forEach(({ key }) => rows.delete(sortableKey(key))),
    rows: async (range) => structuredClone(select(range).map(({ row }) => row)),
    keys: async (range) => structuredClone(select(range).map(({ key }) => key)),
    count: async (range) => select(range).length,
  };
}

/** The file is replaced in one step, so a crash leaves either the old data or the new. */
async function save(path, data) {
  try {
    const file = await open(`${path}.new`, 'w');
    await file
      .writeFile(serialize(data))
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(`${path}.new`, path);
  } catch (cause) {
    throw new StoreError(cause.code === 'ENOSPC' ? 'full' : 'failed', cause.message, { cause });
  }
}

export function fileStore(path) {
  let layouts;
  let data;
  let last = Promise.resolve();

  // The work sees copies of the tables, which take the place of the real ones only if it succeeds.
  async function run(mode, work) {
    const copies = {};
    const value = await work({
      table: (name) => tableOf((copies[name] ??= new Map(data.tables[name])), layouts[name]),
    });
    if (mode === 'write') {
      const next = { ...data, tables: { ...data.tables, ...copies } };
      await save(path, next);
      data = next;
    }
    return value;
  }

  return {
    async open({ version, tables, loadUpgrade }) {
      layouts = tables;
      const bytes = await readFile(path).catch((error) =>
        error.code === 'ENOENT' ? undefined : Promise.reject(error),
      );
      data = bytes ? deserialize(bytes) : { version, tables: {} };
      if (data.version > version) throw new StoreError('failed', `A newer version wrote ${path}.`);
      if (data.version === version) return;
      const upgrade = await loadUpgrade(data.version);
      data.version = version;
      await run('write', upgrade);
    },

    transact(mode, work) {
      const outcome = last.then(() => run(mode, work));
      last = outcome.catch(() => undefined);
      return outcome;
    },
  };
}

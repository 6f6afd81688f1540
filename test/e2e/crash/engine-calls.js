// What the run asks of a device. The functions that take an `engine` stand alone, so that a page can run them too, and
// give JSON text, which crosses from a page many times faster than Playwright's own encoding.

/** Gives `{ value }` or `{ code, message }`. A file goes in as `{ fileText }`, and files and bytes come out as text. */
export async function callEngine(engine, method, json) {
  const args = JSON.parse(json, (_, value) => (value?.fileText ? new File([value.fileText], 'file.json') : value));
  try {
    const value = await engine[method](...args);
    if (value instanceof Uint8Array) return JSON.stringify({ value: new TextDecoder().decode(value) });
    return JSON.stringify({ value: value?.blob ? { marks: value.marks, fileText: await value.blob.text() } : value });
  } catch (error) {
    return JSON.stringify({ code: error.code || 'THROWN', message: error.message });
  }
}

/**
 * Every table, and the exchange status of each instance whose revision is not among the `known`. Timers may fire
 * meanwhile, so it reads until both are of one revision.
 */
export async function readDevice(engine, dumpDatabase, name, known) {
  const revisionsIn = ({ heads }) => heads.map(([id, { number, revision }]) => `${id} ${number} ${revision}`);
  for (;;) {
    const dump = await dumpDatabase(name);
    const revisions = revisionsIn(dump);
    const statuses = await Promise.all(
      dump.heads.map(([id], at) => (known.includes(revisions[at]) ? null : engine.getExchangeStatus(id))),
    );
    if (String(revisionsIn(await dumpDatabase(name, ['heads']))) !== String(revisions)) continue;
    return JSON.stringify({ dump, revisions, statuses }, (_, value) => (value === undefined ? '\0undefined' : value));
  }
}

/** The audit tells a member that is undefined from one that is absent. */
function parseWithUndefined(json) {
  const found = JSON.parse(json);
  const queue = [found];
  for (const holder of queue) {
    for (const [key, value] of Object.entries(holder)) {
      if (value === '\0undefined') holder[key] = undefined;
      else if (value !== null && typeof value === 'object') queue.push(value);
    }
  }
  return found;
}

/** Remembers one device's statuses from one reading to the next. */
export class DeviceReader {
  #byRevision = new Map();

  /** `send(known)` runs `readDevice`. Gives the dump, and every instance's status by its id. */
  async read(send) {
    const { dump, revisions, statuses } = parseWithUndefined(await send([...this.#byRevision.keys()]));
    const all = revisions.map((revision, at) => statuses[at] ?? this.#byRevision.get(revision));
    this.#byRevision = new Map(revisions.map((revision, at) => [revision, all[at]]));
    return { dump, statuses: new Map(dump.heads.map(([id], at) => [id, all[at]])) };
  }
}

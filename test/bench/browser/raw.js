// The least that a durable command can cost: IndexedDB with nothing on top.
import { check, timed } from '../rounds.js';

const TEXT = Array.from(crypto.getRandomValues(new Uint8Array(2048)), (byte) => (byte % 36).toString(36)).join('');

const settled = (request, success = 'success') =>
  new Promise((resolve, reject) => {
    request.addEventListener(success, () => resolve(request.result));
    request.addEventListener('error', () => reject(request.error));
  });

function open() {
  const request = indexedDB.open('raw');
  request.addEventListener('upgradeneeded', () => {
    request.result.createObjectStore('states').put({ revision: 0, text: TEXT }, 'state');
    request.result.createObjectStore('entries', { autoIncrement: true }).createIndex('revision', 'revision');
  });
  return settled(request);
}

function commit(database) {
  const transaction = database.transaction(['states', 'entries'], 'readwrite', { durability: 'strict' });
  const states = transaction.objectStore('states');
  states.get('state').addEventListener('success', ({ target: { result } }) => {
    const revision = result.revision + 1;
    states.put({ ...result, revision }, 'state');
    for (let entry = 0; entry < 3; entry++) transaction.objectStore('entries').add({ revision, entry });
  });
  return settled(transaction, 'complete');
}

/** Milliseconds for one transaction. */
export async function rawCommit(count) {
  const database = await open();
  const entries = () => settled(database.transaction('entries').objectStore('entries').index('revision').count());
  const before = await entries();
  const time = await timed(async () => {
    for (let done = 0; done < count; done++) await commit(database);
  });
  check('Indexed rows', (await entries()) - before, 3 * count);
  database.close();
  return time / count;
}

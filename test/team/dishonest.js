// What a member could do with an app that they had changed: its keys are real, and its own checks are gone.
import { environmentOf } from '../../dist/lib/runtime/environment.js';
import { ActionTypes } from '../../dist/lib/actions/action-types.js';
import { Database } from '../../dist/lib/runtime/store/database.js';
import { Member } from '../../dist/lib/team/member.js';
import { documentOf, sealEntry } from '../../dist/lib/team/roster/documents.js';
import { openDevice } from '../support/team.js';

const rowOf = (store, kind) => store.transact('read', (tx) => tx.table('team').get([kind, '']));

/** The device's keys and roster as they are now, with nothing running on them. */
export async function insideOf({ store }) {
  const database = new Database(store, environmentOf({}, new ActionTypes()), { committed() {}, displaced() {} });
  return Member.open(database, await rowOf(store, 'membership'));
}

/** Starts the device again, believing that its people are these. */
export async function believing(team, device, people) {
  const [id, { store }] = [await device.id(), device];
  await device.close();
  const roster = await rowOf(store, 'roster');
  const devices = roster.devices.map((each) => (each.id === id ? { ...each, people } : each));
  await store.transact('write', (tx) => tx.table('team').put(['roster', ''], { ...roster, devices }));
  const changed = openDevice(team, { store, person: people[0] });
  changed.goOffline();
  return changed;
}

/** A roster's entry that is signed with the member's key, whatever the roster says of that. */
export async function entryBy(member, change, by = member.id) {
  const draft = {
    parents: [...member.chain.heads],
    by,
    at: Date.now(),
    change,
    key: member.sendingKey(),
    recipients: [],
  };
  return documentOf((await sealEntry(draft, member.keys.signing, member.keyring)).sealed);
}

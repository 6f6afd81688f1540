// The faults of a scene. Each resolves once it has struck, with work going on meanwhile.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { temporaryFolder } from '../../support/folders.js';
import { backUp, copyOf, eventually, restore, wipe } from '../../support/team.js';
import { duringWrite, NETWORK_FAULTS } from './proxy.js';

/** Earlier faults can leave the team silent until a device compares notes, as each does by itself within half an hour. */
async function workUntil(scene, striking, options) {
  const struck = striking.then(() => true);
  for (let turn = 1; turn < 400; turn++) {
    if (turn % 4 === 2) await scene.work(options);
    if (await Promise.race([struck, setTimeout(25)])) return;
    // A device that has failed pauses for longer each time, which a test has no time for.
    if (turn % 4 === 0) await scene.passTime(4000);
    if (turn % 20 === 0) for (const device of scene.devices) device.goOnline();
    if (turn % 100 === 0) await scene.passTime(31 * 60_000);
  }
  scene.proxy.disarm();
  scene.misses++;
}

async function kill(scene, mortal) {
  const { random } = scene;
  await workUntil(scene, mortal.killInWrite({ skip: random.below(3), isCommitted: random.below(2) === 0 }));
  await mortal.restart();
}

async function killServer(scene, whileDown) {
  const { couch, proxy } = scene;
  await workUntil(scene, proxy.arm(duringWrite(() => setTimeout(scene.random.below(15)).then(() => couch.stop()))));
  await setTimeout(15).then(() => couch.stop());
  await scene.work();
  whileDown?.();
  await couch.start();
}

/** What a later fault goes back to. CouchDB only appends to its files, so they can be copied while it runs. */
export async function takeBackups(scene) {
  const files = temporaryFolder();
  const filter = (path) => !path.includes('.delete');
  if (scene.couch.stop) cpSync(join(scene.couch.folder, 'data'), files, { recursive: true, filter });
  scene.backups = {
    files,
    documents: await backUp(scene.couch, scene.team),
    office: await copyOf(scene.offices.at(-1)),
  };
}

const network = Object.entries(NETWORK_FAULTS).map(([name, fault]) => [
  name,
  5,
  (scene) => workUntil(scene, scene.proxy.arm(fault), name.includes('attachment') ? { withPhoto: true } : {}),
]);

/** Each with how often it comes. */
export const FAULTS = [
  ...network,
  ['kill a phone in mid-write', 10, (scene) => kill(scene, scene.random.pick(scene.phones))],
  ['kill the office in mid-write', 10, (scene) => kill(scene, scene.offices.at(-1))],
  [
    'cut a device off',
    6,
    async (scene) => {
      scene.random.pick(scene.mortals).runtime.goOffline();
      await scene.work();
    },
  ],
  ['wipe the database', 2, (scene) => restore(scene.couch, scene.team, [])],
  ['restore the documents of an old backup', 2, (scene) => restore(scene.couch, scene.team, scene.backups.documents)],
  [
    'wipe the database and the accounts',
    1,
    async ({ couch, team }) => {
      await wipe(couch, team.database);
      await team.again({ recoveryKey: team.recoveryKey });
      team.admin.goOnline();
      await eventually(() => team.admin.joinTeam(team.recoveryKey).then(() => true), 'the accounts');
    },
  ],
  [
    'start a second office',
    2,
    async (scene) => {
      const source = scene.random.pick([scene.offices.at(-1), { store: scene.backups.office }]);
      scene.offices.push(scene.openOffice(await copyOf(source)));
    },
  ],
];

/** These need a server of the test's own, and take seconds each. */
export const SERVER_FAULTS = [
  ['kill the server in mid-write', 0.5, (scene) => killServer(scene)],
  [
    'restore the files of an old backup',
    0.5,
    (scene) =>
      killServer(scene, () => {
        const data = join(scene.couch.folder, 'data');
        rmSync(data, { recursive: true });
        cpSync(scene.backups.files, data, { recursive: true });
      }),
  ],
];

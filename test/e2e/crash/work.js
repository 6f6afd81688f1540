// The kinds of work that a fault is aimed at.

const withPhoto = { hasPhoto: true };

/** These run `work` with the id of an instance that is at home in the browser, or at the peer. */
const atHome = (work) => (scene) => scene.place.withInstance(scene.person, (id) => work(scene, id), scene.needsNew);
const atPeer = (work) => (scene) => scene.place.withInstance(scene.peer, (id) => work(scene, id), scene.needsNew);

/** The browser has a copy of it too. */
const onCopy = (work) =>
  atPeer(async (scene, id) => {
    await scene.place.share(id, scene.peer, scene.person);
    await work(scene, id);
  });

const answer = ({ place, victim }, id) => place.answerIn(victim, id, withPhoto);

const sendOut = atHome(({ place, victim, peer }, id) => place.send([id], victim, peer));

const moveAway = atHome(({ place, victim, peer }, id) => place.send([id], victim, peer, { move: true }));

/** Makes a backup, loses up to three instances, and restores them. */
const recover = atHome(async ({ place, victim }, id) => {
  await place.answerIn(victim, id, withPhoto);
  const backup = await victim.ask('exportBackup');
  const { items } = await victim.ask('listInstances', { limit: 2 });
  for (const lost of new Set([id, ...items.map((item) => item.id)])) await victim.delete(lost);
  await victim.restore(backup);
});

/** An import stores its bytes, then its instances, and then lets go of the bytes. */
const IMPORT = { method: 'importFiles', transactions: 3 };

/**
 * `run({ place, person, victim, peer })` does the work. `person` and `victim` are at one tab, and the fault comes during
 * the victim's first call of `method`, which writes in up to so many `transactions`. Work that has a `moment` always
 * suffers at that. Other tabs work meanwhile, unless it is done `alone`.
 */
export const WORK = {
  'starting an instance': { method: 'start', run: ({ place, victim }) => place.start(victim, withPhoto) },
  'answering at home': { method: 'answer', run: atHome(answer) },
  'answering on a copy': { method: 'answer', run: onCopy(answer) },
  'attaching a photo': { method: 'putAttachment', run: atHome(answer) },
  'discarding a draft with a photo': {
    method: 'discardDraft',
    run: atHome(({ place, victim }, id) => place.answerIn(victim, id, { ...withPhoto, abandoned: true })),
  },
  'sending tasks out': {
    method: 'exportInstances',
    // The tasks of a new instance are not out yet, so its export has marks to store.
    run: (scene) => sendOut({ ...scene, needsNew: true }),
  },
  'writing the file of a move': { method: 'exportInstances', moment: 'packing', run: moveAway },
  'giving up home': { method: 'exportInstances', run: moveAway },
  'writing a file of answers': {
    method: 'exportInstances',
    moment: 'packing',
    run: onCopy(async ({ place, person, victim }, id) => {
      await place.answerIn(person, id, withPhoto);
      // The file is never downloaded, so the answer must stay one to send.
      await victim.export([id]);
    }),
  },
  'marking answers as exported': {
    method: 'exportFinished',
    run: onCopy(async ({ place, person, victim, peer }, id) => {
      await place.answerIn(person, id);
      await place.send([id], victim, peer);
    }),
  },
  'importing answers at home': {
    ...IMPORT,
    run: atHome(async ({ place, person, victim, peer }, id) => {
      await place.share(id, person, peer);
      await place.answerIn(peer, id, withPhoto);
      await place.answerIn(peer, id);
      await place.send([id], peer, victim);
    }),
  },
  'importing news on a copy': {
    ...IMPORT,
    run: onCopy(async ({ place, person, victim, peer }, id) => {
      await place.answerIn(person, id);
      const file = await person.export([id]);
      await person.handOver(file);
      // The other half of these files go astray.
      if (place.below(2) === 0) await peer.import(file);
      await place.answerIn(peer, id, withPhoto);
      await place.send([id], peer, victim);
    }),
  },
  'becoming home': {
    ...IMPORT,
    run: atPeer(async ({ place, victim, peer }, id) => {
      await place.answerIn(peer, id, withPhoto);
      await place.send([id], peer, victim, { move: true });
    }),
  },
  'deleting an instance': { method: 'deleteInstance', alone: true, run: recover },
  'restoring a backup': { ...IMPORT, alone: true, run: recover },
};

/** What the other tabs do meanwhile, one piece at a time: mostly answers, and now and then a file either way. */
export function workBeside({ place, person, peer }) {
  const draw = place.below(12);
  if (draw > 1) return place.answerAny(person);
  const [from, to] = draw === 0 ? [person, peer] : [peer, person];
  return place.withInstance(from, (id) => place.send([id], from, to));
}

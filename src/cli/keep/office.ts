// The runtime of `anabranch keep`, over its folder.
import { join } from 'node:path';
import type { ActionTypes } from '../../actions/action-types.js';
import { type Core, createCore } from '../../runtime/core.js';
import * as team from '../../team/index.js';
import { deleteRow } from '../../team/rows.js';
import { FinishedInstances, toAddress, toFolder } from './finished.js';
import { folderStore } from './folder-store.js';

export interface OfficeSettings {
  readonly folder: string;
  readonly actions: ActionTypes;
  /** The only origins that actions may send to. */
  readonly origins: readonly string[];
  /** By origin: the `Authorization` header of what is sent there. */
  readonly authorizations: ReadonlyMap<string, string>;
  /** Where finished instances are posted. Without it they are written to the folder. */
  readonly postTo?: string | undefined;
}

export async function openOffice(settings: OfficeSettings, say: (line: string) => void): Promise<Core> {
  const { folder, actions, origins, authorizations, postTo } = settings;
  const sendOut = (request: Request) => {
    const authorization = authorizations.get(new URL(request.url).origin);
    if (authorization !== undefined) request.headers.set('authorization', authorization);
    return fetch(request);
  };
  // The folder remembers the origins of the last start, so nothing leaves until they have been replaced.
  let isReady = false;
  const core: Core = createCore({
    store: folderStore(folder),
    actions,
    team: () => ready.then(() => team),
    network: {
      isOnline: () => isReady,
      // Actions send a `Request`, and the team's mailbox, which has an account of its own, does not.
      fetch: (input, init) => (input instanceof Request ? sendOut(input) : fetch(input, init)),
    },
  });
  const ready = core.database
    .write(async (tx) => {
      await tx.changeSettings(() => ({ origins: [...new Set(origins)].sort() }));
      // How it stood when it last ran says nothing of now.
      deleteRow(tx, 'status');
    })
    .then(() => void (isReady = true));
  await ready.catch(async (error: unknown) => {
    await core.close();
    throw error;
  });

  const destination = postTo === undefined ? toFolder(join(folder, 'finished')) : toAddress(postTo, sendOut);
  const finished = new FinishedInstances(core, destination, say);
  core.subscribe(({ topics }) => topics.includes('team') && finished.wake());
  finished.wake();
  await core.api.wake();
  return { ...core, close: () => finished.close().then(() => core.close()) };
}

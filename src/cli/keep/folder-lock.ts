// Keeps a second process out of a folder. The lock is a socket that its holder listens on, so it ends with the
// process however that ends, and it holds between containers, where a process id would mean nothing.
import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { StoreError } from '../../runtime/store/store.js';

const PREFIX = '.running-';
/** The longest path of a socket that every system takes, in bytes. */
const LONGEST_PATH = 100;

const inUse = () => new StoreError('failed', 'another office is running in it');

async function listenOn(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), 'listening');
  return server;
}

async function isListenedOn(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}

/** Returns the way to let go. */
export async function lockFolder(given: string): Promise<() => Promise<void>> {
  const folder = await realpath(given);
  if (process.platform === 'win32') return lockByPipe(folder);
  const name = `${PREFIX}${randomUUID().slice(0, 8)}`;
  const isLong = Buffer.byteLength(join(folder, name)) > LONGEST_PATH;
  const shortcut = isLong ? await mkdtemp(join(tmpdir(), 'anabranch-')) : undefined;
  const reached = shortcut === undefined ? folder : join(shortcut, 'to');
  try {
    if (isLong) await symlink(folder, reached);
    // It listens before it looks, so of two that start at once at least one sees the other.
    const server = await listenOn(join(reached, name));
    const release = async () => {
      server.close();
      await rm(join(folder, name), { force: true });
    };
    for (const other of (await readdir(folder)).filter((each) => each.startsWith(PREFIX) && each !== name)) {
      if (await isListenedOn(join(reached, other))) {
        await release();
        throw inUse();
      }
      await rm(join(folder, other), { force: true });
    }
    return release;
  } finally {
    if (shortcut !== undefined) await rm(shortcut, { recursive: true });
  }
}

async function lockByPipe(folder: string): Promise<() => Promise<void>> {
  const name = createHash('sha256').update(folder.toLowerCase()).digest('hex');
  const server = await listenOn(`\\\\.\\pipe\\anabranch-${name}`).catch(() => Promise.reject(inUse()));
  return async () => void server.close();
}

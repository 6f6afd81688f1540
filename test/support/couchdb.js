// A real Apache CouchDB on loopback: from the PATH or, failing that, from conda-forge through micromamba.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { temporaryFolder } from './folders.js';
import { freePort } from './free-port.js';
import { polling } from './poll.js';

const INSTALLED = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'anabranch', 'couchdb');

function findProgram() {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/opt/couchdb/bin', join(INSTALLED, 'bin')];
  const found = folders.map((folder) => join(folder, 'couchdb')).find(existsSync);
  if (found) return realpathSync(found);
  console.log(`CouchDB is not on the PATH, so it is installed from conda-forge into ${INSTALLED}.`);
  const { status } = spawnSync('micromamba', ['create', '-q', '-y', '-p', INSTALLED, '-c', 'conda-forge', 'couchdb'], {
    stdio: 'inherit',
  });
  if (status !== 0)
    throw new Error('These tests need CouchDB 3. Put it or micromamba on the PATH, or set COUCHDB_URL.');
  return realpathSync(join(INSTALLED, 'bin', 'couchdb'));
}

const settingsFor = (folder, port, password) => `
[couchdb]
single_node = true
database_dir = ${folder}/data
view_index_dir = ${folder}/data
; So that a search of its files would find any plain text.
file_compression = none
[chttpd]
bind_address = 127.0.0.1
port = ${port}
[admins]
admin = ${password}
[log]
writer = file
file = ${folder}/couch.log
level = warning
`;

/** `stop` and `start` may be called in turn. The port and the data in `folder` stay. */
export async function startCouch() {
  const program = findProgram();
  const etc = join(dirname(program), '..', 'etc');
  const [folder, port, password] = [temporaryFolder(), await freePort(), randomUUID()];
  writeFileSync(join(folder, 'local.ini'), settingsFor(folder, port, password));
  // A node without a name opens no port for Erlang, and idle schedulers that spin would only take time from the tests.
  const machine = readFileSync(join(etc, 'vm.args'), 'utf8').replace(/^-name .*$/m, '');
  writeFileSync(join(folder, 'vm.args'), `${machine}\n+sbwt none\n+sbwtdcpu none\n+sbwtdio none\n`);
  const env = {
    ...process.env,
    COUCHDB_INI_FILES: `${etc}/default.ini ${folder}/local.ini`,
    COUCHDB_ARGS_FILE: `${folder}/vm.args`,
  };
  const url = `http://127.0.0.1:${port}`;
  const couch = { ...serverAt(`http://admin:${password}@127.0.0.1:${port}`), folder, start, stop };
  let child;
  process.on('exit', () => child?.kill('SIGKILL'));

  async function start() {
    const started = (child = spawn(program, [], { env, stdio: 'ignore' }));
    await polling(() => setTimeout(50), 60_000)(async () => {
      if (started.exitCode !== null) throw new Error(`CouchDB ended at once. See ${folder}/couch.log.`);
      return couch.ask('GET', '_users').then(
        ({ db_name: name }) => name,
        () => false,
      );
    }, `CouchDB at ${url}`);
  }

  async function stop(signal = 'SIGKILL') {
    if (child.exitCode !== null || child.signalCode !== null) return;
    await Promise.all([once(child, 'exit'), child.kill(signal)]);
  }

  await start();
  return couch;
}

/** `ask` makes a request as the server's admin, and gives the JSON of any answer. */
function serverAt(adminUrl) {
  const { origin: url, username, password } = new URL(adminUrl);
  const admin = { name: decodeURIComponent(username), password: decodeURIComponent(password) };
  async function ask(method, path, json, login = admin) {
    const headers = {
      authorization: `Basic ${btoa(`${login.name}:${login.password}`)}`,
      'content-type': 'application/json',
      accept: 'application/json',
    };
    return (
      await fetch(`${url}/${path}`, { method, headers, ...(json !== undefined && { body: JSON.stringify(json) }) })
    ).json();
  }
  return { url, adminUrl, admin, ask };
}

/** The server of `COUCHDB_URL`, which holds its admin's name and password, or else one that lasts as long as this file's tests. */
export async function sharedCouch(after) {
  const { COUCHDB_URL, COUCHDB_FOLDER } = process.env;
  if (COUCHDB_URL) return { ...serverAt(COUCHDB_URL), folder: COUCHDB_FOLDER };
  const couch = await startCouch();
  after(() => couch.stop());
  return couch;
}

/** A server that this file's tests may `stop` and `start`. One that the developer gave in `COUCHDB_URL` has neither. */
export async function ownCouch(after) {
  if (process.env.COUCHDB_URL && !process.env.COUCHDB_FOLDER) return sharedCouch(after);
  const couch = await startCouch();
  after(() => couch.stop());
  return couch;
}

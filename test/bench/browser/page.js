import { wrap } from 'comlink';
import { Bridge } from '../../../src/app/bridge/bridge.js';
import { copyAndHome, copyHistory, merge, receive } from './copies.js';
import { answerItem, commit, downloadInstance, history, openItems, restore, startWithFiles, wide } from './stored.js';
import { answerAndAwaitVerdict, join } from './team.js';

const built = new URLSearchParams(location.search).get('engine');
const bridge = new Bridge({ spawn: () => new Worker(built, { type: 'module' }) });

let started;
const worker = () => (started ??= wrap(new Worker(new URL('./worker.js', import.meta.url), { type: 'module' })));

window.bench = {
  automatic: () => worker().automatic(),
  resume: () => worker().resume(),
  width: () => worker().width(),
  commit: () => commit(bridge.api, worker()),
  rawCommit: (count) => worker().rawCommit(count),
  wide: () => wide(bridge.api),
  runItems: () => worker().runItems(),
  openItems: () => openItems(bridge.api),
  answerItem: () => answerItem(bridge.api),
  history: () => history(bridge.api),
  copyAndHome: () => copyAndHome(bridge.api, worker()),
  copyHistory: () => copyHistory(bridge.api, worker()),
  merge: () => merge(bridge.api, worker()),
  receive: (entries) => receive(bridge.api, worker(), entries),
  restore: (wanted) => restore(bridge.api, wanted),
  startWithFiles: (count, size) => startWithFiles(bridge.api, count, size),
  download: (id, passphrase) => downloadInstance(bridge.api, id, passphrase),
  join: (code, tasks) => join(bridge, code, tasks),
  answerAndAwaitVerdict: (ids) => answerAndAwaitVerdict(bridge, ids),
  api: bridge.api,
};

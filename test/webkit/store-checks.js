// Bundled for a page in WebKit.
import { storeChecks } from '../../src/runtime/store-contract.js';
import { indexedDbStore } from '../../worker/store/indexeddb-store.js';

export const runCheck = (at) => storeChecks[at].run(indexedDbStore(`check-${at}`));

// npm run test:team. The tests share one CouchDB, each in a database of its own.
import { startCouch } from '../test/support/couchdb.js';
import { ensureChromium } from './install-browsers.js';
import { nodeTests, runStages } from './stages.js';

ensureChromium();
const couch = process.env.COUCHDB_URL ? undefined : await startCouch();
if (couch) Object.assign(process.env, { COUCHDB_URL: couch.adminUrl, COUCHDB_FOLDER: couch.folder });
try {
  await runStages([{ 'Teams, through CouchDB': nodeTests('test/team') }]);
} finally {
  await couch?.stop();
}

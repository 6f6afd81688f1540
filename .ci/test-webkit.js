// npm run test:webkit
import { ensureWebKit } from './install-browsers.js';
import { nodeTests, runStages } from './stages.js';

ensureWebKit();
await runStages([{ 'Journeys in WebKit': nodeTests('test/webkit') }]);

// npm test
import { ensureChromium } from './install-browsers.js';
import { nodeTests, runStages } from './stages.js';

const fromSource = {
  'Engine, worker and screens in Chromium': 'npm run --silent test:browser',
  'Command line, formats and project rules': nodeTests('test/cli', 'test/formats', 'test/project'),
};
const journeys = { 'Journeys on the production build': nodeTests('test/e2e') };

ensureChromium();
await runStages([fromSource, journeys]);

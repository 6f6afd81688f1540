// npm test
import { ensureChromium } from './install-browsers.js';
import { nodeTests, runStages } from './stages.js';

ensureChromium();
await runStages({
  'Engine, worker and screens in Chromium': 'npm run --silent test:browser',
  'Command line and project rules': nodeTests('test/cli', 'test/project'),
  'Journeys on the production build': nodeTests('test/e2e'),
});

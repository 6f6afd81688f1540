// Everything that .ci/run checks, once the packages are installed.
import { existsSync } from 'node:fs';
import { canHaveWebKit, ensureFirefox } from './install-browsers.js';
import { nodeTests, runStages } from './stages.js';

const CONFORMANCE = '../shared/conformance';

const hasFirefox = ensureFirefox();
if (!hasFirefox) console.log('Firefox is not installed and cannot be installed here, so its stages are left out.');
const hasWebKit = canHaveWebKit();
if (!hasWebKit) console.log('WebKitGTK is not installed and cannot be installed here, so its stage is left out.');

const checks = {
  Format: 'npx biome format',
  Lint: 'npm run --silent lint',
  Types: 'npm run --silent typecheck',
  'Import rules': 'npm run --silent check:imports',
  Languages: 'npm run --silent languages -- check',
};
const conformance = existsSync(CONFORMANCE) && {
  Conformance: `node ${CONFORMANCE}/run.mjs ${CONFORMANCE}/apitomy/*.json ${CONFORMANCE}/scenarios/*.json ${CONFORMANCE}/scopes.json`,
  'BPMN conformance': `node ${CONFORMANCE}/bpmn.mjs`,
  'XLSForm conformance': `node .ci/check-xlsforms.js ${CONFORMANCE}/xlsform`,
};
const inFirefox = hasFirefox && {
  'Offline journey in Firefox': nodeTests('test/firefox'),
  'Storage, forms and files in Firefox': 'BROWSER=firefox npm run --silent test:browser',
};
// This stage installs WebKit itself, while the other line is at work.
const inWebKit = hasWebKit && { 'Journeys in WebKit': 'node .ci/test-webkit.js' };

// `npm test` uses two cores by itself, and makes the build that the second round needs.
await runStages(
  [{ ...checks, Tests: 'npm test' }],
  [
    { ...conformance, 'Teams, through CouchDB': 'node .ci/test-team.js', ...inWebKit },
    { ...inFirefox, 'Installed from a tarball and from git': nodeTests('test/package') },
  ],
);

// Everything that .ci/run checks, once the packages are installed.
import { existsSync } from 'node:fs';
import { ensureFirefox } from './install-browsers.js';
import { nodeTests, runStages } from './stages.js';

const CONFORMANCE = '../shared/conformance';

const hasFirefox = ensureFirefox();
if (!hasFirefox) console.log('Firefox is not installed and cannot be installed here, so its stages are left out.');

await runStages(
  {
    Format: 'npx biome format',
    Lint: 'npm run --silent lint',
    Types: 'npm run --silent typecheck',
    'Import rules': 'npm run --silent check:imports',
    Languages: 'npm run --silent languages -- check',
    Tests: 'STAGES_IN_TURN=1 npm test',
    ...(existsSync(CONFORMANCE) && {
      Conformance: `node ${CONFORMANCE}/run.mjs ${CONFORMANCE}/apitomy/*.json ${CONFORMANCE}/scenarios/*.json ${CONFORMANCE}/scopes.json`,
      'BPMN conformance': `node ${CONFORMANCE}/bpmn.mjs`,
      'XLSForm conformance': `node .ci/check-xlsforms.js ${CONFORMANCE}/xlsform`,
    }),
    ...(hasFirefox && { 'Offline journey in Firefox': nodeTests('test/firefox') }),
  },
  // These have the second core. Only the last needs the build, which `npm test` has made long before its turn.
  {
    ...(hasFirefox && { 'Worker and screens in Firefox': 'BROWSER=firefox npm run --silent test:browser' }),
    'Installed from a tarball and from git': nodeTests('test/package'),
    'Teams, through CouchDB': 'node .ci/test-team.js',
  },
);

import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher, puppeteerCore } from '@web/test-runner-chrome';
import { CHROMIUM_FLAGS, findLightChromium, firefoxOptions, PUPPETEER_OPTIONS } from './test/support/browsers.js';
import { bundleWorkerPlugin } from './test/support/bundle-worker.js';
import { freePort } from './test/support/free-port.js';
import { httpTargetPlugin } from './test/support/http-target.js';

const { BROWSER, SEED, RUNS } = process.env;
const MINUTE = 60_000;
const testTimeout = RUNS ? 600 * MINUTE : MINUTE;

const EVERY_TEST = [
  'test/**/*.test.js',
  '!test/{bench,cli,e2e,firefox,formats,package,project,spreadsheet,team,webkit}/**',
];
/** Storage, workers, requests, cryptography, form controls and files. Every test twice would not fit in CI's time. */
const WHERE_BROWSERS_DIFFER = [
  'test/{actions,crypto,runtime,worker}/**/*.test.js',
  'test/app/{bridge,form,offline,transfer}/*.test.js',
];

const isCatalogue = (path) => /^\/src\/app\/languages\/.*\.json$/.test(path);

/** Does for the unbundled sources what the bundler does for the app. */
const sources = {
  name: 'sources',
  resolveImport({ source, context }) {
    // Dexie's default entry wraps a script that cannot run as a module in a worker.
    if (source === 'dexie') return '/node_modules/dexie/dist/modern/dexie.mjs';
    const typed = source.replace(/\.js$/, '.ts');
    return source.startsWith('.') && existsSync(join('.', dirname(context.path), typed)) ? typed : undefined;
  },
  resolveMimeType: ({ path, query }) => ('inline' in query || isCatalogue(path) ? 'js' : undefined),
  transform({ path, query, body }) {
    if ('inline' in query) return `export default ${JSON.stringify(body)};`;
    if (isCatalogue(path)) return `export default ${body};`;
    const host = path.startsWith('/test/app/') ? "import '/test/app/stock-host.js';" : '';
    if (path.endsWith('.test.js')) return `import '/test/support/readable-failures.js';${host}${body}`;
    if (!/^\/node_modules\/(papaparse|axe-core)\//.test(path)) return undefined;
    return `const module = { exports: {} }, exports = module.exports;${body}\nexport default module.exports;`;
  },
};

function servePublicAtRoot(context, next) {
  if (/^\/(examples[./]|icons\/)/.test(context.url)) context.url = `/public${context.url}`;
  return next();
}

async function createPage({ context }) {
  const page = await context.newPage();
  page.setDefaultTimeout(2 * MINUTE);
  // A screen that asks before it is left would keep the runner from going on to the next file.
  page.on('dialog', (dialog) => dialog.accept());
  return page;
}

export default {
  files: BROWSER === 'firefox' ? WHERE_BROWSERS_DIFFER : EVERY_TEST,
  // The runner listens on every interface when told "localhost" or "127.0.0.1". This spelling binds loopback only.
  hostname: '127.1',
  port: await freePort(),
  nodeResolve: { browser: true },
  plugins: [
    bundleWorkerPlugin(),
    sources,
    esbuildPlugin({ ts: true, target: 'esnext', tsconfig: 'tsconfig.json' }),
    httpTargetPlugin(),
  ],
  middleware: [servePublicAtRoot],
  // Test files share one origin, with its databases and channels, and only the front tab gets frames and focus.
  concurrency: 1,
  staticLogging: !process.stdout.isTTY,
  browsers: [
    chromeLauncher({
      puppeteer: puppeteerCore,
      createPage,
      launchOptions:
        BROWSER === 'firefox'
          ? firefoxOptions()
          : { executablePath: findLightChromium(), args: CHROMIUM_FLAGS, ...PUPPETEER_OPTIONS },
    }),
  ],
  browserStartTimeout: 2 * MINUTE,
  testsStartTimeout: 2 * MINUTE,
  testsFinishTimeout: 5 * testTimeout,
  testFramework: { config: { timeout: testTimeout, forbidOnly: Boolean(process.env.CI) } },
  filterBrowserLogs: ({ args }) => !String(args[0]).startsWith('Lit is in dev mode'),
  testRunnerHtml: (framework) => `<!doctype html>
    <html lang="en">
      <title>Anabranch tests</title>
      <link rel="stylesheet" href="/src/app/ui/tokens.css">
      <script>globalThis.testEnvironment = ${JSON.stringify({ SEED, RUNS })};</script>
      <script type="module" src="${framework}"></script>
    </html>`,
};

import { readFileSync, statSync } from 'node:fs';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import manifest from './package.json' with { type: 'json' };
import { LANGUAGES } from './src/app/languages/languages.ts';
import { ENGINE_WORKER, PAGE_POLICY } from './src/cli/policy.ts';

/** `public/browser-check.js` turns older ones away, and `index.html` and docs/hosting.md name these. */
const OLDEST_BROWSERS = ['safari17.5', 'ios17.5', 'chrome123', 'edge123', 'firefox125'];

/** A clock that is before this is wrong. It is not the time of building, which would make every rebuild an update. */
const builtAt = Math.floor(statSync(new URL('package.json', import.meta.url)).mtimeMs);

const link = (attrs) => ({ tag: 'link', attrs, injectTo: 'head' });

/** The policy goes into the page as well, for hosts that cannot send headers. It binds only what follows it. */
const head = {
  name: 'head',
  apply: 'build',
  transformIndexHtml: (html) => ({
    html: html.replace(
      /<meta charset[^>]*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${PAGE_POLICY}">`,
    ),
    tags: [
      { tag: 'meta', attrs: { name: 'version', content: manifest.version }, injectTo: 'head' },
      { tag: 'meta', attrs: { name: 'built', content: String(builtAt) }, injectTo: 'head' },
      link({ rel: 'manifest', href: 'manifest.webmanifest' }),
      link({ rel: 'icon', href: 'icons/icon.svg', type: 'image/svg+xml' }),
      link({ rel: 'apple-touch-icon', href: 'icons/apple-touch-icon.png' }),
    ],
  }),
};

const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), 'utf8'));

/** The web app manifest, again in each other language. The page links to the one that it speaks. */
const manifests = {
  name: 'manifests',
  generateBundle() {
    const english = readJson('public/manifest.webmanifest');
    for (const { tag, direction } of LANGUAGES.slice(1)) {
      const description = readJson(`src/app/languages/${tag}/screens.json`)[english.description] ?? english.description;
      const source = JSON.stringify({ ...english, description, lang: tag, dir: direction });
      this.emitFile({ type: 'asset', fileName: `manifest.${tag}.webmanifest`, source });
    }
  },
};

const nameWorker = ({ facadeModuleId }) =>
  `${facadeModuleId.endsWith('/worker/main.ts') ? ENGINE_WORKER : 'assets/[name]'}-[hash].js`;

export default defineConfig({
  root: 'src/app',
  base: './',
  publicDir: '../../public',
  // The build that the tests run. Dexie's default is compiled down for old browsers, and larger.
  resolve: { alias: { dexie: 'dexie/dist/modern/dexie.mjs' } },
  build: {
    target: OLDEST_BROWSERS,
    outDir: '../../dist/app',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    license: { fileName: 'licenses.txt' },
  },
  worker: { format: 'es', rolldownOptions: { output: { entryFileNames: nameWorker } } },
  plugins: [
    head,
    manifests,
    VitePWA({
      strategies: 'injectManifest',
      srcDir: '../../worker/service',
      filename: 'service-worker.ts',
      injectRegister: false,
      manifest: false,
      injectManifest: { globPatterns: ['**/*'], globIgnores: ['actions.js'], rollupFormat: 'iife' },
    }),
  ],
});

import { build } from 'vite';

const ENTRY = 'test/support/engine-worker.js';

async function bundle() {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    build: { write: false, minify: false, rolldownOptions: { input: ENTRY, output: { codeSplitting: false } } },
  });
  return output[0].code;
}

/** Serves the tests' engine worker as one file. Most tests start one, and separate modules load slowly. */
export function bundleWorkerPlugin() {
  let bundling;
  return {
    name: 'bundle-worker',
    async serve({ path }) {
      if (path !== `/${ENTRY}`) return undefined;
      bundling ??= bundle();
      return { body: await bundling, type: 'js' };
    },
  };
}

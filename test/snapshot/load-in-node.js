import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'vite';

/** Imports a module of this folder in Node. It is bundled first, since it imports TypeScript, some of it on demand. */
export async function loadInNode(name) {
  const outDir = await mkdtemp(join(tmpdir(), 'anabranch-'));
  try {
    await build({
      configFile: false,
      publicDir: false,
      logLevel: 'error',
      ssr: { noExternal: true },
      build: {
        ssr: fileURLToPath(new URL(`${name}.js`, import.meta.url)),
        outDir,
        rolldownOptions: { output: { entryFileNames: 'bundle.mjs', codeSplitting: false } },
      },
    });
    return await import(pathToFileURL(join(outDir, 'bundle.mjs')).href);
  } finally {
    await rm(outDir, { recursive: true });
  }
}

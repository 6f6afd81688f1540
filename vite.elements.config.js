// Builds `anabranch-flow/elements` with its libraries inside, so that it needs neither a bundler nor an import map.
import { defineConfig } from 'vite';
import app from './vite.config.js';

export default defineConfig({
  publicDir: false,
  resolve: app.resolve,
  build: {
    ...app.build,
    outDir: 'dist/elements',
    lib: {
      formats: ['es'],
      // The two runtimes are here for a page without a bundler, which cannot follow their bare imports.
      entry: {
        index: 'src/app/embed/index.ts',
        runtime: 'src/runtime/index.ts',
        indexeddb: 'worker/indexeddb.ts',
        server: 'src/app/embed/server.ts',
      },
    },
    rolldownOptions: {
      // The stock app loads these on demand, and here another screen has them anyway.
      checks: { ineffectiveDynamicImport: false },
      output: { minify: true, entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
    },
  },
});

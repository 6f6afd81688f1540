import { describe, it } from 'node:test';
import { expect } from 'chai';
import { findCycles } from '../../.ci/import-cycles.js';
import { findBreaches } from '../../.ci/import-rules.js';

describe('the import rules', () => {
  for (const [file, text] of [
    ['src/expression/a.ts', "import 'valibot';"],
    ['src/workflow/a.ts', "import type { State } from '../engine/state.js';"],
    ['src/engine/a.ts', "export * from '../snapshot/log.js';"],
    ['src/engine/a.ts', "import { readFile } from 'node:fs';"],
    ['src/protocol/a.ts', "import { step } from '../engine/step.js';"],
    ['src/runtime/a.ts', "import type { Table } from 'dexie';"],
    ['src/runtime/a.ts', "import { expose } from 'comlink';"],
    ['src/runtime/a.ts', "import '../../worker/serve.js';"],
    ['worker/a.ts', "import { html } from 'lit';"],
    ['worker/host/a.ts', "// Größe\nawait import('../../src/app/router.js');"],
    ['src/app/a.ts', "import Dexie from 'dexie';"],
    ['src/app/a.ts', "import type { Core } from '../../src/runtime/core.js';"],
    ['src/app/inbox/a.ts', "import { Workbox } from 'workbox-window';"],
    ['src/cli/a.ts', "import '../app/main.js';"],
    ['src/elsewhere/a.ts', ''],
  ]) {
    it(`refuse ${JSON.stringify(text)} in ${file}`, () => {
      expect(findBreaches(file, text)).to.have.length(1);
    });
  }

  for (const [file, text] of [
    ['src/engine/joins/a.ts', "import '../../workflow/graph.js'; import '../state.js'; import 'tinyqueue';"],
    ['src/protocol/a.ts', "import type { State } from '../engine/state.js';"],
    ['src/app/a.ts', "// Größe\nawait import('./b.js'); // import 'dexie';"],
  ]) {
    it(`allow ${JSON.stringify(text)} in ${file}`, () => {
      expect(findBreaches(file, text)).to.deep.equal([]);
    });
  }
});

describe('the search for import cycles', () => {
  const cyclesIn = (sources) => findCycles(new Map(Object.entries(sources)));

  it('finds one that goes through a type or a lazy import', () => {
    const sources = { 'src/a.ts': "import type { B } from './b.js';", 'src/b.ts': "await import('./a.js');" };
    expect(cyclesIn(sources)).to.deep.equal([['src/a.ts', 'src/b.ts', 'src/a.ts']]);
  });

  it('takes two ways to one file for none', () => {
    const sources = { 'a.ts': "import './b.js'; import './c.js';", 'b.ts': "import './c.js';", 'c.ts': '' };
    expect(cyclesIn(sources)).to.deep.equal([]);
  });
});

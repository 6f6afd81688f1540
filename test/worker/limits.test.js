// The limits in docs/limits.md that no test of their own part reaches.
import { expect } from 'chai';
import { step } from '../../src/engine/step.js';
import { evaluateExpression } from '../../src/engine/index.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { LIMITS } from '../../src/workflow/limits.js';
import { dumpDatabase } from '../support/audit.js';
import { failureOf, useEngine } from '../support/engine.js';
import { sketch } from '../support/sketch.js';
import { refusalOf } from './exchange/files.js';
import { NOTE, newId, sequence, task } from './workflows.js';

const nested = (levels) => `${'['.repeat(levels)}${']'.repeat(levels)}`;

/** Takes up one megabyte of memory. */
const megabytes = (count) => new File(Array(count).fill(new Blob([new Uint8Array(2 ** 20)])), 'large.json');

describe('a workflow', () => {
  const codes = (workflow) => compileWorkflow(workflow).problems.map(({ code }) => code);

  it('with too many edges is refused before any is read', () => {
    expect(codes({ nodes: [], edges: Array(LIMITS.edges + 1) })).to.deep.equal(['WORKFLOW_TOO_LARGE']);
  });

  it('whose analysis would take quadratic time is refused', () => {
    // Every branch but one runs down the same long way, in search of a step that all of them reach.
    const branches = Array.from({ length: 1700 }, (_, i) => `start>b${i}>t0 t${i}>t${i + 1}`);
    expect(codes(sketch(`start>apart>end2 t1700>end ${branches.join(' ')}`))).to.include('WORKFLOW_TOO_COMPLEX');
  });
});

describe('a pattern', () => {
  it('that is too long or too deep fails its expression', () => {
    const match = (pattern) => () => evaluateExpression("'a'.matches(context.pattern)", { context: { pattern } });
    expect(match('a'.repeat(20_001))).to.throw('too long');
    expect(match('('.repeat(102))).to.throw('too deeply');
  });
});

describe('an instance', () => {
  it('refuses to keep one event too many', () => {
    const receiver = { type: 'receive-event', config: { eventType: 'paid', lookback: 'P1D' } };
    const { graph } = compileWorkflow(sketch('start>a>r>end', { r: receiver }));
    let { state } = step(graph, undefined, { type: 'start', id: 'start', instanceId: 'i', context: {}, at: 0 });
    const deliver = (id) => step(graph, state, { type: 'event', id, at: 0, event: { type: 'paid' }, keep: true });
    for (let i = 0; i < LIMITS.keptEvents; i++) ({ state } = deliver(`${i}`));
    expect(deliver('more').refusal.code).to.equal('TOO_LARGE');
  });
});

describe('the worker', () => {
  const device = useEngine();

  it('refuses values, drafts and attachments past their limits, and stores nothing of them', async () => {
    const { engine } = device;
    const form = await device.task(await device.start(sequence('one', [task('a', NOTE)])), 'a');
    const before = await dumpDatabase(device.name);
    const calls = [{ note: 'x'.repeat(5_000_001) }, { note: JSON.parse(nested(LIMITS.nesting)) }].flatMap((values) => [
      engine.answer({ id: newId(), ...form, output: values }),
      engine.saveDraft(form, { formId: 'form', values }),
    ]);
    for (const { code } of await Promise.all([...calls, engine.putAttachment(form, megabytes(48))].map(failureOf))) {
      expect(code).to.equal('TOO_LARGE');
    }
    expect(await dumpDatabase(device.name)).to.deep.equal(before);
    await engine.answer({ id: newId(), ...form, output: { note: 'x'.repeat(100_000) } });
  });

  it('refuses a file past the size limit', async () => {
    expect((await refusalOf(device, new File(['{"name":"', megabytes(257)], 'large.json'))).code).to.equal('TOO_LARGE');
  });

  it('refuses an encrypted file whose key would take too long to derive', async () => {
    const [head, ...parts] = await (await fetch('/test/worker/exchange/fixtures/encrypted-v1.json')).json();
    const file = new File([JSON.stringify([{ ...head, iterations: 5_000_001 }, ...parts])], 'slow.json');
    expect((await refusalOf(device, file, { passphrase: 'open the fixture' })).message).to.include('iterations');
  });
});

import { expect } from 'chai';
import fc from 'fast-check';
import { auditDatabase } from '../support/audit.js';
import { describeOnBothStores, failureOf, useOtherDevice } from '../support/engine.js';
import { checkProperty } from '../support/property.js';
import { ANSWER, structuredWorkflow } from '../support/random-workflow.js';
import { DAY, HOUR, MONDAY, newId, sequence, task, useAuditedEngine, vote, wait } from './workflows.js';

async function send(from, to, id) {
  const { blob, marks } = await from.engine.exportInstances([id]);
  if (marks) await from.engine.exportFinished(marks);
  const { files } = await to.engine.importFiles([new File([blob], 'snapshot.json')]);
  expect(files[0].error).to.equal(undefined);
}

describeOnBothStores('the store’s derived rows', () => {
  const home = useAuditedEngine();
  const copy = useOtherDevice({ frozenAt: MONDAY });

  const pick = (list, n) => list[n % list.length];
  const MOVES = {
    answer: ({ tasks }, n, output) => tasks[0] && home.engine.answer({ id: newId(), ...pick(tasks, n), output }),
    assign: ({ id, tasks }, n) =>
      tasks[0] && home.operate(id, { type: 'assign', visit: pick(tasks, n).visit, to: n % 2 ? 'Chair' : null }),
    cancel: ({ id, state: { activeBranches: tokens } }, n) =>
      tokens[0] && home.operate(id, { type: 'cancel-branch', visit: pick(tokens, n).id }),
    resolve: ({ id, state: { incidents } }, n) =>
      incidents[0] &&
      home.operate(id, { type: 'resolve', incident: incidents[0].id, resolution: pick(['fire', 'retry', 'skip'], n) }),
    sleep: () => home.advance(DAY),
    send: ({ id }) => send(home, copy, id),
  };
  const move = fc.tuple(fc.constantFrom('answer', 'answer', ...Object.keys(MOVES)), fc.nat(), ANSWER);

  it('agree with the state after every command of a random run, written step by step or whole', () =>
    checkProperty(
      fc.asyncProperty(structuredWorkflow, fc.array(move, { minLength: 8, maxLength: 16 }), async (workflow, moves) => {
        const id = await home.start(workflow, { go: true });
        for (const [name, n, output] of moves) {
          try {
            await MOVES[name](await home.engine.getInstance(id), n, output);
          } catch (error) {
            if (!['NOT_IN_AUDIENCE', 'INVALID_COMMAND', 'DEADLINE_PASSED'].includes(error.code)) throw error;
          }
          await auditDatabase(home.name);
        }
        await send(home, copy, id);
        await auditDatabase(copy.name);
        const done = async ({ engine }) =>
          (await engine.listTasks({ view: 'done', limit: 1000 })).items.map((row) => ({ ...row, home: undefined }));
        expect(await done(copy)).to.deep.equal(await done(home));
        for (const { engine } of [home, copy]) await engine.deleteInstance(id);
      }),
      10,
    ));

  it('count a copy’s answer as unsent, then as unconfirmed, until home’s file comes back', async () => {
    const id = await home.start(vote());
    await send(home, copy, id);
    const request = { id: newId(), ...(await copy.task(id, 'a')), output: { yes: true } };
    for (let i = 0; i < 2; i++) expect((await copy.engine.answer(request)).pending).to.equal(true);
    const attention = async () => (await copy.engine.countInbox()).attention;
    expect(await attention()).to.include({ unsent: 1, unconfirmed: 0 });
    expect(await copy.engine.getTask(request)).to.include({ unconfirmed: true, home: false });
    expect((await failureOf(copy.operate(id, { type: 'cancel' }))).code).to.equal('HOME_ONLY');
    await send(copy, home, id);
    expect(await attention()).to.include({ unsent: 0, unconfirmed: 1 });
    await send(home, copy, id);
    expect(await attention()).to.include({ unsent: 0, unconfirmed: 0 });
    expect((await copy.engine.getTask(request)).unconfirmed).to.equal(false);
    await auditDatabase(copy.name);
  });

  it('follow an answer that waits at home behind a timer', async () => {
    const id = await home.start(sequence('cure', [wait('pause', 'PT1H'), task('check')]));
    await send(home, copy, id);
    await copy.advance(HOUR);
    await copy.answer(id, 'check');
    await send(copy, home, id);
    await auditDatabase(home.name);
    expect((await home.engine.getInstance(id)).status).to.equal('waiting');
    await home.advance(HOUR);
    expect((await home.engine.getInstance(id)).status).to.equal('completed');
  });
});

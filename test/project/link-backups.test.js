import { describe, it } from 'node:test';
import { expect } from 'chai';
import { ballot, fates, HOUR, Person, twoBallots } from '../links/people.js';
import { BASE } from '../links/codes.js';
import { sketch } from '../support/sketch.js';

const backupOf = async ({ runtime }) => new File([(await runtime.exportBackup()).blob], 'backup');

async function opened(t, workflow = twoBallots()) {
  const sam = await new Person(t, 'Sam').start(workflow);
  const ann = sam.meet('Ann');
  const taskId = await ann.runtime.receiveLink((await sam.linkFor('Ann')).url);
  return { sam, ann, taskId, newPhone: sam.meet('Ann') };
}

describe('a backup of a task that came by link', () => {
  it('brings an answer that was never sent, with its attachment, to another device', async (t) => {
    const outputs = [{ name: 'photo', type: 'object', widget: 'file' }];
    const { sam, ann, taskId, newPhone } = await opened(
      t,
      sketch('start>ann>end', { ann: ballot('Ann', { outputs }) }),
    );
    const bytes = crypto.getRandomValues(new Uint8Array(9000));
    const hash = await ann.runtime.putAttachment({ linkTask: taskId }, new Blob([bytes]));
    await ann.answer(taskId, { photo: { hash, name: 'a.bin', type: '', size: bytes.length } });

    const backup = await backupOf(ann);
    expect((await newPhone.takeIn(backup)).items[0].sentences.join(' ')).to.include('1 task that came by link');
    expect((await newPhone.takeIn(backup)).items[0].outcome).to.equal('nothing-new');
    expect((await newPhone.runtime.countInbox()).byLink).to.equal(1);
    const { file } = await newPhone.runtime.writeReply(taskId, { base: BASE });
    expect(fates(await sam.takeIn(new File([file], 'reply.txt')))).to.deep.equal([['Ann', 'applied']]);
    expect(await sam.runtime.getAttachment(hash)).to.deep.equal(bytes);
  });

  it('brings its draft', async (t) => {
    const { ann, taskId, newPhone } = await opened(t);
    await ann.runtime.saveDraft({ linkTask: taskId }, { formId: 'form', values: { comment: 'Half a thought' } });
    await newPhone.takeIn(await backupOf(ann));
    expect((await newPhone.runtime.getLinkTask(taskId)).from).to.equal('Sam');
    const [draft] = await newPhone.runtime.listDrafts({ linkTask: taskId });
    expect(draft.values).to.deep.equal({ comment: 'Half a thought' });
  });

  it('undoes neither a later answer nor its having been sent', async (t) => {
    const { ann, taskId } = await opened(t);
    const blank = await backupOf(ann);
    await ann.answer(taskId, { vote: 'for' });
    const first = await backupOf(ann);
    ann.world.now += HOUR;
    await ann.answer(taskId, { vote: 'against' });
    const unsent = await backupOf(ann);
    await ann.runtime.noteReplySent(taskId, 'copy');

    expect((await ann.takeIn(blank, first, unsent)).items[0].outcome).to.equal('nothing-new');
    const { answer } = await ann.runtime.getLinkTask(taskId);
    expect([answer.output.vote, answer.sent.way]).to.deep.equal(['against', 'copy']);
  });
});

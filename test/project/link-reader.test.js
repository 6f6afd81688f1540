import { describe, it } from 'node:test';
import { expect } from 'chai';
import fc from 'fast-check';
import { bytesOf, quoted, taskIn, withBytes, withJson, withTask } from '../links/codes.js';
import { fates, pasted, Person, twoBallots } from '../links/people.js';
import { checkProperty } from '../support/property.js';

async function sent(t) {
  const outputs = [
    { name: 'vote', options: [{ value: 'for' }], showIf: 'true', requiredIf: 'form.rows.size() > 0' },
    { name: 'rows', type: 'object', widget: 'repeat', fields: [{ name: 'cost', type: 'number', min: 0 }] },
  ];
  const sam = await new Person(t, 'Sam').start(twoBallots({ outputs, body: 'About ${1 + 1}', inputs: { Sum: '2' } }));
  const ann = sam.meet('Ann');
  const { url } = await sam.linkFor('Ann');
  const preview = (text) => sam.runtime.previewImport([pasted(text)]);
  return { sam, ann, url, preview, reply: await ann.replyTo({ url }, { vote: 'for' }) };
}

const COUNTS = [['Ann', 'applied']];

describe('a reply that has been through mail or chat', () => {
  const MANGLINGS = {
    'followed by a full stop': (reply) => `Here it is: ${reply}. Thanks`,
    'followed at once by words': (reply) => `${reply}\nSent from my phone`,
    'in angle brackets': (reply) => `<${reply}>`,
    'with soft line ends': (reply) => quoted(reply, 75, '').replaceAll('\r\n', '=\r\n'),
    'with invisible places to break': (reply) => reply.replaceAll(/.{20}/g, '$&\u200B'),
    'inside a mail filter’s link': (reply) => `https://filter.example/?url=${encodeURIComponent(reply)}&data=1`,
    'beside its own shortened preview': (reply) => `${reply.slice(0, 48)}…\n${reply}\n${reply.slice(0, 90)}…`,
  };
  for (const [how, mangle] of Object.entries(MANGLINGS)) {
    it(`is read ${how}`, async (t) => {
      const { preview, reply } = await sent(t);
      const report = await preview(mangle(reply));
      expect(report.files).to.deep.equal([{ name: 'pasted' }]);
      expect(fates(report)).to.deep.equal(COUNTS);
    });
  }

  it('is read however it is wrapped and quoted, above the link that it answers', async (t) => {
    const { preview, reply, url } = await sent(t);
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 120 }),
      fc.constantFrom('', '>', '> > ', '\t'),
      async (width, prefix) => {
        const report = await preview(`Ann wrote:\n${quoted(reply, width, prefix)}\nSam wrote:\n${quoted(url)}`);
        expect(report.items).to.have.length(1);
        expect(fates(report)).to.deep.equal(COUNTS);
      },
    );
    await checkProperty(property, 20);
  });

  it('is read from a chat that was saved as a file', async (t) => {
    const { sam, reply } = await sent(t);
    expect(fates(await sam.takeIn(new File([`[7/1/30, 09:12] Ann: `, reply], 'chat.txt')))).to.deep.equal(COUNTS);
  });

  it('says that it is cut short, wherever it is cut and whatever follows', async (t) => {
    const { preview, reply } = await sent(t);
    const cuts = fc.integer({ min: reply.indexOf('/ab1') + 4, max: reply.length - 2 });
    const property = fc.asyncProperty(
      cuts,
      fc.constantFrom('', '…', ` ${'... more '.repeat(9)}`),
      async (cut, after) => {
        expect((await preview(reply.substring(0, cut) + after)).files[0].error.message).to.include('cut short');
      },
    );
    await checkProperty(property);
  });
});

/** A copy of `value` with the member that `steps` lead to replaced. */
function mutated(value, [step, ...steps], replacement) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (step === undefined || keys.length === 0) return replacement;
  const key = keys[step % keys.length];
  const copy = Array.isArray(value) ? [...value] : { ...value };
  return Object.assign(copy, { [key]: mutated(value[key], steps, replacement) });
}

describe('the reader of links', () => {
  /** A link is refused with a reason, or gives a task that can be answered or refused by its own rules. */
  async function expectHandled({ runtime }, url) {
    try {
      const taskId = await runtime.receiveLink(url);
      await runtime
        .answerLinkTask({ id: 'form', taskId, name: 'Ann', output: { rows: [{ cost: 1 }] } })
        .finally(() => runtime.removeLinkTask(taskId));
    } catch (error) {
      expect(error.code, error.message).to.be.oneOf([
        'BAD_FILE',
        'INVALID_ANSWER',
        'DEADLINE_PASSED',
        'INVALID_COMMAND',
      ]);
    }
  }

  it('takes any bytes under a right checksum without a fault', async (t) => {
    const { sam, url, reply, preview } = await sent(t);
    const eve = sam.meet('Eve');
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const edited = (address, changes, length) => {
      const bytes = bytesOf(address);
      for (const [at, byte] of changes) bytes[at % bytes.length] ^= byte || 1;
      return withBytes(address, bytes.subarray(0, length ?? undefined));
    };
    const property = fc.asyncProperty(
      edits,
      fc.option(fc.integer({ min: 1, max: 600 }), { freq: 2 }),
      async (changes, length) => {
        await expectHandled(eve, edited(url, changes, length));
        const changed = edited(reply, changes, length);
        if (changed !== reply) expect((await preview(changed)).items).to.deep.equal([]);
      },
    );
    await checkProperty(property, 150);
  });

  it('takes any JSON in any place of a task without a fault', async (t) => {
    const { sam, url } = await sent(t);
    const [eve, task] = [sam.meet('Eve'), taskIn(url)];
    const steps = fc.array(fc.nat(), { maxLength: 5 });
    const property = fc.asyncProperty(
      fc.constantFrom('task', 'shown', 'fields'),
      steps,
      fc.jsonValue({ maxDepth: 2 }),
      (part, path, value) => {
        const fields = part === 'fields' ? mutated(task.shown.fields, path, value) : task.shown.fields;
        const shown = part === 'shown' ? mutated(task.shown, path, value) : { ...task.shown, fields };
        return expectHandled(eve, withTask(url, part === 'task' ? mutated(task, path, value) : { ...task, shown }));
      },
    );
    await checkProperty(property, 300);
  });

  it('refuses a link that expands too far, nests too deeply or asks too much, and stores nothing', async (t) => {
    const { sam, url } = await sent(t);
    const [{ runtime }, task] = [sam.meet('Eve'), taskIn(url)];
    const refusal = (address) => runtime.receiveLink(address).catch(({ message }) => message);
    expect(await refusal(withJson(url, ' '.repeat(30_000_000)))).to.include('more than 1 MB');
    expect(await refusal(withJson(url, '['.repeat(100_000) + ']'.repeat(100_000)))).to.include('does not hold');
    const fields = Array.from({ length: 501 }, (_, at) => ({ name: `f${at}` }));
    expect(await refusal(withTask(url, { ...task, shown: { ...task.shown, fields } }))).to.include('does not hold');
    expect(await refusal(url.replace('/ab1', '/ab2'))).to.include('newer version');
    expect(await runtime.listLinkTasks()).to.deep.equal([]);
  });

  it('refuses a text that is too long, has too many links or has none', async (t) => {
    const { preview } = await sent(t);
    const refusal = async (text) => (await preview(text)).files[0].error.message;
    expect(await refusal('x'.repeat(10_000_001))).to.include('longer than 10 MB');
    expect(await refusal('#/reply/ab1zzzzzz'.repeat(5001))).to.include('more than 5000 links');
    expect(await refusal('See you on Monday')).to.include('holds no link');
  });
});

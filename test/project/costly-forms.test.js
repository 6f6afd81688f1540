import { describe, it } from 'node:test';
import { expect } from 'chai';
import { taskIn, withTask } from '../links/codes.js';
import { ballot, Person, twoBallots } from '../links/people.js';
import { sketch } from '../support/sketch.js';

const failureOf = (promise) =>
  promise.then(
    () => expect.fail('It did not fail.'),
    (error) => error,
  );

/** It stays under the limit of one expression. */
const COSTLY = '(f -> f(f, 15))((f, n) -> n == 0 ? true : f(f, n - 1) && f(f, n - 1))';
const fieldsWith = (count, members) => Array.from({ length: count }, (_, at) => ({ name: `q${at}`, ...members }));

describe('a form whose rules are too much work between them', () => {
  const PLACES = {
    conditions: { requiredIf: COSTLY },
    calculations: { calculate: COSTLY },
    labels: { label: `\${form.q0 == 1 || ${COSTLY}}` },
    notes: { widget: 'note', body: `\${${COSTLY}}` },
  };
  for (const [place, members] of Object.entries(PLACES)) {
    it(`is not opened as a link: ${place}`, async (t) => {
      const sam = await new Person(t, 'Sam').start(twoBallots());
      const { runtime } = sam.meet('Ann');
      const { url } = await sam.linkFor('Ann');
      const task = taskIn(url);
      const withFields = (count) =>
        withTask(url, { ...task, shown: { ...task.shown, fields: fieldsWith(count, members) } });
      expect((await failureOf(runtime.receiveLink(withFields(500)))).message).to.include('too much work');
      expect(await runtime.listLinkTasks()).to.deep.equal([]);
      expect(await runtime.receiveLink(withFields(2))).to.be.a('string');
    });
  }

  it('is not written as a link, and refuses an answer rather than skip a rule', async (t) => {
    const outputs = fieldsWith(500, { requiredIf: COSTLY });
    const sam = await new Person(t, 'Ann').start(sketch('start>ann>end', { ann: ballot('Ann', { outputs }) }));
    expect((await failureOf(sam.linkFor('Ann'))).message).to.include('too much work');
    const { instanceId, by } = sam;
    const { visit } = await sam.row('Ann');
    const error = await failureOf(sam.runtime.answer({ id: 'form', by, instanceId, visit, output: {} }));
    expect(error.message).to.include('more than 20,000,000 steps');
  });
});

import { expect } from 'chai';
import { expectAccessible } from '../../../support/accessible.js';
import { config, edge, node, sample, spoiled, top } from '../../../workflow/checks/sample.js';
import { drawing, usePanel } from './panel.js';

describe('the properties panel', () => {
  const open = usePanel();

  async function buildVote() {
    const panel = await open(drawing());
    for (const id of ['a', 'b', 'c']) {
      await panel.showNode(id);
      await panel.press('Add field');
      await panel.type('Label', 'In favour');
      await panel.choose('Kind', 'Yes or no');
      await panel.press('Required');
    }
    await panel.showNode('count');
    await panel.choose('Continue', 'When enough say yes');
    await panel.press('Set a deadline');
    return panel;
  }

  it('builds a vote of 2 out of 3 with a deadline, with no expression typed', async () => {
    const panel = await buildVote();
    await panel.type('Deadline', '4');
    await panel.press('Add reminder');
    await panel.press('Add list');
    expect(panel.text).to.include('Continue when 2 of 3 say yes, or 4 days after the first arrives.');
    await panel.press(/^To Passed/);
    await panel.press('Add test');

    expect(panel.node('count').join).to.deep.equal({
      kind: 'quorum',
      count: 2,
      condition: 'branch.inFavour == true',
      resultKey: 'result',
      timeout: { after: 'P4D', remindAfter: ['P2D'] },
      collect: [{ contextKey: 'answers', expression: 'branch.inFavour' }],
    });
    expect(panel.edge('count-passed').condition).to.equal("context.result == 'reached'");
    expect(panel.errors).to.deep.equal([]);
  });

  it('keeps one way of counting, and drops what another kind of join would ignore', async () => {
    const panel = await buildVote();
    await panel.choose('Enough is', 'A fraction');
    await panel.type('Fraction that must say yes', '3/');
    expect(panel.node('count').join.share).to.equal('2/3');
    await panel.choose('Enough is', 'More than half');
    expect(panel.node('count').join).to.include({ majority: true }).and.not.have.property('count');
    await panel.choose('Continue', 'When all that set out have arrived');
    expect(panel.node('count').join).to.deep.equal({
      kind: 'matching',
      resultKey: 'result',
      timeout: { after: 'P7D' },
    });
  });

  it('names the voter whose answer a vote would never see', async () => {
    const panel = await buildVote();
    expect(panel.text).to.not.include('is not asked');
    await panel.showNode('b');
    await panel.press('Remove In favour');
    await panel.showNode('count');
    expect(panel.text).to.include('can never get a yes by way of “Voter b”');
    await panel.showNode('b');
    await panel.press('Add field');
    await panel.type('Label', 'In favour');
    await panel.choose('Kind', 'Yes or no');
    await panel.showNode('count');
    expect(panel.text).to.not.include('is not asked');
  });

  it('offers the exact fraction for a rounded percentage', async () => {
    const panel = await buildVote();
    await panel.choose('Enough is', 'A percentage');
    await panel.type('Percent that must say yes', '66.67');
    await panel.press('Use exactly 2/3');
    expect(panel.node('count').join).to.include({ share: '2/3' }).and.not.have.property('percent');
  });

  it('sets whether an end is good, whether an answer outlasts its round, and whether photos are kept whole', async () => {
    const looping = drawing();
    looping.edges.push({ id: 'again', source: 'count', target: 'a', condition: 'context.amount > 1' });
    const panel = await open(looping);
    await panel.showNode('fell');
    await panel.choose('Ending here is', 'A bad result');
    await panel.showNode('a');
    await panel.press('Add field');
    await panel.choose('Kind', 'Photo');
    await panel.press('Keep photos as they were taken');
    await panel.press('Keep its answers when a later round skips it');
    const { keepAnswer, outputs } = panel.node('a').config;
    expect([panel.node('fell').config.good, keepAnswer, outputs[0].keepOriginals]).to.deep.equal([false, true, true]);
  });

  it('mends a title that lacks its quotes by taking it as text', async () => {
    const panel = await open(spoiled(config('task', { title: 'Check the pump' })));
    await panel.showNode('task');
    await panel.choose('Way to give Title in the inbox', 'Text');
    expect(panel.node('task').config.title).to.equal("'Check the pump'");
  });

  it('shows all of the permit to work without changing it', async () => {
    const workflow = await (await fetch('/examples/permit-to-work.json')).json();
    const panel = await open(workflow);
    for (const { id, name } of workflow.nodes) {
      await panel.showNode(id);
      expect(panel.control('Name').value).to.equal(name);
    }
    for (const { id, condition } of workflow.edges) {
      await panel.showEdge(id);
      // The lists can say one level of brackets.
      const mode = /\([^)]*\(/.test(condition) ? 'Expression' : 'Simple';
      if (condition) expect(panel.chosen('Way to give Applies if'), condition).to.equal(mode);
    }
    expect(panel.timeline.workflow).to.equal(workflow);
  });

  it('sets who does a task, what they see and when it is due', async () => {
    const panel = await open(drawing());
    await panel.showNode('a');
    await panel.type('Groups', 'Safety, Site leads');
    await panel.press('Started the instance');
    await panel.type('Title in the inbox', "It's ${context.amount} in all");
    await panel.press('Hide the earlier answers');
    await panel.press('Add answer');
    await panel.type('Due', '2');
    await panel.type('Priority', '80');
    expect(panel.node('a').config).to.deep.include({
      candidateGroups: ['Safety', 'Site leads'],
      distinctFrom: ['start'],
      title: String.raw`'It\'s ' += context.amount += ' in all'`,
      hideEarlierAnswers: true,
      inputs: { Amount: 'context.amount' },
      due: 'P2D',
      priority: 80,
    });
  });

  it('shows on both tasks that one person may not answer both, and lifts that from either', async () => {
    const panel = await open(drawing());
    await panel.showNode('a');
    await panel.press('Answered “Voter b”');
    await panel.showNode('b');
    expect(panel.control('Answered “Voter a”').checked).to.equal(true);
    await panel.press('Answered “Voter a”');
    expect(panel.timeline.workflow).to.deep.equal(drawing());
  });

  it('gives a time limit its edge, and takes both away together', async () => {
    const panel = await open(drawing());
    await panel.showNode('a');
    await panel.press('Set a time limit');
    await panel.choose('Then go to', 'Fell');
    expect(panel.timeline.workflow.edges.at(-1)).to.include({ source: 'a', target: 'fell', isTimeout: true });
    expect(panel.errors).to.deep.equal([]);
    await panel.press('Set a time limit');
    expect(panel.timeline.workflow.edges.length).to.equal(drawing().edges.length);
    expect(panel.node('a').config).to.not.have.property('timeout');
  });

  it('makes an edge a repeating timer', async () => {
    const panel = await open(sample());
    await panel.showEdge('to-event');
    await panel.choose('Followed', 'After a time; the step stays open');
    await panel.press('Repeat while the step is open');
    await panel.choose('Unit of Every', 'hours');
    await panel.type('Times in all', '3');
    expect(panel.edge('to-event').timer).to.deep.equal({ after: 'P1D', every: 'PT1H', times: 3 });
  });

  it('keeps one default among a node’s edges', async () => {
    const panel = await open(drawing());
    await panel.showEdge('count-passed');
    await panel.press('Only if no other path applies');
    expect([panel.edge('count-passed').isDefault, panel.edge('count-fell').isDefault]).to.deep.equal([true, undefined]);
  });

  it('sets an action’s type, inputs and retries', async () => {
    const panel = await open(sample());
    await panel.showNode('act');
    await panel.choose('What it does', 'Something else');
    await panel.type('Action type', 'settle');
    await panel.press('Add input');
    await panel.type('Name 1', 'sum');
    await panel.choose('Way to give Value 1', 'Number or JSON');
    await panel.type('Value 1', '[1, 2]');
    await panel.press('Try again if it fails');
    await panel.press('Lengthen the pause each time');
    await panel.type('Multiply it by', '1,5');
    expect(panel.node('act').config).to.deep.include({
      actionType: 'settle',
      inputs: { sum: [1, 2] },
      retry: { maxAttempts: 3, delay: 'PT1M', backoff: 'exponential', multiplier: 1.5 },
    });
  });

  it('sets what a receiver matches and saves', async () => {
    const panel = await open(sample());
    await panel.showNode('event');
    await panel.press('Add condition');
    await panel.type('Condition 1', 'event.sum > 0');
    await panel.press('Match by a key');
    await panel.type('The instance’s key', 'context.site');
    await panel.choose('Events from before this step', 'Only recent ones');
    await panel.type('No older than', '12');
    await panel.press('Add value');
    expect(panel.node('event').config).to.deep.equal({
      eventType: 'paid',
      match: ['event.sum > 0'],
      correlationKey: { eventKey: 'event.id', subscriptionKey: 'context.site' },
      lookback: 'PT12H',
      outputs: [{ contextKey: 'value', expression: 'event.value' }],
    });
  });

  it('shows an event’s key unfolded, also beside an empty list of conditions', async () => {
    const correlationKey = { subscriptionKey: 'context.site', eventKey: 'event.id' };
    const panel = await open(spoiled(config('event', { match: [], correlationKey })));
    await panel.showNode('event');
    const unfolded = [...panel.root.querySelectorAll('details[open] > summary')].map(({ textContent }) => textContent);
    expect(unfolded).to.include('Which events count');
  });

  it('writes a duration in whole units, and keeps the last good one while the text is no number', async () => {
    const panel = await open(sample());
    await panel.showNode('wait');
    await panel.type('Wait for', '1,5');
    expect(panel.node('wait').config.duration).to.equal('PT90M');
    await panel.choose('Unit of Wait for', 'days');
    expect([panel.node('wait').config.duration, panel.control('Wait for').value]).to.deep.equal(['PT36H', '1,5']);
    await panel.type('Wait for', 'x');
    expect(panel.node('wait').config.duration).to.equal('PT36H');
    expect(panel.text).to.include('Enter a number');
  });

  it('takes back the first digits of a number that it then refuses', async () => {
    const panel = await open(spoiled(config('wait', { duration: 'PT5H' })));
    await panel.showNode('wait');
    await panel.type('Wait for', '1,000');
    expect([panel.node('wait').config.duration, panel.control('Wait for').value]).to.deep.equal(['PT5H', '1,000']);
    await panel.showNode('task');
    await panel.type('Priority', '150');
    expect(panel.node('task').config).to.not.have.property('priority');
    expect(panel.text).to.include('Not saved. Enter 100 or less.');
  });

  it('undoes the typing in one field as one step', async () => {
    const panel = await open(sample());
    await panel.showNode('task');
    await panel.type('Name', 'Inspect');
    await panel.type('Instructions', 'Walk round');
    await panel.undo();
    expect([panel.control('Name').value, panel.control('Instructions').value]).to.deep.equal(['Inspect', 'Look']);
    expect(panel.timeline.past.map(({ label }) => label)).to.deep.equal(['Change “Name”']);
  });

  it('keeps members that it does not know, at every level', async () => {
    const x = JSON.parse('{"x-host": [1], "__proto__": 2}');
    const outputs = [{ ...x, name: 'pick', widget: 'select', options: [{ ...x, value: 'v' }] }];
    const workflow = spoiled(
      top({ defaults: { ...x } }),
      config('task', { outputs, 'x-host': [1] }),
      node('gate', { join: { ...x, kind: 'matching' } }),
      edge('to-end', { 'x-host': [1] }),
    );
    const count = (value) => JSON.stringify(value).match(/x-host|__proto__/g).length;
    const panel = await open(workflow);
    await panel.press('Close deadlines on time');
    await panel.showNode('task');
    await panel.press(/^pick/);
    await panel.choose('Kind', 'Several choices');
    await panel.type('Option 1', 'First');
    await panel.showNode('gate');
    await panel.choose('Continue', 'When some have arrived');
    await panel.showEdge('to-end');
    await panel.type('Label on the drawing', 'Done');
    expect(count(panel.timeline.workflow)).to.equal(count(workflow));
    expect(panel.timeline.past.length).to.equal(5);
  });

  it('shows its subject’s problems, and a retry policy of any type', async () => {
    const panel = await open(
      spoiled(
        config('act', { retry: { maxAttempts: '3', delay: 5, multiplier: {} } }),
        top({ defaults: { retry: 3 } }),
      ),
    );
    expect(panel.text).to.include('not an object').and.not.include('how many times');
    await panel.showNode('act');
    expect(panel.text).to.include('does not say how many times to try');
    await panel.press('Show 3 problems here');
    expect(panel.focused).to.equal('Problems here');
  });

  it('applies JSON only once it has the right shape, and takes edges along to a new id', async () => {
    const panel = await open(spoiled(config('task', { distinctFrom: ['start'] })));
    await panel.showNode('start');
    await panel.press('JSON');
    for (const [text, fault] of [
      ['{', 'not JSON'],
      ['{"id": "start"}', 'has no "type"'],
      ['{"id": "act", "type": "start"}', 'in use'],
    ]) {
      await panel.paste('JSON text', text);
      await panel.press('Apply');
      expect(panel.text).to.include(fault);
    }
    expect(panel.timeline.past).to.deep.equal([]);
    await panel.paste('JSON text', '{"id": "begin", "type": "start"}');
    await panel.press('Apply');
    expect([panel.edge('to-act').source, panel.node('task').config.distinctFrom]).to.deep.equal(['begin', ['begin']]);
    expect(panel.timeline.selection.nodeIds).to.deep.equal(['begin']);
  });

  it('has no accessibility violation, whatever it shows', async () => {
    const check = async (panel, show) => {
      await show();
      panel.unfold();
      await expectAccessible(panel.element);
    };
    const vote = await buildVote();
    for (const id of ['count', 'a']) await check(vote, () => vote.showNode(id));
    await check(vote, () => vote.showEdge('count-passed').then(() => vote.press('Add test')));
    const panel = await open(spoiled(config('act', { retry: { maxAttempts: 0 }, inputs: { a: '1 +' } })));
    await check(panel, () => panel.showWorkflow());
    for (const id of ['act', 'event', 'wait', 'end']) await check(panel, () => panel.showNode(id));
    await check(panel, () => panel.press('JSON'));
  });
});

import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import fc from 'fast-check';
import { isMixed, readRule, writeRule } from '../../../../src/workflow/clauses.js';
import { fromTemplate, toTemplate, writePath } from '../../../../src/workflow/source.js';
import { evaluateExpression, fillTemplate } from '../../../../src/expression/index.js';
import { expectAccessible } from '../../../support/accessible.js';
import { checkProperty } from '../../../support/property.js';
import { edge, spoiled } from '../../../workflow/checks/sample.js';
import { drawing, usePanel } from './panel.js';

describe('a condition in the properties panel', () => {
  const open = usePanel();
  const shown = (panel, name) => panel.control(name).getRootNode().textContent;

  async function writing(condition) {
    const panel = await open(spoiled(edge('to-event', { condition })));
    await panel.showEdge('to-event');
    await panel.choose('Way to give Applies if', 'Expression');
    return panel;
  }

  it('is put together from lists', async () => {
    const panel = await open(drawing());
    await panel.showEdge('start-a');
    await panel.press('Add test');
    await panel.choose('Test 1', 'is at least');
    await panel.type('Value 1', '2,5');
    await panel.press('Add test');
    await panel.choose('Test 2', 'is blank');
    await panel.choose('And or or 2', 'or');
    expect(panel.edge('start-a').condition).to.equal('context.amount >= 2.5 || empty context.amount');
  });

  it('mixes “and” with “or”, with either inside the brackets', async () => {
    const panel = await open(drawing());
    await panel.showEdge('start-a');
    for (const [index, value] of ['1', '2', '3'].entries()) {
      await panel.press('Add test');
      await panel.type(`Value ${index + 1}`, value);
    }
    await panel.choose('And or or 3', 'or');
    expect(panel.edge('start-a').condition).to.equal(
      '(context.amount > 1 && context.amount > 2) || context.amount > 3',
    );
    await panel.choose('Read as', 'test 1 and (test 2 or test 3)');
    expect(panel.edge('start-a').condition).to.equal(
      'context.amount > 1 && (context.amount > 2 || context.amount > 3)',
    );
    expect(panel.text).to.include('This does not hold if the answer is blank.');
  });

  it('is an error until its number can be read, and never holds a part of it', async () => {
    const panel = await open(drawing());
    await panel.showEdge('start-a');
    await panel.press('Add test');
    expect(panel.errors).to.deep.equal(['TEST_WITHOUT_VALUE']);
    await panel.type('Value 1', '1,000');
    expect([panel.edge('start-a').condition, panel.control('Value 1').value]).to.deep.equal([
      "context.amount > ''",
      '1,000',
    ]);
    expect(panel.errors).to.deep.equal(['TEST_WITHOUT_VALUE']);
    expect(panel.text).to.include('Not saved. Write 1000 or 1, whichever you mean.');
    await panel.type('Value 1', '1 000');
    expect([panel.edge('start-a').condition, panel.errors]).to.deep.equal(['context.amount > 1000', []]);
  });

  it('opens as an expression when the lists cannot show it, and stays one while it is typed', async () => {
    const panel = await open(spoiled(edge('to-event', { condition: 'context.site.length() > 2' })));
    await panel.showEdge('to-event');
    await panel.type('Applies if', 'context.ok == true');
    expect(panel.chosen('Way to give Applies if')).to.equal('Expression');
    await panel.choose('Way to give Applies if', 'Simple');
    expect([panel.chosen('Answer 1'), panel.chosen('Value 1')]).to.deep.equal(['Step task: ok', 'Yes']);
  });

  it('suggests the answers of earlier steps, by keyboard', async () => {
    const panel = await writing('');
    panel.control('Applies if').focus();
    await sendKeys({ type: 'empty con' });
    expect(shown(panel, 'Applies if')).to.include('context.ok').and.include('context.site');
    await expectAccessible(panel.element);
    await sendKeys({ press: 'ArrowDown' });
    await sendKeys({ press: 'Enter' });
    expect(panel.edge('to-event').condition).to.equal('empty context.site');
  });

  it('closes a hole that it fills in a text', async () => {
    const panel = await open(drawing());
    await panel.showNode('a');
    await panel.type('Title in the inbox', 'Pay ${am');
    await sendKeys({ press: 'Enter' });
    expect(panel.node('a').config.title).to.equal("'Pay ' += context.amount");
    await panel.showNode('start');
    await panel.type('Name', 'Request');
    await panel.showNode('a');
    expect(panel.control('Title in the inbox').value).to.equal('Pay ${Request: Amount}');
  });

  it('points at a syntax error', async () => {
    const panel = await writing("context.site = 'North'");
    const field = panel.control('Applies if');
    expect([field.getAttribute('aria-invalid'), field.getRootNode().querySelector('mark').textContent]).to.deep.equal([
      'true',
      '=',
    ]);
  });

  it('questions a word without quotes, and a key that no earlier step saves', async () => {
    expect(shown(await writing('context.site == North'), 'Applies if')).to.include("put it in quotes: 'North'");
    expect(shown(await writing('ok == true'), 'Applies if')).to.include('Write context.ok.');
    expect(shown(await writing('context.sight'), 'Applies if')).to.include('No earlier step is known to save “sight”');
  });
});

describe('what the panel writes', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ' ', "'", '"', '\\', '$', '{', '}', 'é', '\n') });

  it('is a rule that reads back the same', () => {
    const value = fc.oneof(
      text,
      fc.boolean(),
      fc.integer().map((number) => number / 8),
    );
    const clause = fc.record({
      path: text.map((key) => writePath('context', key)),
      test: fc.constantFrom('==', '<=', 'includes', 'excludes'),
      value,
      joiner: fc.constantFrom('&&', '||'),
    });
    const rule = fc.record({
      outer: fc.constantFrom('&&', '||'),
      clauses: fc.array(clause, { minLength: 2, maxLength: 6 }),
    });
    return checkProperty(
      fc.property(rule, (written) => {
        // The first clause has no joiner, and only a mixed rule has an outer one.
        const meaning = ({ clauses, outer }) => [
          clauses.with(0, { ...clauses[0], joiner: '' }),
          isMixed(clauses) && outer,
        ];
        expect(meaning(readRule(writeRule(written)))).to.deep.equal(meaning(written));
      }),
      300,
    );
  });

  it('is an expression that gives what the text showed', () => {
    const scope = { context: { n: 7 } };
    const property = fc.property(fc.array(fc.oneof(text, fc.constant('${context.n}')), { maxLength: 4 }), (parts) => {
      const template = `x${parts.join('')}`;
      const expression = fromTemplate(template);
      fc.pre(expression !== undefined);
      expect(evaluateExpression(expression, scope)).to.equal(fillTemplate(template, scope).text);
      expect(fromTemplate(toTemplate(expression))).to.equal(expression);
    });
    return checkProperty(property, 300);
  });
});

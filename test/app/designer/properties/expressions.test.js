import { sendKeys } from '@web/test-runner-commands';
import { expect } from 'chai';
import fc from 'fast-check';
import { readRule, writeRule } from '../../../../src/app/designer/properties/reading/clauses.js';
import { fromTemplate, toTemplate, writePath } from '../../../../src/app/designer/properties/reading/source.js';
import { evaluateExpression, renderTemplate } from '../../../../src/expression/index.js';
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
    await panel.choose('How the tests combine', 'Any of these holds');
    expect(panel.edge('start-a').condition).to.equal('context.amount >= 2.5 || empty context.amount');
  });

  it('opens as an expression when the lists cannot show it, and stays one while it is typed', async () => {
    const panel = await open(spoiled(edge('to-event', { condition: 'context.site.length() > 2' })));
    await panel.showEdge('to-event');
    await panel.type('Applies if', 'context.ok == true');
    expect(panel.chosen('Way to give Applies if')).to.equal('Expression');
    await panel.choose('Way to give Applies if', 'Simple');
    expect([panel.chosen('Answer 1'), panel.chosen('Value 1')]).to.deep.equal(['ok', 'Yes']);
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
    });
    const rule = fc.record({
      joiner: fc.constantFrom('&&', '||'),
      clauses: fc.array(clause, { minLength: 2, maxLength: 4 }),
    });
    return checkProperty(
      fc.property(rule, (written) => void expect(readRule(writeRule(written))).to.deep.equal(written)),
      300,
    );
  });

  it('is an expression that gives what the text showed', () => {
    const scope = { context: { n: 7 } };
    const property = fc.property(fc.array(fc.oneof(text, fc.constant('${context.n}')), { maxLength: 4 }), (parts) => {
      const template = `x${parts.join('')}`;
      const expression = fromTemplate(template);
      fc.pre(expression !== undefined);
      expect(evaluateExpression(expression, scope)).to.equal(renderTemplate(template, scope));
      expect(fromTemplate(toTemplate(expression))).to.equal(expression);
    });
    return checkProperty(property, 300);
  });
});

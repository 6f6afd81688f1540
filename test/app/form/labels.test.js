import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/form/answers.js';
import { Labels } from '../../../src/workflow/labels.js';
import { action, all, sketch, vote } from '../../support/sketch.js';
import { mount, textOf } from '../screen.js';

const read = async (fields, values) =>
  textOf(await mount(html`<ab-answers .fields=${fields} .values=${values} keyed-by="key"></ab-answers>`));
const asks = (...outputs) => ({ config: { outputs } });
const shows = (inputs) => ({ config: { inputs } });

const pressure = { name: 'value', label: 'Pressure', type: 'number', unit: 'bar' };
const cost = { name: 'value', label: 'Cost', type: 'number', unit: 'EUR' };
const ballot = { name: 'vote', label: 'Vote', options: [{ label: 'In favour', value: 'yes' }] };

describe('the labels of values that no form asked for', () => {
  it('shows an input that reads an answer as the nearest step before it asked', async () => {
    const c = shows({ value: 'context.value', Quoted: "context['value']", twice: 'context.value * 2' });
    const labels = new Labels(sketch('start>a>b>c>end', { a: asks(pressure), b: asks(cost), c }));
    expect(await read(labels.inputsOf('c'), { value: 5, Quoted: 5, twice: 10 })).to.equal(
      'Cost 5 EUR Quoted 5 EUR Twice 10',
    );
  });

  it('lends no question or unit where the value may have come from either of two', async () => {
    const steps = { start: { split: 'first' }, a: asks(pressure), b: asks(cost), c: shows({ value: 'context.value' }) };
    const labels = new Labels(sketch('start>a>c>end start>b>c', steps));
    expect(await read(labels.inputsOf('c'), { value: 5 })).to.equal('Value 5');
  });

  it('follows an answer through a choice and through a step that passes it on', async () => {
    const pass = action('set', { inputs: { kept: 'context.vote' } });
    const c = shows({ Said: "empty context.kept ? 'Nothing' : context.kept" });
    const labels = new Labels(sketch('start>a>pass>c>end', { a: asks(ballot), pass, c }));
    expect(await read(labels.inputsOf('c'), { Said: 'yes' })).to.equal('Said In favour');
  });

  it('shows a join’s result and its collected lists, there and in a later step', async () => {
    const count = vote({ count: 1, collect: [{ contextKey: 'votes', expression: 'branch.vote' }] });
    const c = shows({ result: 'context.result', 'Votes cast': 'context.votes' });
    const steps = { g: all, a: asks(ballot), b: asks(ballot), count, c };
    const labels = new Labels(sketch('start>g>a>count>c>end g>b>count', steps));
    expect(await read(labels.joinOutputsOf('count'), { result: 'not_reached', votes: ['yes', null] })).to.equal(
      'Result of “count” Not reached Answers to “Vote” In favour None',
    );
    expect(await read(labels.inputsOf('c'), { result: 'reached', 'Votes cast': ['yes'] })).to.equal(
      'Result of “count” Reached Votes cast In favour',
    );
  });
});

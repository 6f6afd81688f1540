import { expect } from 'chai';
import { html } from 'lit';
import '../../../src/app/designer/editor.js';
import { problemsOf } from '../../../src/app/designer/problems.js';
import { selectEdge, selectNodes } from '../../../src/app/designer/selection.js';
import { wordProblem } from '../../../src/messages/word-problem.js';
import { otherwise, sketch, when } from '../../support/sketch.js';
import { waitFor } from '../../support/wait-for.js';
import { all, mount, textOf } from '../screen.js';

const SUPPLIER = { name: 'key2', label: 'Supplier' };

const order = (...inputs) =>
  sketch('start>a>end start>end2', {
    start: { name: 'Start', config: { inputs: [...inputs, { name: 'why', label: 'Why', showIf: 'empty form.key2' }] } },
    a: { config: { description: 'Check', outputs: [], title: "'Pay ' += context.key2" } },
    'start>a': when("context.key2 == 'Acme'"),
    'start>end2': otherwise,
  });

const open = (initial, published) =>
  mount(html`<ab-editor style="height: 700px" .initial=${initial} .published=${published}></ab-editor>`);

function expectErrors({ workflow }, words) {
  const errors = problemsOf(workflow).filter(({ severity }) => severity === 'error');
  expect(errors).to.have.length(3);
  for (const { message } of errors) expect(wordProblem(message)).to.include(words).and.not.include('key2');
}

describe('a question that was removed while it is used', () => {
  it('keeps its name in the errors, on the canvas, in the condition and in the title', async () => {
    const editor = await open(order(SUPPLIER));
    editor.apply({ workflow: order(), label: 'Remove Supplier' });
    editor.goTo(selectEdge('start-a'));
    await waitFor(() => all('select').some((each) => each.selectedOptions[0]?.text === 'Start: Supplier (removed)'));
    expectErrors(editor, '“Start: Supplier”');
    const drawn = await waitFor(() => all('.world', editor)[0]);
    expect(textOf(drawn)).to.include('Supplier').and.not.include('key2');
    editor.goTo(selectNodes('a'));
    (await waitFor(() => all('summary').find((each) => textOf(each) === 'What the person sees'))).click();
    await waitFor(() => all('textarea').some(({ value }) => value === 'Pay ${Start: Supplier (removed)}'));
  });

  it('is named from the published version in a draft that is opened again', async () => {
    expectErrors(await open(order(), order(SUPPLIER)), '“Start: Supplier”');
  });

  it('is not named by its key where nothing remembers it', async () => {
    expectErrors(await open(order()), 'a question that was removed');
  });

  it('is told from a key that a published file never declared', async () => {
    const { workflow } = await open(order(), order());
    expect(wordProblem(problemsOf(workflow)[0].message)).to.include('“key2”');
  });
});

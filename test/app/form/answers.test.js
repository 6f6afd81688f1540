import { expect } from 'chai';
import { html } from 'lit';
import { answerText } from '../../../src/app/form/answer-text.js';
import '../../../src/app/form/answers.js';
import { inertBlob, inertName } from '../../../src/app/form/attachments.js';
import '../../../src/app/form/markdown.js';
import { memoryAttachments } from '../../../src/app/form/memory-attachments.js';
import { expectAccessible } from '../../support/accessible.js';
import { waitFor } from '../../support/wait-for.js';
import { all, control, mount, press, sees, textOf } from '../screen.js';
import { EVERY_KIND } from './every-kind.js';
import { photo, picture } from './fill-in.js';

const attachments = memoryAttachments();
const show = (fields, values, keyedBy = 'name') =>
  mount(
    html`<ab-answers .fields=${fields} .values=${values} .attachments=${attachments} keyed-by=${keyedBy}></ab-answers>`,
  );

describe('answers to read', () => {
  it('shows values under their labels, in the form’s order, with options by their labels', async () => {
    const values = {
      extra: '<b>x</b>',
      findings: [{ what: 'Rail' }],
      sides: ['n', 'e'],
      safe: false,
      depth: 0.00125,
      notes: null,
    };
    const element = await show(EVERY_KIND, values);
    expect(textOf(element)).to.equal(
      'Notes None Depth 0.00125 m Safe to enter No Sides seen North; East Findings Finding 1 What Rail extra <b>x</b>',
    );
    await expectAccessible(element);
  });

  it('finds a visit’s output under the context key', async () => {
    const element = await show(
      [{ name: 'ok', label: 'Approved', type: 'boolean', contextKey: 'hseOk' }],
      { hseOk: true },
      'key',
    );
    expect(textOf(element)).to.equal('Approved Yes');
  });

  it('shows a photo, also where no field declares it, and opens it larger', async () => {
    await show([], { Findings: [{ Proof: await attachments.put(await photo()) }] });
    (await picture('Proof: wall.png')).click();
    await waitFor(() => all('dialog[open]').length === 1 && all('img').length === 2);
    await expectAccessible(document.body);
  });

  it('says when a file is not on this device', async () => {
    await show([], { Proof: { hash: '0'.repeat(64), name: 'gone.pdf', type: 'application/pdf', size: 9 } });
    await press('Download gone.pdf 9 bytes');
    await sees('This file is not on this device.');
  });

  it('gives each value as plain text', () => {
    const text = (name, value) =>
      answerText(
        value,
        EVERY_KIND.find((field) => field.name === name),
      );
    expect(text('findings', [{ what: 'Rail' }, { what: 'Step' }])).to.equal('What: Rail\nWhat: Step');
    expect(text('place', { latitude: 1.5, longitude: -2, accuracy: 4 })).to.equal('1.5, -2');
    expect([text('gate', 's'), text('data', [1]), text('depth', 1234.5), text('site', null)]).to.deep.equal([
      'South',
      '[1]',
      '1234.5 m',
      '',
    ]);
  });
});

describe('an attachment that could run', () => {
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>top.ran = true</script></svg>';

  it('is never drawn, even when it claims to be a photo', async () => {
    const honest = await attachments.put(new File([drawing], 'plan.svg', { type: 'image/svg+xml' }));
    await show([], { a: honest, b: { ...honest, name: 'plan.png', type: 'image/png' } });
    await control('Download plan.svg 98 bytes');
    await waitFor(() => all('img').length === 0 && textOf().includes('Download plan.png'));
  });

  it('is saved under a type and a name that nothing runs', () => {
    for (const type of ['image/svg+xml', 'text/html', 'image/png, text/html', '']) {
      expect(inertBlob(new Blob([drawing], { type }), { type }).type).to.equal('application/octet-stream');
    }
    const names = ['a.svg', 'a.HTML', 'a.html.', 'a', 'a\u202Egnp.hta', '../a.xhtml', 'Plan.PDF', 'a.jpg'];
    expect(names.map((name) => inertName({ name }))).to.deep.equal([
      'a.svg.txt',
      'a.HTML.txt',
      'a.html..txt',
      'a.txt',
      'agnp.hta.txt',
      '..a.xhtml.txt',
      'Plan.PDF',
      'a.jpg',
    ]);
  });
});

describe('Markdown', () => {
  async function draw(text) {
    const element = await mount(html`<ab-markdown .text=${text}></ab-markdown>`);
    await waitFor(() => !element.shadowRoot.querySelector('.source'));
    return element;
  }

  it('draws headings below the page’s own, lists and tables', async () => {
    const element = await draw('# Check\n\n- **one**\n\n| n |\n|--:|\n| 1 |');
    expect(all('h2, li strong, td.right', element).map(textOf)).to.deep.equal(['Check', 'one', '1']);
    expect(all('[style]', element)).to.deep.equal([]);
  });

  it('leaves HTML as text, fetches no image, and links only to the web, mail and telephone', async () => {
    const element = await draw(
      '<img src=x> ![plan](https://example.org/p.png) [a](javascript:x) [b](data:text/html,x) [c](tel:112)',
    );
    expect(all('img', element)).to.deep.equal([]);
    expect(textOf(element)).to.include('<img src=x>');
    expect(all('a', element).map(({ href, rel }) => `${href} ${rel}`)).to.deep.equal([
      'https://example.org/p.png noopener noreferrer',
      'tel:112 noopener noreferrer',
    ]);
  });
});

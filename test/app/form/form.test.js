import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { expect } from 'chai';
import { checkAnswer } from '../../../src/workflow/fields/check-answer.js';
import { KINDS } from '../../../src/workflow/fields/field.js';
import { expectAccessible } from '../../support/accessible.js';
import { nextEvent, nextFrame, waitFor } from '../../support/wait-for.js';
import { all, control, fill, focused, press, sees, seesNo, textOf } from '../screen.js';
import { EVERY_KIND } from './every-kind.js';
import { attach, choose, field, inkIn, input, photo, picture, sign, type } from './fill-in.js';
import { answerOf, open, slowAttachments } from './open-form.js';

describe('a form', () => {
  it('takes every kind of field, and gives an answer that the engine’s check leaves as it is', async () => {
    const form = await open(EVERY_KIND);
    await type('Site', ' Quay 4 ');
    await type('Notes', 'Wet.\nSlippery.');
    await type('Depth', '1.234,5');
    await choose('Safe to enter', 'No');
    await type('Day', '2027-01-05');
    await type('Arrival', '2027-01-05T14:30');
    await choose('Gate', 'South');
    await type('Exit', 'e');
    await choose('Sides seen', 'East');
    await choose('Sides seen', 'North');
    await attach('Overview', await photo());
    await attach('Papers', new File(['a'], 'a.txt'), new File(['b'], 'b.txt'));
    await fill('Latitude', '51,507');
    await fill('Longitude', '−0.127');
    await type('Meter data', '[1, {"a": 2}]');
    await type('What', 'Loose rail');
    await picture('Overview');
    await sees('b.txt');
    await sign('Inspector');
    await expectAccessible(form);

    const answer = await answerOf(form);
    expect(answer).to.deep.include({
      site: 'Quay 4',
      notes: 'Wet.\nSlippery.',
      depth: 1234.5,
      safe: false,
      day: '2027-01-05',
      gate: 's',
      exit: 'e',
      sides: ['n', 'e'],
      place: { latitude: 51.507, longitude: -0.127 },
      data: [1, { a: 2 }],
      findings: [{ what: 'Loose rail' }],
    });
    expect(answer.arrival).to.match(/^2027-01-05T14:30[+-]\d\d:\d\d$/);
    expect(answer.papers.map(({ name }) => name)).to.deep.equal(['a.txt', 'b.txt']);
    expect(await inkIn(await form.attachments.get(answer.signed.hash))).to.be.above(500);
    expect(checkAnswer(EVERY_KIND, answer, form.scope)).to.deep.equal({ values: answer, problems: [] });
  });

  it('reads a list from its lines, as they are pasted, and counts them', async () => {
    const form = await open([{ name: 'Members', ...KINDS.lines, minItems: 2, defaultValue: ['Ann', 'Ben'] }]);
    expect((await input('Members')).value).to.equal('Ann\nBen');
    await type('Members', 'Ann, Ben, Cy');
    await press('Complete');
    await sees('Enter one on each line, at least 2.');
    await type('Members', ' Ann \r\n\nLee, Ben\nCy\n');
    await sees('3 entries');
    expect(await answerOf(form)).to.deep.equal({ Members: ['Ann', 'Lee, Ben', 'Cy'] });
  });

  it('shows each error at its field, moves to the first, and takes an error away once it is mended', async () => {
    const form = await open(EVERY_KIND);
    expect(all('.error')).to.deep.equal([]);
    await type('Site', 'Quay 4');
    await press('Complete');
    const notes = await input('Notes');
    await waitFor(() => focused() === notes);
    expect(all('.error')).to.have.length(EVERY_KIND.length - 1);
    expect(notes.getAttribute('aria-invalid')).to.equal('true');
    const [errorId] = notes.getAttribute('aria-describedby').split(' ');
    expect(textOf(form.shadowRoot.getElementById(errorId))).to.equal('An answer is required.');
    await expectAccessible(form);

    await type('Notes', 'Dry.');
    await seesNo('An answer is required.', await field('Notes'));
  });

  it('judges a field once the person has moved on, not while they type', async () => {
    const form = await open([{ name: 'Depth', type: 'number', min: 10 }, { name: 'Site' }]);
    await type('Depth', '1');
    await form.updateComplete;
    expect(all('.error')).to.deep.equal([]);
    await type('Site', 'Q');
    await sees('Enter 10 or more.');
  });

  it('preselects nothing for a required yes/no, even with a default', async () => {
    const form = await open([{ name: 'Approved', type: 'boolean', required: true, defaultValue: true }]);
    expect(all(':checked')).to.deep.equal([]);
    await press('Complete');
    await sees('Yes or no is required.');
    await waitFor(() => focused().type === 'radio');
    await sendKeys({ press: 'ArrowRight' });
    expect(await answerOf(form)).to.deep.equal({ Approved: false });
  });

  it('starts from defaults, and does not put back one that was cleared', async () => {
    const form = await open([
      { name: 'Crew', defaultValue: 'Day shift' },
      { name: 'Lit', type: 'boolean', defaultValue: true },
      { name: 'Count', type: 'number', defaultValue: 0 },
    ]);
    expect((await input('Crew')).value).to.equal('Day shift');
    await type('Crew', '');
    await press('Clear Lit');
    expect(await answerOf(form)).to.deep.equal({ Crew: null, Lit: null, Count: 0 });
  });

  it('asks which number is meant', async () => {
    const form = await open([{ name: 'Load', type: 'number' }]);
    await type('Load', '1,250');
    await press('Complete');
    await sees('1,250 can be read in two ways.');
    await press('1.25');
    expect(await answerOf(form)).to.deep.equal({ Load: 1.25 });
  });

  it('says what is wrong with JSON', async () => {
    await open([{ name: 'Data', type: 'object' }]);
    await type('Data', '{"a": }');
    await press('Complete');
    await sees('This is not valid JSON.');
  });

  it('questions a half-typed date instead of dropping it', async () => {
    await open([{ name: 'Day', widget: 'date' }]);
    (await input('Day')).focus();
    await sendKeys({ type: '0105' });
    (await control('Complete')).focus();
    await sendKeys({ press: 'Enter' });
    await sees('Enter a date');
  });

  it('questions a year of two digits, and offers the full ones that its limits allow', async () => {
    const form = await open([{ name: 'Day', widget: 'date', min: '2000-01-01' }]);
    await type('Day', '0027-01-05');
    await press('Complete');
    await sees('Enter the year with four digits.');
    await seesNo('1927');
    await press('2027');
    expect(await answerOf(form)).to.deep.equal({ Day: '2027-01-05' });
  });

  it('gives a number for a choice that holds numbers', async () => {
    const options = [
      { label: 'None', value: 0 },
      { label: 'High', value: 10 },
    ];
    const form = await open([
      { name: 'Risk', type: 'number', options },
      { name: 'Left', type: 'number', widget: 'select', options, showIf: 'form.Risk > 9' },
    ]);
    await choose('Risk', 'High');
    await type('Left', '0');
    expect(await answerOf(form)).to.deep.equal({ Risk: 10, Left: 0 });
  });

  it('counts a flag as one character', async () => {
    await open([{ name: 'Country', maxLength: 3 }]);
    await type('Country', '🇰🇭');
    await sees('1 of 3 characters');
  });

  it('does not submit on the Enter that confirms a word of an input method', async () => {
    const form = await open([{ name: 'Site' }]);
    const enter = new KeyboardEvent('keydown', { key: 'Enter', keyCode: 229, bubbles: true, cancelable: true });
    const answers = [];
    form.addEventListener('ab-submit', ({ detail }) => answers.push(detail));
    (await input('Site')).dispatchEvent(enter);
    await nextFrame();
    expect([enter.defaultPrevented, answers]).to.deep.equal([false, []]);
  });

  it('shows a refusal from elsewhere at its field, until that is edited', async () => {
    const form = await open([{ name: 'Site' }]);
    await form.refuse([{ field: 'Site', message: 'No such site.' }]);
    await sees('No such site.', await field('Site'));
    await type('Site', 'Quay 4');
    await seesNo('No such site.');
  });

  it('moves nothing when an error clears, and lets no text be selected on the pad', async () => {
    const form = await open([
      { name: 'Safe', type: 'boolean', required: true },
      { name: 'Inspector', required: true, ...KINDS.signature },
    ]);
    await press('Complete');
    await sees('A signature is required.');
    const places = () => [...all('.choice, canvas').map((each) => each.offsetTop), form.offsetHeight];
    const before = places();
    await choose('Safe', 'Yes');
    await sign('Inspector');
    await waitFor(() => all('.error').length === 0);
    expect(places()).to.deep.equal(before);
    expect(getComputedStyle(all('.pad')[0]).webkitUserSelect).to.equal('none');
  });

  it('keeps the pad under the finger when a photo arrives above it', async () => {
    const { attachments, release } = slowAttachments();
    const form = await open(
      [
        { name: 'Proof', ...KINDS.photo },
        { name: 'Inspector', ...KINDS.signature },
      ],
      { attachments },
    );
    form.style.marginBottom = '200vh';
    await attach('Proof', await photo());
    await sees('Saving…');
    const [pad] = all('canvas');
    const { left, top } = pad.getBoundingClientRect();
    await sendMouse({ type: 'move', position: [Math.round(left + 20), Math.round(top + 20)] });
    await sendMouse({ type: 'down' });
    release();
    await picture('Proof');
    await nextFrame();
    await nextFrame();
    const after = pad.getBoundingClientRect().top;
    await sendMouse({ type: 'up' });
    expect(after).to.be.closeTo(top, 1);
  });

  it('keeps a time from another zone to the letter, and names the zone', async () => {
    const values = { Arrival: '2027-01-05T23:30:15+13:45' };
    const form = await open([{ name: 'Arrival', widget: 'datetime' }], { values });
    await sees('UTC+13:45');
    (await input('Arrival')).focus();
    (await control('Complete')).focus();
    expect(await answerOf(form)).to.deep.equal(values);
  });

  it('leaves a hidden field out of the answer, and brings its text back with it', async () => {
    const form = await open([
      { name: 'safe', type: 'boolean' },
      { name: 'Why', required: true, showIf: 'form.safe == false' },
    ]);
    await choose('safe', 'No');
    await type('Why', 'Gas');
    await choose('safe', 'Yes');
    await seesNo('Why');
    expect(await answerOf(form)).to.deep.equal({ safe: true });
    await choose('safe', 'No');
    expect((await input('Why')).value).to.equal('Gas');
  });

  it('moves on with Enter, and submits with it only from the last field', async () => {
    const form = await open([{ name: 'a' }, { name: 'b', type: 'number' }]);
    const submitted = nextEvent(form, 'ab-submit');
    (await input('a')).focus();
    await sendKeys({ type: 'one' });
    await sendKeys({ press: 'Enter' });
    await sendKeys({ type: '2,5' });
    await sendKeys({ press: 'Enter' });
    expect((await submitted).detail).to.deep.equal({ a: 'one', b: 2.5 });
  });

  it('takes a signature from the keyboard alone', async () => {
    const form = await open([{ name: 'Inspector', required: true, ...KINDS.signature }]);
    await press('Type instead Inspector');
    await waitFor(() => focused().type === 'text');
    await sendKeys({ type: 'Lead' });
    const { Inspector } = await answerOf(form);
    expect(Inspector.name).to.equal('typed-signature.png');
    expect(await inkIn(await form.attachments.get(Inspector.hash))).to.be.above(500);
  });

  it('submits no signature that was cleared while it was being saved', async () => {
    const { attachments, release } = slowAttachments();
    const form = await open([{ name: 'Inspector', ...KINDS.signature }], { attachments });
    await sign('Inspector');
    await press('Clear Inspector');
    release();
    expect(await answerOf(form)).to.deep.equal({ Inspector: null });
  });

  it('waits for a photo, and puts it in its own entry although an earlier one was removed meanwhile', async () => {
    const { attachments, release } = slowAttachments();
    const fields = [{ name: 'rows', ...KINDS.repeat, maxItems: 3, fields: [{ name: 'Proof', ...KINDS.photo }] }];
    const form = await open(fields, { attachments });
    await press('Add entry');
    await press('Add entry');
    await press('Add entry');
    await seesNo('Add entry');
    const second = all('input[type=file]')[1];
    const transfer = new DataTransfer();
    transfer.items.add(await photo());
    Object.assign(second, { files: transfer.files }).dispatchEvent(new Event('change'));
    await press('Remove Entry 1');
    const answer = answerOf(form);
    await sees('Saving…');
    release();
    expect((await answer).rows.map(({ Proof }) => Proof?.name)).to.deep.equal(['photo-1.png', undefined]);
  });

  it('asks before removing an entry that holds something', async () => {
    const form = await open([{ name: 'rows', ...KINDS.repeat, fields: [{ name: 'What' }] }], {
      values: { rows: [{ What: 'a' }, { What: 'b' }] },
    });
    await press('Remove Entry 1');
    await press('Remove');
    await seesNo('Entry 2');
    expect(await answerOf(form)).to.deep.equal({ rows: [{ What: 'b' }] });
  });

  it('refuses a drawing as a photo, and keeps the photos that came with it', async () => {
    await open([{ name: 'Proof', ...KINDS.photo, multiple: true }]);
    await attach('Proof', new File(['<svg/>'], 'plan.svg', { type: 'image/svg+xml' }), await photo());
    await sees('plan.svg was not saved.');
    await picture('Proof: photo-1.png');
  });

  it('does not submit past a file that failed while it waited', async () => {
    const { attachments, release } = slowAttachments();
    const form = await open([{ name: 'Proof', ...KINDS.photo }], { attachments });
    const answers = [];
    form.addEventListener('ab-submit', ({ detail }) => answers.push(detail));
    await attach('Proof', await photo());
    const submitting = form.submit();
    release(Promise.reject(new Error('The disk is full.')));
    await submitting;
    await sees('wall.png was not saved. The disk is full.');
    expect(answers).to.deep.equal([]);
  });
});

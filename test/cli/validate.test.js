import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { expect } from 'chai';
import { anabranch } from '../support/command.js';
import { temporaryFolder } from '../support/folders.js';

const node = (id, type, config = {}) => ({ id, name: id, type, config });
const workflow = (edge = {}) =>
  JSON.stringify(
    {
      id: 'w',
      name: 'W',
      nodes: [node('start', 'start', { inputs: [] }), node('end', 'end')],
      edges: [{ id: 'go', source: 'start', target: 'end', ...edge }],
    },
    null,
    2,
  );

function validate(files, values = Object.keys(files)) {
  const cwd = temporaryFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return anabranch(['validate', ...values], { cwd });
}

describe('anabranch validate', () => {
  it('passes a sound workflow, also as Windows saves it', () => {
    const result = validate({ 'a.json': workflow(), 'b.txt': `\uFEFF${workflow().replaceAll('\n', '\r\n')}` });
    expect(result).to.include({ status: 0, stdout: 'a.json: valid\nb.txt: valid\n' });
  });

  it('passes the examples', () => {
    const examples = JSON.parse(readFileSync('public/examples.json', 'utf8')).map((name) => `public/examples/${name}`);
    const { status, stdout } = anabranch(['validate', ...examples]);
    expect(status, stdout).to.equal(0);
  });

  it('shows a warning and its place, and still passes', () => {
    const { status, stdout } = validate({ 'a.json': workflow({ condition: 'context.a ==' }) });
    expect(status).to.equal(0);
    expect(stdout)
      .to.include('a.json: warning INVALID_CONDITION at edge go: ')
      .and.match(/a\.json: valid, \d warnings?\n$/);
  });

  it('fails on an error, and goes on to the other files', () => {
    const { status, stdout } = validate({ 'a.json': workflow({ target: 'nowhere' }), 'b.json': workflow() });
    expect(status).to.equal(1);
    expect(stdout)
      .to.match(/^a\.json: error \w+ at edge go: .*nowhere/m)
      .and.include('a.json: invalid, ');
    expect(stdout).to.include('b.json: valid\n');
  });

  it('says why a file cannot be read', () => {
    const { status, stdout, stderr } = validate({ 'a.json': '{\n  "id": "w",\n}' }, ['a.json', 'gone.json', '.']);
    expect([status, stderr]).to.deep.equal([1, '']);
    expect(stdout).to.include('a.json: error DAMAGED: The file is damaged at line 3');
    expect(stdout).to.include('gone.json: error UNREADABLE: The file cannot be read: no such file or directory.');
    expect(stdout).to.include('.: error UNREADABLE');
  });

  it("keeps a file's text from driving the terminal", () => {
    const { stdout } = validate({ 'a.json': workflow({ id: '\u001b[2J\nforged', target: 'nowhere' }) });
    expect(stdout).to.include('at edge \\x1b[2J\\x0aforged').and.not.include('\u001b');
  });

  it('wants at least one file', () => {
    expect(validate({})).to.include({ status: 2 }).and.have.property('stderr').that.includes('at least one file');
  });
});

describe('anabranch validate --explore', () => {
  const ask = (conditions, more = {}) =>
    JSON.stringify({
      id: 'w',
      name: 'W',
      defaults: { onError: 'incident' },
      nodes: [
        node('start', 'start', { inputs: [] }),
        node('ask', 'human-task', {
          description: 'Ask',
          outputs: [{ name: 'ok', type: 'boolean', required: true, ...more }],
        }),
        node('end', 'end'),
      ],
      edges: [
        { id: 'go', source: 'start', target: 'ask' },
        ...conditions.map((condition, priority) => ({
          id: `e${priority}`,
          source: 'ask',
          target: 'end',
          condition,
          priority,
        })),
      ],
    });
  const explore = (text) => validate({ 'a.json': text }, ['--explore', 'a.json']);

  it('fails with the steps of a run that ends in an incident, which plain validation does not see', () => {
    const gap = ask(['context.ok']);
    expect(validate({ 'a.json': gap }).status).to.equal(0);
    const { status, stdout } = explore(gap);
    expect(status).to.equal(1);
    expect(stdout).to.match(/a\.json: a run ends in an incident: .*\n {2}1\. .*\n {2}2\. .*ask/);
  });

  it('passes when every run ends well', () => {
    const { status, stdout } = explore(ask(['context.ok', '!context.ok']));
    expect(status).to.equal(0);
    expect(stdout).to.include('no incident or dead end in 1 situation. The search ran to its end.');
  });

  it('says so when it could not try everything', () => {
    expect(explore(ask(['true'], { validIf: 'false' })).stdout).to.include('The search is not complete');
  });
});

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { expect } from 'chai';
import { executable, file, flows, tag, tasks } from '../formats/bpmn/diagrams.js';
import { REPAIR } from '../formats/bpmn/samples.js';
import { anabranch } from '../support/command.js';
import { temporaryFolder } from '../support/folders.js';

function folderWith(xml) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'in.bpmn'), xml);
  return { cwd, call: (...words) => anabranch(words, { cwd }) };
}

describe('anabranch convert', () => {
  it('turns BPMN into a valid workflow and back, and replaces no file unasked', () => {
    const { cwd, call } = folderWith(REPAIR);
    const { status, stdout, stderr } = call('convert', 'in.bpmn');
    expect([status, JSON.parse(stdout).name]).to.deep.equal([0, 'Repair request']);
    expect(stderr).to.include('in.bpmn: warning at worth: “Worth repairing?”');
    writeFileSync(join(cwd, 'a.json'), stdout);
    expect(call('convert', 'a.json', '--out', 'in.bpmn').stderr).to.include('--force');
    expect(call('convert', 'a.json', '--out', 'in.bpmn', '--force').status).to.equal(0);
    expect(readFileSync(join(cwd, 'in.bpmn'), 'utf8')).to.include('exporter="Anabranch"');
  });

  it('fails on an error note, and writes a file for each process', () => {
    const main = executable(tag('userTask#x', { 'camunda:formKey': 'f' }), flows('start>x>end'));
    const { cwd, call } = folderWith(file(main, tag('process#other', {}, tasks('a'))));
    expect(call('convert', 'in.bpmn', '-o', 'a.json').status).to.equal(1);
    expect(readdirSync(cwd)).to.have.members(['in.bpmn', 'a.json', 'a-2.json']);
    expect(call('validate', 'a.json').stdout).to.include('error IMPORT_NOTE at node x');
  });

  it('says why a file cannot be read', () => {
    const result = folderWith(REPAIR.slice(0, 900)).call('convert', 'in.bpmn');
    expect(result).to.include({ status: 1, stdout: '' });
    expect(result.stderr).to.include('breaks off');
  });
});

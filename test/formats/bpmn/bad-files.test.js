import { describe, it } from 'node:test';
import { expect } from 'chai';
import fc from 'fast-check';
import { validateWorkflow } from '../../../dist/lib/engine/index.js';
import { exportBpmn, FormatError, importBpmn } from '../../../dist/lib/formats/index.js';
import { errorsOf, executable, extend, file, flow, formula, tag, timer } from './diagrams.js';
import { ORDER, REPAIR } from './samples.js';

const FUZZING = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 150) };
const refusalOf = (xml) =>
  importBpmn(xml).then(
    () => expect.fail('It was read.'),
    (error) => error,
  );

describe('a file that cannot be read', () => {
  const entities = Array.from({ length: 9 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`).join('');
  const nested =
    Array.from({ length: 5000 }, (_, at) => `<subProcess id="s${at}">`).join('') + '</subProcess>'.repeat(5000);
  const CASES = {
    'entities that expand': [
      REPAIR.replace('?>', `?><!-- <a> --><!DOCTYPE d [<!ENTITY e0 "x">${entities}]>`).replace('Repaired', '&e9;'),
      'DOCTYPE',
    ],
    'an empty file': ['', 'empty'],
    'other XML': ['<svg xmlns="http://www.w3.org/2000/svg"/>', 'not BPMN 2.0'],
    'a DMN file': ['<definitions xmlns="https://www.omg.org/spec/DMN/20191111/MODEL/"/>', 'not BPMN 2.0'],
    JSON: ['{"id": "a"}', 'not BPMN 2.0'],
    'no process': [file(), 'no process'],
    'a file that was cut off': [REPAIR.slice(0, 900), 'breaks off'],
    'a wrong closing tag': [REPAIR.replace('</task>', '</tusk>'), 'damaged at line'],
    'too many bytes': [REPAIR + ' '.repeat(11 * 2 ** 20), 'larger than 10 MB'],
    'too many elements': [
      file(executable(Array.from({ length: 10_001 }, (_, at) => tag(`task#t${at}`)))),
      'more than 10,000 elements',
    ],
    'too deep a nest': [file(executable(nested)), 'inside each other'],
    'endless references': [
      file(executable(tag('task#a', {}, '<outgoing>a</outgoing>'.repeat(400_000)))),
      'more than 10,000',
    ],
    'endless unknown markup': [file(executable('<what/>\n'.repeat(500_000))), 'are not BPMN 2.0'],
  };
  for (const [name, [xml, words]] of Object.entries(CASES)) {
    it(`is refused with the cause: ${name}`, async () => {
      const error = await refusalOf(xml);
      expect(error).to.be.instanceOf(FormatError);
      expect(error.message).to.include(words);
    });
  }

  it('is no obstacle: a byte order mark, Windows line ends, or a declared encoding', async () => {
    const xml = REPAIR.replace('Repair request', 'Réparation');
    const latin = Buffer.from(xml.replace('UTF-8', 'ISO-8859-1'), 'latin1');
    for (const saved of [`\uFEFF${xml}`, Buffer.from(`\uFEFF${xml.replaceAll('\n', '\r\n')}`), latin]) {
      expect(await importBpmn(saved)).to.deep.equal(await importBpmn(xml));
    }
  });
});

/** A file is refused in words, or gives workflows whose every error is a note that names an element. */
async function expectHandled(xml) {
  const imported = await importBpmn(xml).catch((error) => {
    if (!(error instanceof FormatError)) throw error;
  });
  if (!imported) return;
  for (const { message, elementId } of imported.notes) {
    expect(message).not.to.match(/bpmn\.\w+ \{/);
    expect(xml).to.include(elementId);
  }
  if (errorsOf(imported).length > 0) return;
  for (const workflow of imported.workflows) {
    expect(validateWorkflow(workflow).filter(({ severity }) => severity === 'error')).to.deep.equal([]);
    expect(errorsOf(await importBpmn(await exportBpmn(workflow)))).to.deep.equal([]);
  }
}

describe('fuzzed BPMN', () => {
  it('is handled when lines and values are dropped, doubled and swapped', async () => {
    const sources = [REPAIR, ORDER, await exportBpmn((await importBpmn(ORDER)).workflows[0])];
    const edit = fc.tuple(fc.constantFrom('drop', 'copy', 'value'), fc.nat(), fc.nat());
    const apply = (xml, [how, a, b]) => {
      const parts = xml.split(how === 'value' ? '"' : '\n');
      const [at, other] = [a, b].map((index) =>
        how === 'value' ? (index % (parts.length - 1)) | 1 : index % parts.length,
      );
      parts.splice(at, how === 'copy' ? 0 : 1, ...(how === 'drop' ? [] : [parts[other]]));
      return parts.join(how === 'value' ? '"' : '\n');
    };
    const damaged = fc.tuple(fc.constantFrom(...sources), fc.array(edit, { minLength: 1, maxLength: 3 }));
    await fc.assert(
      fc.asyncProperty(damaged, ([xml, edits]) => expectHandled(edits.reduce(apply, xml))),
      FUZZING,
    );
  });

  it('is handled when any elements are wired at random', async () => {
    const id = fc.constantFrom('start', 'end', 'n0', 'n1', 'n2', 'n3', 'n4');
    const kinds = ['message', 'signal', 'error', 'escalation', 'link', 'terminate', 'compensate', 'cancel'];
    const event = fc.constantFrom(
      '',
      timer('PT1H'),
      timer('R/PT1H', 'timeCycle'),
      timer('=due', 'timeDate'),
      tag('conditionalEventDefinition', {}, formula('condition', '=a > 1')),
      ...kinds.map((kind) => tag(`${kind}EventDefinition`)),
    );
    const loop = fc.constantFrom(
      '',
      '',
      tag('standardLoopCharacteristics', { loopMaximum: 2 }),
      tag('multiInstanceLoopCharacteristics', { 'camunda:collection': 'list' }),
      extend(tag('zeebe:ioMapping', {}, tag('zeebe:output', { source: '=b', target: 'a' }))),
    );
    const types = (...names) => fc.constantFrom(...names);
    const element = fc.oneof(
      fc.tuple(types('task', 'serviceTask', 'scriptTask', 'receiveTask', 'callActivity'), loop).map(
        ([type, body]) =>
          (name) =>
            tag(`${type}#${name}`, type === 'callActivity' ? { calledElement: 'main' } : {}, body),
      ),
      types('exclusive', 'parallel', 'inclusive', 'complex', 'eventBased').map(
        (type) => (name) => tag(`${type}Gateway#${name}`),
      ),
      fc.tuple(types('startEvent', 'endEvent', 'intermediateCatchEvent', 'intermediateThrowEvent'), event).map(
        ([type, body]) =>
          (name) =>
            tag(`${type}#${name}`, {}, body),
      ),
      fc.tuple(id, event, fc.boolean()).map(
        ([attachedToRef, body, cancelActivity]) =>
          (name) =>
            tag(`boundaryEvent#${name}`, { attachedToRef, cancelActivity }, body),
      ),
      fc.tuple(fc.boolean(), event, event, loop).map(
        ([triggeredByEvent, first, last, body]) =>
          (name) =>
            tag(
              `subProcess#${name}`,
              { triggeredByEvent },
              body,
              tag(`startEvent#${name}s`, {}, first),
              tag(`endEvent#${name}e`, {}, last),
              flow(`${name}s`, `${name}e`),
            ),
      ),
    );
    const wire = fc.tuple(id, id, fc.constantFrom(undefined, undefined, '${a > 1}', 'yes'));
    const wires = fc.uniqueArray(wire, { maxLength: 8, selector: ([from, to]) => from + to });
    const process = fc
      .tuple(fc.boolean(), fc.array(element, { minLength: 5, maxLength: 5 }), wires)
      .map(([isExecutable, elements, links]) =>
        executable(
          elements.map((make, at) => make(`n${at}`)),
          links.map(([from, to, when]) => flow(from, to, { when })),
        ).replace('isExecutable="true"', `isExecutable="${isExecutable}"`),
      );
    await fc.assert(
      fc.asyncProperty(process, (each) => expectHandled(file(each))),
      FUZZING,
    );
  });
});

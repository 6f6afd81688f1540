import { expect } from 'chai';
import fc from 'fast-check';
import { describeJoins, listDeadlines, pendingEffects, resolutionsOf } from '../../src/engine/queries.js';
import { step } from '../../src/engine/step.js';
import { viewOf } from '../../src/snapshot/copy.js';
import { kindOfFile } from '../../src/snapshot/envelope.js';
import { FileError } from '../../src/snapshot/file-error.js';
import { giveVerdicts, takeOver } from '../../src/snapshot/home.js';
import { hashEntry } from '../../src/snapshot/log.js';
import { canonicalJson } from '../../src/workflow/json.js';
import { checkProperty } from '../support/property.js';
import { expectRefusal } from './refusal.js';
import { shared } from './device.js';
import { placesIn } from './places.js';
import { busySnapshot } from './sample.js';
import { Simulation } from './simulation.js';
import { listsIn, partsIn, read, textOfParts } from './snapshot-text.js';
import { DAY, MONDAY } from './time.js';
import { chain, task } from './workflows.js';

function loggedAgain(log) {
  const entry = { ...log.at(-1), n: log.length };
  return { ...entry, hash: hashEntry(entry.hash, entry) };
}

/** The file with a change, and with the checksum that goes with it. */
function resealed(file, change) {
  const parts = partsIn(file);
  const content = listsIn(parts);
  change(content.instances[0], content);
  return textOfParts([parts[0], content, parts.at(-1)]);
}

const text = await busySnapshot();

describe('reading a snapshot', () => {
  const recordOf = (content) => read(content).parcels[0].record;
  const refusal = (content) => expectRefusal(() => read(content));

  it('gives the same after indenting, sorting its keys, a byte-order mark and other line ends', () => {
    const travelled = `\uFEFF${JSON.stringify(JSON.parse(canonicalJson(JSON.parse(text))), null, '\t').replaceAll('\n', '\r\n')}`;
    expect(recordOf(travelled)).to.eql(recordOf(text));
  });

  it('carries __proto__ and constructor as plain keys, and covers them by the checksum', async () => {
    const outputs = ['__proto__', 'constructor'].map((name) => ({ name, type: 'object' }));
    const { chair, north } = await shared(chain(task('__proto__', { outputs }), task('next')));
    const output = JSON.parse('{"__proto__": {"admin": true}, "constructor": {"prototype": 1}}');
    await north.answer('__proto__', output);
    const file = await north.export();
    await chair.import(file);
    expect(JSON.stringify(recordOf(await chair.export()).state.context)).to.equal(JSON.stringify(output));
    expect({}.admin).to.equal(undefined);
    refusal(file.replace('"admin":true', '"admin":false')).with.property('code', 'CHECKSUM');
  });

  it('tells a newer version from a foreign file', () => {
    expectRefusal(() => kindOfFile({ ...JSON.parse(text)[0], version: 3 }))
      .with.property('message')
      .that.includes('newer version');
    expectRefusal(() => kindOfFile({ name: 'a package', version: 2 }))
      .with.property('message')
      .that.includes('no workflow');
  });

  for (const [what, change, words] of [
    ['a member of the wrong type', ({ state }) => Object.assign(state, { passes: 3 }), 'instances.0.state.passes'],
    [
      'another workflow',
      (_, { workflows }) => Object.assign(workflows[0], { name: 'Other' }),
      'workflow is not in the file',
    ],
    [
      'a token at an unknown step',
      ({ state }) => Object.assign(state.activeBranches[0], { nodeId: 'x' }),
      'the workflow lacks',
    ],
    ['missing history', ({ history }) => history.pop(), 'history is incomplete'],
    [
      'a pass inside itself',
      ({ state: { passes } }) => Object.assign(passes[0], { pass: passes[0].id }),
      'inside itself',
    ],
    ['an arrival at no join', ({ state }) => Object.assign(state.arrivals[0], { join: 'x' }), 'no open join'],
    ['a changed log', ({ log }) => Object.assign(log[2].command.output, { yes: false }), 'broken at entry 3'],
    ['a command that is logged twice', ({ log }) => log.push(loggedAgain(log)), 'in its log twice'],
    ['an instance twice', (instance, { instances }) => instances.push(instance), 'twice'],
  ]) {
    it(`names the cause for ${String(what)}`, () => {
      refusal(resealed(text, change)).with.property('message').that.includes(words);
    });
  }

  it('refuses any damage with a clear error, or gives an instance that every command can run on', async () => {
    const samples = [text];
    for (let seed = 0; seed < 8; seed++) {
      const simulation = new Simulation(seed);
      await simulation.play(16);
      samples.push(...simulation.files.slice(1, 4));
    }
    const oddity = fc.constantFrom(undefined, null, 0, -1, 1.5, 1e15, 8e15, '', '__proto__', true, [], {});
    const damage = fc.record({ place: fc.nat(), from: fc.nat(), borrow: fc.boolean(), oddity });
    return checkProperty(
      fc.property(fc.nat(samples.length - 1), fc.array(damage, { minLength: 1, maxLength: 2 }), (sample, damages) => {
        const file = resealed(samples[sample], (instance) => damages.forEach((each) => spoil(instance, each)));
        let parcel;
        try {
          [parcel] = read(file, graphs).parcels;
        } catch (error) {
          if (error instanceof FileError) return;
          throw error;
        }
        exercise(parcel);
      }),
      1000,
    );
  });
});

const graphs = new Map();

/** Removes or replaces one value. What is borrowed from a member of the same name is the likeliest to get through. */
function spoil({ state, history, pending }, { place, from, borrow, oddity }) {
  // The state is what the step reads, so it is hit most often.
  const places = [state, state, state, history, pending].flatMap(placesIn);
  const [parent, key] = places[place % places.length];
  const namesakes = places.filter(([, other]) => other === key);
  const value = borrow ? namesakes[from % namesakes.length][0][key] : oddity;
  if (value === undefined && Array.isArray(parent)) parent.splice(key, 1);
  else parent[key] = structuredClone(value);
}

function exercise({ graph, record }) {
  const device = { id: 'reader', now: MONDAY + 9 * DAY, outward: new Set(['http']) };
  viewOf(graph, record, device);
  giveVerdicts(graph, takeOver(graph, record, device), device, true);
  const { state } = record;
  for (const query of [describeJoins, listDeadlines, pendingEffects]) query(graph, state);
  const output = { yes: true, go: true, vote: 'yes' };
  const commands = [
    { type: 'cancel' },
    ...state.activeBranches.flatMap(({ id: visit, attempt }) => [
      { type: 'answer', visit, output },
      { type: 'result', visit, attempt, result: { status: 'completed', output } },
      { type: 'cancel-branch', visit },
      { type: 'expire', subject: visit },
    ]),
    ...state.joins.flatMap(({ id }) => [
      { type: 'fire', join: id },
      { type: 'expire', subject: id },
    ]),
    ...state.incidents.flatMap((incident) =>
      resolutionsOf(incident).map((resolution) => ({ type: 'resolve', incident: incident.id, resolution })),
    ),
  ];
  for (const command of commands) {
    const { refusal } = step(graph, state, { ...command, id: 'probe', at: MONDAY }, device);
    expect(refusal?.code, refusal?.message).not.to.equal('INVALID_INSTANCE');
  }
}

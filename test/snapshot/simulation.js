// Devices that work on one instance and post files to each other, with everything that can go wrong on the way.
import { expect } from 'chai';
import { isVisit } from '../../src/engine/history.js';
import { listDeadlines, pendingEffects, resolutionsOf } from '../../src/engine/queries.js';
import { step } from '../../src/engine/step.js';
import { listSetAside } from '../../src/snapshot/judge.js';
import { appliedCommands } from '../../src/snapshot/receipt.js';
import { canonicalJson, sameJson } from '../../src/workflow/json.js';
import { randomWorkflow } from '../support/random-workflow.js';
import { DAY, HOUR, MONDAY } from './device.js';
import { Dice } from './dice.js';
import { followScreens, Person } from './people.js';

const MOVES = 40;
const ODDS = { answer: 7, post: 5, receive: 7, act: 3, letTimePass: 2, operate: 2, changeHome: 1, carry: 1, lose: 1 };
const DECK = Object.entries(ODDS).flatMap(([move, odds]) => Array(odds).fill(move));
/** Rounds in which every device gets every other's file. */
const MOST_ROUNDS = 6;

const TWISTS = [
  { type: 'action', config: { actionType: 'http' } },
  { type: 'action', config: { actionType: 'http', retry: { maxAttempts: 2, delay: 'PT1H' } } },
  { type: 'receive-event', config: { eventType: 'news' } },
  { config: { confirmedOnly: true } },
  { config: { inputs: { Go: 'context.go' } } },
  ...Array(8).fill({}),
];

/** Turns some tasks into steps that only home can finish, and makes some depend on what home knows. */
function withTwists(workflow, dice) {
  const nodes = workflow.nodes.map((node) => {
    const twist = node.type === 'human-task' ? dice.pick(TWISTS) : {};
    return { ...node, ...twist, config: { ...node.config, ...twist.config } };
  });
  return { ...workflow, nodes, defaults: { ...workflow.defaults, strictDeadlines: dice.oneIn(5) } };
}

function same(a, b, what) {
  if (!sameJson(a, b)) expect(canonicalJson(a), what).to.equal(canonicalJson(b));
}

/** Names the way that a token came to an action, without the id of its visit. */
function wayTo({ graph, record: { history } }, visit) {
  const { nodeId, from, edgeId, dueOn, join } = history.find(({ id }) => id === visit);
  if (join) return `${nodeId} in ${join.pass}`;
  const parent = history[from[0]];
  const repeats = graph.edges.get(edgeId)?.def.timer?.every;
  return `${parent.id} ${edgeId} ${repeats ? Date.parse(dueOn) - Date.parse(parent.dueOn ?? parent.enteredOn) : ''}`;
}

const heldBy = ({ record }) => (record ? [...record.log, ...record.pending].map(({ command }) => command.id) : []);

export class Simulation {
  /** Every answer that a device took, by command id. */
  answers = new Map();
  /** The key of each outward action that was run, by the way that its token came. */
  keys = new Map();
  files = [];
  /** Each device as it was at some earlier time. */
  backups = new Map();
  /** The mishaps and requests that the run has met. */
  met = new Set();

  constructor(seed) {
    const dice = new Dice(seed);
    this.dice = dice;
    this.world = { now: MONDAY };
    const skew = () => dice.pick([0, 0, HOUR, -HOUR, 3 * DAY, -3 * DAY, 400 * DAY, -400 * DAY]);
    this.devices = Array.from({ length: 2 + dice.below(4) }, (_, at) => new Person(`device-${at}`, this.world, skew()));
    this.devices[0].start(withTwists(randomWorkflow(seed), dice));
    this.backups.set(this.devices[0], this.devices[0].backUp());
    this.files.push(this.devices[0].export());
  }

  /** Plays at random. Files stay in `files`, so some come twice, some late and some never. */
  play() {
    for (let move = 0; move < MOVES; move++) {
      const device = this.dice.pick(this.devices);
      device.sweep();
      if (device.record && this.dice.oneIn(10)) this.backups.set(device, device.backUp());
      this[device.record ? this.dice.pick(DECK) : 'receive'](device);
    }
    return this;
  }

  answer(device) {
    const token = this.dice.pick(device.view.state.activeBranches.filter(({ awaits }) => awaits === 'person'));
    const output = this.dice.values();
    const { id } = token ? device.command({ type: 'answer', visit: token.id, output }) : {};
    if (id) this.answers.set(id, { output, by: { name: device.name } });
  }

  post(device, move = false) {
    const mishap = this.dice.pick(['writing', 'stored', 'never sent', ...Array(7)]);
    const before = device.status;
    const file = device.export({ move, crash: mishap === 'never sent' ? undefined : mishap });
    if (mishap) this.met.add(file ? mishap : `crash: ${mishap}`);
    else this.files.push(file);
    if (!file && before.home.place !== 'here') expect(device.status, 'a crash calls nothing exported').to.eql(before);
  }

  /** A copy hands its file to one other copy, and to nobody else. Then it may be lost. */
  carry(device) {
    const carrier = this.dice.pick(this.devices.filter((other) => other !== device && !other.isHome));
    if (!carrier || device.isHome) return;
    if (device.record.pending.length > 0) this.met.add('carried');
    this.importChecked(carrier, [device.export()], {});
    if (this.dice.oneIn(2)) this.replace(device);
  }

  lose(device) {
    if (!device.isHome && !this.dice.oneIn(3)) return;
    if (device.isHome) this.met.add('lost home');
    // At worst it has just taken the copies' answers, whose authors think them safe.
    const senders = this.devices.filter((other) => other.record && !other.isHome);
    if (device.isHome && this.dice.oneIn(2)) for (const sender of senders) device.import(sender.export());
    this.replace(device);
  }

  /** The device is gone for good. Its owner has a new one, and restores a backup if there is one. */
  replace(device) {
    const spare = new Person(`${device.name}+`, this.world, device.skew);
    this.devices[this.devices.indexOf(device)] = spare;
    const backup = this.backups.get(device);
    if (backup) spare.import(backup, { takeOver: device.isHome && this.dice.oneIn(2) });
  }

  receive(device) {
    const { dice, files } = this;
    const draw = () => dice.pick(dice.oneIn(3) ? files : files.slice(-3));
    const choices = { takeOver: dice.oneIn(25), stayHome: dice.oneIn(10), consent: dice.oneIn(2) };
    this.importChecked(device, dice.oneIn(4) ? [draw(), draw()] : [draw()], choices);
  }

  importChecked(device, files, choices) {
    const before = device.record;
    const { record, challenged } = device.import(files, choices);
    if (before?.custody.role === 'home' && !challenged) {
      expect(record.custody.role, 'an ordinary import leaves home home').to.equal('home');
      expect(record.log[before.log.length - 1].hash, 'home’s log only grows').to.equal(before.custody.head);
      const decided = before.history.filter((entry) => !isVisit(entry) || entry.completedOn);
      same(
        decided.map(({ seq }) => record.history[seq]),
        decided,
        'what home decided stands',
      );
    }
    const known = new Set(before?.pending.map(({ command }) => command.id));
    for (const [id, delivery] of device.status.deliveries) {
      if (!known.has(id)) expect(delivery, 'what has just come has not been exported').not.to.equal('exported');
    }
    expect(record.custody.epoch, 'no epoch is rolled back').to.be.at.least(before?.custody.epoch ?? 1);
    expect(device.import(files, choices).record === record, 'importing twice changes nothing').to.equal(true);
  }

  act(device) {
    const effect = device.isHome && this.dice.pick(pendingEffects(device.graph, device.record.state));
    if (!effect) return;
    const way = wayTo(device, effect.visit);
    expect(this.keys.get(way) ?? effect.visit, 'an action has one key on every home').to.equal(effect.visit);
    this.keys.set(way, effect.visit);
    const result = this.dice.oneIn(6) ? { status: 'failed' } : { status: 'completed', output: this.dice.values() };
    device.command({ type: 'result', visit: effect.visit, attempt: effect.attempt, result });
  }

  letTimePass() {
    this.world.now += this.dice.pick([HOUR, DAY, 3 * DAY]);
  }

  operate(device) {
    if (!device.isHome) return;
    const { state } = device.record;
    const command = this.dice.pick([
      ...listDeadlines(device.graph, state)
        .filter(({ held }) => held)
        .map(({ subject }) => ({ type: 'expire', subject })),
      ...state.incidents.map((incident) => ({
        type: 'resolve',
        incident: incident.id,
        resolution: resolutionsOf(incident)[0],
      })),
      { type: 'event', event: { type: 'news', ...this.dice.values() } },
      ...state.activeBranches.slice(0, 1).map(({ id }) => ({ type: 'assign', visit: id, to: device.name })),
      ...state.activeBranches.slice(1, 2).map(({ id }) => ({ type: 'cancel-branch', visit: id })),
    ]);
    if (command) device.command(command);
  }

  changeHome(device) {
    if (device.isHome) this.post(device, true);
    else device.takeOver(this.dice.oneIn(2));
  }

  /** From here on people do only what their screens ask, and every answer that a device still holds must get home. */
  deliver() {
    const [first] = this.devices;
    if (!this.devices.some(({ record }) => record)) first.import(this.files[0]);
    const held = new Set(this.devices.flatMap(heldBy));
    for (const id of this.answers.keys()) if (!held.has(id)) this.answers.delete(id);

    const home = followScreens(this.devices, this.met);
    const atHome = new Set(heldBy(home));
    for (const id of this.answers.keys()) expect(atHome.has(id), `answer ${id} gets to ${home.name}`).to.equal(true);
    this.checkDeadlines(home);
    return this;
  }

  /** A deadline that nobody closed by hand waits for an answer that was given before it. */
  checkDeadlines({ graph, record: { log, history, custody } }) {
    const closedByHand = log.some(({ command }) => command.type === 'expire');
    // A new home opens tasks afresh, with deadlines that no copy was told of.
    if (graph.workflow.defaults.strictDeadlines || closedByHand || custody.epoch > 1) return;
    const setAsideIds = listSetAside(log);
    for (const { command, way, receipt } of log) {
      if (receipt?.setAside?.code !== 'TIMED_OUT' || way.after.some((id) => setAsideIds.has(id))) continue;
      const { closeDueOn, completedOn } = history.find(({ id }) => id === command.visit);
      expect(command.answeredAt, `${command.id} was late`).to.be.at.least(Date.parse(closeDueOn ?? completedOn));
    }
  }

  /** Lets files go round until nothing changes. If a move was never taken up, someone takes over. */
  goRound() {
    const { devices, dice } = this;
    const standing = () =>
      canonicalJson(devices.map(({ record }) => record && [record.custody.head, record.pending.length]));
    for (let round = 0, before; standing() !== before; round++) {
      expect(round, 'rounds until all agree').to.be.below(MOST_ROUNDS);
      before = standing();
      const files = devices.filter(({ record }) => record).map((device) => device.export());
      for (const device of devices) device.import(files, { consent: dice.oneIn(2) });
      if (!devices.some(({ isHome }) => isHome)) dice.pick(devices).takeOver();
    }
    return this;
  }

  /** Gives home's record. */
  check() {
    const homes = this.devices.filter(({ isHome }) => isHome);
    expect(homes, 'homes').to.have.length(1);
    const [{ graph, record, device }] = homes;
    const shared = ({ state, history, log, pending }) => [
      state,
      history,
      log,
      pending.map(({ command }) => command.id).sort(),
    ];
    for (const other of this.devices) {
      same(shared(other.record), shared(record), `${other.name} holds what home does`);
      // A copy runs ahead through waits by its own clock, so views agree where clocks do.
      other.skew = homes[0].skew;
      same(other.view.state, record.state, `${other.name} shows what home does`);
    }

    const commands = [...record.log, ...record.pending].map(({ command }) => command);
    const byId = new Map(commands.map((command) => [command.id, command]));
    expect(byId.size, 'no command is there twice').to.equal(commands.length);
    for (const [id, answer] of this.answers) expect(byId.get(id), `answer ${id}`).to.deep.include(answer);

    const applied = appliedCommands(record.log);
    const results = applied.filter(({ type, result }) => type === 'result' && result.status === 'completed');
    expect(new Set(results.map(({ visit }) => visit)).size, 'one accepted result for each action').to.equal(
      results.length,
    );
    const replayed = applied.reduce((state, command) => step(graph, state, command, device).state, undefined);
    same(replayed, record.state, 'the state is what the log says');
    return record;
  }
}

/** Plays `runs` seeds from `seed` on. Counts the mishaps and requests, and the commands and verdicts that ended in the log. */
export function simulate(seed, runs) {
  const met = {};
  for (let run = seed; run < seed + runs; run++) {
    try {
      const simulation = new Simulation(run);
      const { log } = simulation.play().deliver().goRound().check();
      for (const kind of [
        ...simulation.met,
        ...log.map(({ command, receipt }) => receipt?.setAside?.code ?? command.type),
      ]) {
        met[kind] = (met[kind] ?? 0) + 1;
      }
    } catch (error) {
      throw new Error(`SEED=${run} RUNS=1: ${error.message}`, { cause: error });
    }
  }
  return met;
}

// Devices that work on one instance and post files to each other, with everything that can go wrong on the way.
import { expect } from 'chai';
import { applyHistory, isVisit } from '../../src/engine/history.js';
import { listDeadlines, resolutionsOf } from '../../src/engine/queries.js';
import { step } from '../../src/engine/step.js';
import { ActionError } from '../../src/actions/action.js';
import { listSetAside } from '../../src/snapshot/judge.js';
import { appliedCommands } from '../../src/snapshot/receipt.js';
import { canonicalJson, sameJson } from '../../src/workflow/json.js';
import { randomWorkflow } from '../support/random-workflow.js';
import { ActionKeys } from './action-keys.js';
import { Dice } from './dice.js';
import { forge } from './forge.js';
import { followScreens, Person } from './people.js';
import { DAY, HOUR, MONDAY } from './time.js';

const MOVES = 40;
const ODDS = {
  answer: 7,
  post: 5,
  receive: 7,
  act: 3,
  letTimePass: 2,
  operate: 2,
  changeHome: 1,
  carry: 1,
  lose: 1,
  tamper: 1,
};
/** An import takes each of these offers once in so many times. */
const OFFER_ODDS = { 'take-over': 25, 'stay-home': 10, 'accept-old-home': 2 };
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
export function withTwists(workflow, dice) {
  const nodes = workflow.nodes.map((node) => {
    const twist = node.type === 'human-task' ? dice.pick(TWISTS) : {};
    return { ...node, ...twist, config: { ...node.config, ...twist.config } };
  });
  return { ...workflow, nodes, defaults: { ...workflow.defaults, strictDeadlines: dice.oneIn(5) } };
}

function same(a, b, what) {
  if (!sameJson(a, b)) expect(canonicalJson(a), what).to.equal(canonicalJson(b));
}

/** The state that these commands lead to, each under the version that the instance was then on. */
function replay(commands, { graph, earlier }) {
  const versions = [...earlier, graph];
  const history = [];
  let state;
  for (const command of commands) {
    const move = command.type === 'migrate' ? { next: versions[1], history } : undefined;
    const taken = step(versions[0], state, command, { outward: new Set(['http']), move });
    if (move) versions.shift();
    applyHistory(history, taken.history);
    ({ state } = taken);
  }
  return state;
}

const heldBy = ({ record }) => (record ? [...record.log, ...record.pending].map(({ command }) => command.id) : []);

export class Simulation {
  /** Every answer that a device took, by command id. */
  answers = new Map();
  keys = new ActionKeys();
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
    this.workflow = this.drawWorkflow(seed);
  }

  /** How often each move is made, by the name of its method. */
  get odds() {
    return ODDS;
  }

  drawWorkflow(seed) {
    return withTwists(randomWorkflow(seed), this.dice);
  }

  /** Plays at random. Files stay in `files`, so some come twice, some late and some never. */
  async play(moves = MOVES) {
    const deck = Object.entries(this.odds).flatMap(([move, odds]) => Array(odds).fill(move));
    const [first] = this.devices;
    await first.start(this.workflow);
    this.backups.set(first, await first.backUp());
    this.files.push(await first.export());
    for (let move = 0; move < moves; move++) {
      const device = this.dice.pick(this.devices);
      await device.sweep();
      if (device.record) this.keys.check(device);
      if (device.record && this.dice.oneIn(10)) this.backups.set(device, await device.backUp());
      await this[device.record ? this.dice.pick(deck) : 'receive'](device);
      if (device.record) this.keys.check(device);
    }
  }

  async answer(device) {
    const token = this.dice.pick(device.view.state.activeBranches.filter(({ awaits }) => awaits === 'person'));
    const output = this.dice.values();
    const { id } = token ? await device.command({ type: 'answer', visit: token.id, output }) : {};
    if (id) this.answers.set(id, { output, by: { name: device.name } });
  }

  async post(device, move = false) {
    const mishap = this.dice.pick(['writing', 'stored', 'never sent', ...Array(7)]);
    const before = device.status;
    const file = await device.export({ move, crash: mishap === 'never sent' ? undefined : mishap });
    if (mishap) this.met.add(file ? mishap : `crash: ${mishap}`);
    else this.files.push(file);
    if (!file && before.home.place !== 'here') expect(device.status, 'a crash calls nothing exported').to.eql(before);
  }

  /** A copy hands its file to one other copy, and to nobody else. Then it may be lost. */
  async carry(device) {
    const carrier = this.dice.pick(this.devices.filter((other) => other !== device && !other.isHome));
    if (!carrier || device.isHome) return;
    if (device.record.pending.length > 0) this.met.add('carried');
    await this.importChecked(carrier, [await device.export()], []);
    if (this.dice.oneIn(2)) await this.replace(device);
  }

  /** A file on its way has a command altered, with checksums that fit. Nothing of it is taken. */
  async tamper(device) {
    const rename = (held) => ({ ...held, command: { ...held.command, by: { name: 'someone else' } } });
    const file = await forge(this.dice.pick(this.files), ({ pending, state }) =>
      pending.length > 0
        ? { pending: pending.with(-1, rename(pending.at(-1))) }
        : { state: { ...state, context: { altered: true } } },
    );
    const before = device.record;
    expect(await device.import(file).then(JSON.stringify, ({ message }) => message)).to.contain('"signature.');
    await device.sweep();
    same(device.record, before, 'an altered file changes nothing');
    this.met.add('tampered');
  }

  async lose(device) {
    if (!device.isHome && !this.dice.oneIn(3)) return;
    if (device.isHome) this.met.add('lost home');
    // At worst it has just taken the copies' answers, whose authors think them safe.
    const senders = this.devices.filter((other) => other.record && !other.isHome);
    if (device.isHome && this.dice.oneIn(2)) for (const sender of senders) await device.import(await sender.export());
    await this.replace(device);
  }

  /** The device is gone for good. Its owner has a new one, and restores a backup if there is one. */
  async replace(device) {
    const spare = new Person(`${device.name}+`, this.world, device.skew);
    this.devices[this.devices.indexOf(device)] = spare;
    const backup = this.backups.get(device);
    if (backup) await spare.import(backup, ...(device.isHome && this.dice.oneIn(2) ? ['take-over'] : []));
  }

  async receive(device) {
    const { dice, files } = this;
    const draw = () => dice.pick(dice.oneIn(3) ? files : files.slice(-3));
    const choices = Object.keys(OFFER_ODDS).filter((choice) => dice.oneIn(OFFER_ODDS[choice]));
    await this.importChecked(device, dice.oneIn(4) ? [draw(), draw()] : [draw()], choices);
  }

  async importChecked(device, files, choices) {
    const before = device.record;
    const { offers, outcome } = await device.import(files, ...choices);
    expect(outcome, 'no honest file is taken for a forgery').not.to.equal('refused');
    const { record } = device;
    const challenged = offers.some(({ choice }) => choice === 'stay-home');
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
    expect((await device.import(files, ...choices)).changes, 'importing twice changes nothing').to.equal(false);
    same(device.record, record, 'importing twice stores nothing');
  }

  async act(device) {
    if (!device.isHome) return;
    const sent = [];
    const reply = ({ key }) => {
      sent.push(key);
      if (this.dice.oneIn(6)) throw new ActionError('The server refused it.', {});
      return { output: this.dice.values() };
    };
    await device.runActions(reply);
    for (const key of sent) this.keys.checkSent(key);
  }

  letTimePass() {
    this.world.now += this.dice.pick([HOUR, DAY, 3 * DAY]);
  }

  async operate(device) {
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
    if (command) await device.command(command);
  }

  async changeHome(device) {
    if (device.isHome) await this.post(device, true);
    else await device.takeOver(this.dice.oneIn(2));
  }

  /** From here on people do only what their screens ask, and every answer that a device still holds must get home. */
  async deliver() {
    const [first] = this.devices;
    if (!this.devices.some(({ record }) => record)) await first.import(this.files[0]);
    const held = new Set(this.devices.flatMap(heldBy));
    for (const id of this.answers.keys()) if (!held.has(id)) this.answers.delete(id);

    const home = await followScreens(this.devices, this.met);
    const atHome = new Set(heldBy(home));
    for (const id of this.answers.keys()) expect(atHome.has(id), `answer ${id} gets to ${home.name}`).to.equal(true);
    this.checkDeadlines(home);
  }

  /** A deadline that nobody closed by hand waits for an answer that was given before it. */
  checkDeadlines({ graph, record: { log, history, custody } }) {
    const closedByHand = log.some(({ command }) => command.type === 'expire');
    // A new home opens tasks afresh, with deadlines that no copy was told of.
    if (graph.workflow.defaults.strictDeadlines || closedByHand || custody.epoch > 1) return;
    const setAsideIds = listSetAside(log);
    for (const { command, way, receipt } of log) {
      if (
        command.type !== 'answer' ||
        receipt?.setAside?.code !== 'TIMED_OUT' ||
        way?.after.some((id) => setAsideIds.has(id))
      )
        continue;
      const { closeDueOn, completedOn } = history.find(({ id }) => id === (receipt.visit ?? command.visit));
      expect(command.answeredAt ?? command.at, `${command.id} was late`).to.be.at.least(
        Date.parse(closeDueOn ?? completedOn),
      );
    }
  }

  /** Lets files go round until nothing changes. If a move was never taken up, someone takes over. */
  async goRound() {
    const { devices, dice } = this;
    const standing = () =>
      canonicalJson(devices.map(({ record }) => record && [record.custody.head, record.pending.length]));
    for (let round = 0, before; standing() !== before; round++) {
      expect(round, 'rounds until all agree').to.be.below(MOST_ROUNDS);
      before = standing();
      const files = [];
      for (const device of devices) if (device.record) files.push(await device.export());
      for (const device of devices) await device.import(files, ...(dice.oneIn(2) ? ['accept-old-home'] : []));
      if (!devices.some(({ isHome }) => isHome)) await dice.pick(devices).takeOver();
    }
  }

  /** Gives home's record. */
  check() {
    const homes = this.devices.filter(({ isHome }) => isHome);
    expect(homes, 'homes').to.have.length(1);
    const [{ record }] = homes;
    const shared = ({ state, history, log, pending }) => [
      state,
      history,
      // A device keeps its own commands without their signatures.
      log.map((entry) => ({ ...entry, proof: entry.proof.seq })),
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
    const numbers = record.log.flatMap(({ command, proof }) => (proof.seq ? `${command.device} ${proof.seq}` : []));
    expect(new Set(numbers).size, 'no device gives a number twice').to.equal(numbers.length);
    for (const [id, answer] of this.answers) expect(byId.get(id), `answer ${id}`).to.deep.include(answer);

    const applied = appliedCommands(record.log);
    const results = applied.filter(({ type, result }) => type === 'result' && result.status === 'completed');
    expect(new Set(results.map(({ visit }) => visit)).size, 'one accepted result for each action').to.equal(
      results.length,
    );
    same(replay(applied, homes[0]), record.state, 'the state is what the log says');
    return record;
  }
}

// The simulation on workflows with for-each steps, subflows and buttons, where home also moves to other versions.
import { expect } from 'chai';
import { appliedCommands } from '../../src/snapshot/receipt.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { copyJson } from '../../src/workflow/json.js';
import { allEdges, allNodes } from '../../src/workflow/subflows.js';
import { CLOSES, EVENT, randomScopedWorkflow } from '../support/random-scopes.js';
import { OUTPUTS } from '../support/random-workflow.js';
import { Simulation, withTwists } from './simulation.js';
import { DAY, MONDAY } from './time.js';

/** A workflow with no button would try nothing of the merge's rules for presses. */
function withButton(workflow, dice) {
  const steps = workflow.nodes.filter(({ type }) => type === 'subflow' || type === 'human-task');
  const step = dice.pick(steps.filter(({ type, forEach }) => type === 'subflow' || forEach)) ?? dice.pick(steps);
  if (!step) return workflow;
  const on = { button: 'Stop work', outputs: OUTPUTS };
  const stoppable = {
    ...workflow,
    nodes: [...workflow.nodes, { id: 'check', type: 'human-task', config: { outputs: OUTPUTS } }],
    edges: [
      ...workflow.edges,
      { id: 'stop', source: step.id, target: 'check', on },
      { id: 'resume', source: 'check', target: step.id },
    ],
  };
  return compileWorkflow(stoppable).graph ? stoppable : workflow;
}

/** Each changes a copy of a workflow in place, and gives the map of node ids if it needs one. */
const REVISIONS = [
  function giveEdgesOtherIds(workflow, mark) {
    for (const edge of allEdges(workflow)) edge.id += mark;
  },
  function renameStep(workflow, mark, dice) {
    const node = dice.pick(allNodes(workflow));
    const [from, to] = [node.id, node.id + mark];
    Object.assign(node, { id: to, name: node.name ?? from });
    for (const edge of allEdges(workflow))
      for (const end of ['source', 'target']) if (edge[end] === from) edge[end] = to;
    return { [from]: to };
  },
  function rewordTask(workflow, mark, dice) {
    const task = dice.pick(allNodes(workflow).filter(({ type }) => type === 'human-task'));
    if (task) task.config.description = `As of ${mark}`;
  },
  function insertTask(workflow, mark, dice) {
    const edge = dice.pick(workflow.edges);
    workflow.nodes.push({ id: mark, type: 'human-task', config: { outputs: OUTPUTS } });
    workflow.edges.push({ id: mark, source: mark, target: edge.target });
    edge.target = mark;
  },
];

export class ScopedSimulation extends Simulation {
  /** The ids of the presses that a device took. */
  presses = new Set();
  #revisions = 0;

  get odds() {
    return { ...super.odds, press: 3, migrate: 2, tend: 2, race: 2, runAhead: 2 };
  }

  drawWorkflow(seed) {
    const closes = new Date(MONDAY + 3 * DAY).toISOString();
    const drawn = JSON.parse(JSON.stringify(randomScopedWorkflow(seed)).replaceAll(CLOSES, closes));
    return withButton(withTwists(drawn, this.dice), this.dice);
  }

  async press(device) {
    const button = this.dice.pick((await device.detail()).buttons);
    if (!button) return;
    const output = this.dice.values();
    const { id, refusal } = await device.command({ type: 'press', visit: button.visit, edgeId: button.edgeId, output });
    expect(refusal, 'a button that is offered can be pressed').to.equal(undefined);
    const shown = device.view.history.find(({ note, commandId }) => note && commandId === id);
    expect(shown?.note, 'a press shows at once').to.be.oneOf(['pressed', 'late-press']);
    this.answers.set(id, { output, by: { name: device.name } });
    this.presses.add(id);
  }

  /** One copy works on while another presses a button, and home gets both files at once. */
  async race() {
    const home = this.devices.find(({ isHome }) => isHome);
    const [worker, presser] = this.devices.filter(({ isHome }) => !isHome);
    if (!home || !presser) return;
    const file = await home.export();
    for (const copy of [worker, presser]) await this.importChecked(copy, [file], []);
    for (let more = 1 + this.dice.below(4); more > 0; more--) await this.answer(worker);
    for (let more = this.dice.below(3); more > 0; more--) await this.answer(presser);
    await this.press(presser);
    await this.importChecked(home, [await worker.export(), await presser.export()], []);
  }

  /** A copy answers several tasks in a row, while home moves to another version. */
  async runAhead(device) {
    const home = this.devices.find(({ isHome }) => isHome);
    if (!home || device.isHome) return;
    await this.importChecked(device, [await home.export()], []);
    await this.migrate();
    for (let more = 2 + this.dice.below(3); more > 0; more--) await this.answer(device);
    await this.post(device);
  }

  async migrate() {
    const home = this.dice.pick(this.devices.filter(({ isHome }) => isHome));
    if (!home) return;
    const workflow = copyJson(home.graph.workflow);
    const nodeMap = this.dice.pick(REVISIONS)(workflow, `v${++this.#revisions}`, this.dice);
    if (!compileWorkflow(workflow).graph) return;
    await home.sweep();
    const before = home.record;
    const { refusal } = await home.migrate(workflow, nodeMap);
    if (refusal) expect(home.record, 'a refused move changes nothing').to.eql(before);
    // Two versions may rightly give one step different keys.
    else this.keys = { compared: this.keys.compared, check() {}, checkSent() {} };
  }

  /** What an operator does about lists, events and late presses. */
  async tend(device) {
    if (!device.isHome) return;
    const { containers = [], latePresses = [] } = device.record.state;
    await device.command(
      this.dice.pick([
        { type: 'event', event: { type: EVENT } },
        ...containers
          .filter(({ awaits }) => awaits === 'items')
          .map(({ id }) => ({ type: 'add-item', visit: id, item: 'Cy' })),
        ...latePresses.map(({ id }) => ({ type: 'acknowledge', press: id })),
      ]),
    );
  }

  async importChecked(device, files, choices) {
    const before = device.record;
    await super.importChecked(device, files, choices);
    const stayedHome = before?.custody.role === 'home' && device.record.custody.epoch === before.custody.epoch;
    if (stayedHome && device.isHome) this.#checkPressesWin(before, device.record);
  }

  /** Of what one import decides, only a timer, a press or what it rests on may close an open step ahead of a press. */
  #checkPressesWin(before, { log, history }) {
    const open = new Set([...before.state.activeBranches, ...(before.state.containers ?? [])].map(({ id }) => id));
    const decided = log.slice(before.log.length);
    const at = decided.findIndex(({ command }) => command.type === 'press' || command.type === 'tick');
    const { command, way, receipt } = decided[at] ?? {};
    if (command?.type !== 'press' || !open.has(receipt.visit ?? command.visit)) return;
    if (decided.slice(0, at).some((entry) => way.after.includes(entry.command.id))) return;
    const { note } = history.find((entry) => entry.note && entry.commandId === command.id);
    expect(note, `press ${command.id} wins`).to.equal('pressed');
    const lost = decided.slice(at).some((entry) => entry.receipt?.setAside?.code === 'WITHDRAWN');
    if (lost) this.met.add('a press won over an answer');
  }

  check() {
    const record = super.check();
    const { log, history, state } = record;
    const applied = appliedCommands(log);
    const acknowledged = new Set(applied.map(({ press }) => press));
    for (const { command, receipt } of log) {
      if (receipt?.visit && !receipt.setAside) this.met.add('counted under another id');
      if (!this.presses.has(command.id)) continue;
      const notes = history.filter(({ note, commandId }) => note && commandId === command.id).map(({ note }) => note);
      expect(notes, `press ${command.id} is in the history once`).to.have.length(1);
      this.met.add(notes[0]);
      const stands = state.latePresses?.some(({ id }) => id === command.id) ?? false;
      expect(stands, `press ${command.id} stands as late`).to.equal(
        notes[0] === 'late-press' && !acknowledged.has(command.id),
      );
    }
    return record;
  }
}

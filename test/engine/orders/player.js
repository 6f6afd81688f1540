// Plays a workflow through the pure step, checking the invariants after every command.
import { applyHistory } from '../../../src/engine/history.js';
import { describeJoins, nextDue } from '../../../src/engine/queries.js';
import { listButtons } from '../../../src/engine/scope-queries.js';
import { step } from '../../../src/engine/step.js';
import { word } from '../../../src/messages/word.js';
import { compileWorkflow } from '../../../src/workflow/compile.js';
import { copyJson, deepFreeze } from '../../../src/workflow/json.js';
import { DAY } from '../../support/time.js';
import { checkInvariants } from './invariants.js';
import { must } from './must.js';
import { Oracle } from './oracle.js';
import { buttonsIn, checkScopes, markOf } from './scope-invariants.js';
import { nodeMapBetween, renamed, unmarked } from './versions.js';

function compiled(workflow) {
  const { graph, problems } = compileWorkflow(workflow);
  if (!graph) throw new Error(`Not valid: ${problems.find(({ severity }) => severity === 'error').code}`);
  return graph;
}

export class Player {
  constructor(workflow) {
    this.graph = compiled(workflow);
    this.oracle = new Oracle(this.graph);
    this.names = new Map();
    const catches = [...this.graph.edges.values()].flatMap(({ def }) => def.on ?? []);
    this.events = [...new Set(catches.flatMap(({ event }) => event ?? []))];
    this.catchesErrors = catches.some(({ error }) => error);
  }

  start(context) {
    const blank = { graph: this.graph, history: [], now: Date.UTC(2027, 0, 1), played: [] };
    return this.play({ ...blank, read: blank }, { type: 'start', instanceId: 'played', context });
  }

  /**
   * Gives the world after the move. The step gets its state as a restarted worker would: from JSON, and frozen.
   * A world's `read` is the same world in the first version's ids, which is what the invariants are checked on.
   */
  play(world, { at = world.now, label = '', next: graph = world.graph, ...instruction }) {
    const played = [...world.played, instruction.type + label];
    try {
      const before = world.state && deepFreeze(copyJson(world.state));
      const options = { maxTransitions: 500, move: { next: graph, history: world.history } };
      const result = step(world.graph, before, { ...instruction, id: `${played.length}`, at }, options);
      if (result.refusal) throw new Error(word(result.refusal.message));
      const history = [...world.history];
      applyHistory(history, result.history);

      const { state } = result;
      const hasMoved = world.hasMoved || graph !== world.graph;
      const seen = { state, history, now: at, joins: describeJoins(graph, state), buttons: listButtons(graph, state) };
      const [read, changes, command] = hasMoved
        ? unmarked([seen, result.history, instruction])
        : [seen, result.history, instruction];
      checkInvariants(this.oracle, read, changes, hasMoved ? undefined : this.names);
      checkScopes(this.oracle, read, changes, world.read, command);
      this.checkButtons(read);
      return { graph, state, history, now: at, played, hasMoved, read };
    } catch (cause) {
      throw new Error(`${cause.message}, after: ${played.join(', ')}`, { cause });
    }
  }

  checkButtons({ history, buttons }) {
    const offered = buttons.map(({ visit, edgeId }) => `${visit} ${edgeId}`);
    const due = buttonsIn(this.oracle, history).map(({ visit, edge }) => `${visit.id} ${edge.id}`);
    must(
      offered.length === due.length && due.every((button) => offered.includes(button)),
      'the wrong buttons are offered',
    );
  }

  /** To the version with other ids, or back. */
  migration({ graph }) {
    this.twin ??= compiled(renamed(this.graph.workflow));
    const next = graph === this.graph ? this.twin : this.graph;
    return {
      type: 'migrate',
      from: graph.hash,
      to: next.hash,
      nodeMap: nodeMapBetween(graph.workflow, next.workflow),
      next,
    };
  }

  /** Everything that can happen next, by kind, but for a migration. `outputs` gives the answers to try at a node. */
  moves({ graph, state, now }, outputs) {
    const at = ({ id, nodeId }) => ({ visit: id, label: ` ${nodeId}` });
    const due = nextDue(state);
    const tasks = state.activeBranches.filter(({ task }) => task);
    // A date that had passed when its step opened is due already, and would fire before any other command.
    const isDue = due <= now;
    const moves = {
      answers: tasks.flatMap((token) =>
        outputs(unmarked(token.nodeId)).map((output) => ({
          type: 'complete',
          ...at(token),
          result: { status: 'completed', output: { ...output, [markOf(unmarked(token.nodeId))]: true } },
        })),
      ),
      failures: this.catchesErrors
        ? tasks.map((token) => ({
            type: 'complete',
            ...at(token),
            label: ` ${token.nodeId} as failed`,
            result: { status: 'failed' },
          }))
        : [],
      presses: listButtons(graph, state).map(({ visit, edgeId }) => ({
        type: 'press',
        label: ` ${edgeId}`,
        visit,
        edgeId,
        output: {},
      })),
      events: state.status === 'waiting' ? this.events.map((type) => ({ type: 'event', event: { type } })) : [],
      additions: (state.containers ? describeJoins(graph, state) : []).flatMap(({ list, nodeId }) =>
        list ? { type: 'add-item', label: ` ${nodeId}`, visit: list.visit, item: 'Di' } : [],
      ),
      cancellations: state.activeBranches.map((token) => ({ type: 'cancel-branch', ...at(token) })),
      resolutions: state.incidents.map(({ id, nodeId, stage }) => ({
        type: 'resolve',
        label: ` ${nodeId}`,
        incident: id,
        resolution: stage ? 'retry' : 'fire',
        values: { go: true },
      })),
    };
    const times = due === undefined ? [] : [Math.max(now, due), Math.max(now, due) + 3 * DAY];
    const timers = times.map((time) => ({ type: 'tick', at: time }));
    return isDue ? { timers } : { ...moves, timers };
  }
}

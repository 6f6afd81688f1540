// Plays a workflow through the pure step, checking the invariants after every command.
import { applyHistory } from '../../../src/engine/history.js';
import { nextDue } from '../../../src/engine/queries.js';
import { step } from '../../../src/engine/step.js';
import { word } from '../../../src/messages/word.js';
import { compileWorkflow } from '../../../src/workflow/compile.js';
import { copyJson, deepFreeze } from '../../../src/workflow/json.js';
import { DAY } from '../../support/time.js';
import { checkInvariants } from './invariants.js';
import { Oracle } from './oracle.js';

export class Player {
  constructor(workflow) {
    const { graph, problems } = compileWorkflow(workflow);
    if (!graph) throw new Error(`Not valid: ${problems.find(({ severity }) => severity === 'error').code}`);
    this.graph = graph;
    this.oracle = new Oracle(graph);
    this.names = new Map();
  }

  start(context) {
    return this.play(
      { history: [], now: Date.UTC(2027, 0, 1), played: [] },
      { type: 'start', instanceId: 'played', context },
    );
  }

  /** Gives the world after the move. The step gets its state as a restarted worker would: from JSON, and frozen. */
  play(world, { at = world.now, ...instruction }) {
    const played = [...world.played, instruction.type + (instruction.label ?? '')];
    try {
      const before = world.state && deepFreeze(copyJson(world.state));
      const result = step(this.graph, before, { ...instruction, id: `${played.length}`, at }, { maxTransitions: 200 });
      if (result.refusal) throw new Error(word(result.refusal.message));
      const history = [...world.history];
      applyHistory(history, result.history);
      const next = { state: result.state, history, now: at, played };
      checkInvariants(this.oracle, next, result.history, this.names);
      return next;
    } catch (cause) {
      throw new Error(`${cause.message}, after: ${played.join(', ')}`, { cause });
    }
  }

  /** Everything that can happen next, by kind. `outputs` gives the answers to try at a node. */
  moves({ state, now }, outputs) {
    const at = ({ id, nodeId }) => ({ visit: id, label: ` ${nodeId}` });
    const due = nextDue(state);
    return {
      answers: state.activeBranches
        .filter(({ task }) => task)
        .flatMap((token) =>
          outputs(token.nodeId).map((output) => ({
            type: 'complete',
            ...at(token),
            result: { status: 'completed', output },
          })),
        ),
      timers:
        due === undefined
          ? []
          : [Math.max(now, due), Math.max(now, due) + 3 * DAY].map((time) => ({ type: 'tick', at: time })),
      cancellations: state.activeBranches.map((token) => ({ type: 'cancel-branch', ...at(token) })),
      resolutions: state.incidents.map(({ id, nodeId, stage }) => ({
        type: 'resolve',
        label: ` ${nodeId}`,
        incident: id,
        resolution: stage ? 'retry' : 'fire',
        values: { go: true },
      })),
    };
  }
}

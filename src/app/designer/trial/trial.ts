// A run of the real engine that lives in memory only. No action is outward here, so nothing is ever sent.
import type { Actor, Command, Instruction } from '../../../engine/command.js';
import { whoMayPress } from '../../../engine/explore/people.js';
import { applyHistory, type HistoryEntry } from '../../../engine/history.js';
import { errorFor, WorkflowError } from '../../../engine/library/english.js';
import { describeJoins } from '../../../engine/queries.js';
import type { State } from '../../../engine/state.js';
import { step } from '../../../engine/step.js';
import { t } from '../../../messages/t.js';
import { wordProblem } from '../../../messages/word-problem.js';
import { compileWorkflow } from '../../../workflow/compile.js';
import type { Workflow } from '../../../workflow/format.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { errorsIn } from '../../../workflow/problems.js';
import type { InstanceProgress } from '../../diagram/overlay.js';

/** The instance after one command. */
export interface Moment {
  readonly command: Command;
  readonly state: State;
  readonly history: readonly HistoryEntry[];
}

export interface Trial {
  readonly graph: Graph;
  /** The moments before and after the one on show, so that the run can be stepped through both ways. */
  readonly earlier: readonly Moment[];
  readonly now: Moment;
  readonly later: readonly Moment[];
  /** It steps on by itself, until the person takes over. */
  readonly playsItself?: boolean;
}

function graphOf(workflow: Workflow): Graph {
  const { graph, problems } = compileWorkflow(workflow);
  if (!graph)
    throw new WorkflowError(
      'INVALID_WORKFLOW',
      wordProblem(errorsIn(problems)[0]?.message ?? t('The workflow has errors.')),
    );
  return graph;
}

function after(graph: Graph, before: Moment | undefined, command: Command): Moment {
  const result = step(graph, before?.state, command);
  if (result.refusal) throw errorFor(result.refusal);
  const history = [...(before?.history ?? [])];
  applyHistory(history, result.history);
  return { command, state: result.state, history };
}

/** Runs the commands, and shows the moment after the first of them, which is the start. */
export function beginTrial(workflow: Workflow, start: Command, rest: readonly Command[] = []): Trial {
  const graph = graphOf(workflow);
  const now = after(graph, undefined, start);
  const later: Moment[] = [];
  for (const command of rest) later.push(after(graph, later.at(-1) ?? now, command));
  return { graph, earlier: [], now, later };
}

/** Takes a command at the moment on show, in place of whatever followed. The clock stands still unless `at` moves it. */
export function perform(trial: Trial, instruction: Instruction, at = trial.now.command.at): Trial {
  const { graph, earlier, now } = trial;
  const turn = earlier.length + 1;
  const by = actorOf(trial, instruction, turn);
  const command = { ...instruction, id: `turn-${turn}`, at, by };
  return { graph, earlier: [...earlier, now], now: after(graph, now, command), later: [] };
}

function actorOf({ graph, now: { state } }: Trial, instruction: Instruction, turn: number): Actor | undefined {
  if (instruction.type === 'answer') return actorFor(state, instruction.visit, turn);
  return instruction.type === 'press'
    ? whoMayPress(graph, state, instruction.visit, instruction.edgeId, turn)
    : undefined;
}

/** Whoever the task is for: its assignee, or else a member of its groups who has answered nothing yet. */
function actorFor(state: State, visit: string, turn: number): Actor {
  const task = state.activeBranches.find(({ id }) => id === visit)?.task;
  return {
    name: task?.assignee ?? task?.audience?.person ?? t('Person {turn}', { turn }),
    groups: task?.audience?.groups,
  };
}

/** Shows the moment with this many before it. */
export function seek(trial: Trial, index: number): Trial {
  const moments = [...trial.earlier, trial.now, ...trial.later];
  const now = moments[index];
  return now ? { graph: trial.graph, earlier: moments.slice(0, index), now, later: moments.slice(index + 1) } : trial;
}

/** Whether the trial has come to a good end or a bad one; nothing for a neutral end, or none. */
export function goodOf({ graph, now: { state } }: Trial): boolean | undefined {
  const end = state.status === 'completed' ? graph.nodes.get(state.endNodeId ?? '')?.def : undefined;
  return end?.type === 'end' ? (end.config?.good ?? undefined) : undefined;
}

export function progressOf({ graph, now: { state, history } }: Trial): InstanceProgress {
  return { state, history, joins: describeJoins(graph, state) };
}

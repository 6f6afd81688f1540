// A bounded search over orders of events and outcomes, for a run that ends badly.
import TinyQueue from 'tinyqueue';
import { reach } from '../../workflow/collections.js';
import { type Graph, type GraphNode, quoted } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/reading.js';
import type { Command } from '../command.js';
import type { State } from '../state.js';
import { step } from '../step.js';
import { movesFrom } from './moves.js';
import { SampleAnswers } from './sample-answers.js';
import { situationOf } from './situation.js';

export interface ExploreOptions {
  /** The most situations to look at. */
  readonly maxStates?: number | undefined;
  /** The most commands in one run. */
  readonly maxDepth?: number | undefined;
  /** When the runs begin, in epoch milliseconds. */
  readonly startAt?: number | undefined;
  readonly onProgress?: ((states: number) => void) | undefined;
}

export interface Finding {
  readonly kind: 'incident' | 'failure' | 'dead-end';
  readonly message: string;
  readonly nodeId: string | undefined;
  /** From the start command on. Giving these to `step` repeats the run. */
  readonly commands: readonly Command[];
  /** One sentence for each command. */
  readonly steps: readonly string[];
}

/** Finishes "The run ends in …". */
export const ENDINGS: Readonly<Record<Finding['kind'], string>> = {
  incident: 'an incident',
  failure: 'a failure',
  'dead-end': 'a dead end',
};

export interface Exploration {
  readonly finding: Finding | undefined;
  readonly states: number;
  /**
   * What kept the search from trying everything: the number of states, the length of a run, or a
   * step with too many answers or none that its rules accept. Absent if nothing did.
   */
  readonly stoppedAt: 'states' | 'depth' | 'answers' | undefined;
}

export const EXPLORE_BOUNDS = { maxStates: 20_000, maxDepth: 500 } as const;

interface Trail {
  readonly state: State;
  readonly command: Command;
  readonly words: string;
  readonly depth: number;
  readonly before: Trail | undefined;
}

/** Answers, events and timers in every order. Nobody cancels, and no action fails: those can always stop a run. */
export function explore(graph: Graph, options: ExploreOptions = {}): Exploration {
  const { maxStates = EXPLORE_BOUNDS.maxStates, maxDepth = EXPLORE_BOUNDS.maxDepth, startAt = 0 } = options;
  const answers = new SampleAnswers(graph);
  const canEnd = nodesBeforeAnEnd(graph);
  const seen = new Set<string>();
  // The run whose last move has been followed up least goes on first, and of those the longest. So
  // every answer is soon followed to an end, and a wide fork cannot hide what lies behind it.
  const open = new TinyQueue<Trail & { rank: number }>([], (a, b) => a.rank - b.rank || b.depth - a.depth);
  const followed = new Map<string, number>();
  const nextTrail = () => {
    for (let trail = open.pop(); trail; trail = open.pop()) {
      const rank = followed.get(trail.words) ?? 0;
      if (rank <= 2 * trail.rank) {
        followed.set(trail.words, rank + 1);
        return trail;
      }
      open.push({ ...trail, rank });
    }
    return undefined;
  };

  let stoppedAt: Exploration['stoppedAt'];
  let before: Trail | undefined;
  do {
    const depth = (before?.depth ?? 0) + 1;
    if (depth > maxDepth) stoppedAt = 'depth';
    for (const alternatives of depth > maxDepth
      ? []
      : movesFrom(graph, answers, before?.state, before?.command.at ?? startAt)) {
      const trails = alternatives.flatMap(({ instruction, at, words }): Trail[] => {
        const command = { ...instruction, id: `${depth}`, at, by: { name: `Person ${depth}` } };
        const result = step(graph, before?.state, command);
        return result.refusal ? [] : [{ state: result.state, command, words, depth, before }];
      });
      if (trails.length === 0) stoppedAt ??= 'answers';
      for (const trail of trails) {
        const finding = judge(graph, trail, canEnd);
        if (finding) return { finding, states: seen.size, stoppedAt: undefined };
        const situation = situationOf(trail.state, trail.command.at, answers.deciding);
        if (trail.state.status !== 'waiting' || seen.has(situation)) continue;
        if (seen.size >= maxStates) return { finding: undefined, states: seen.size, stoppedAt: 'states' };
        if (seen.add(situation).size % 500 === 0) options.onProgress?.(seen.size);
        open.push({ ...trail, rank: 0 });
      }
    }
    before = nextTrail();
  } while (before);
  return { finding: undefined, states: seen.size, stoppedAt: stoppedAt ?? (answers.cutShort ? 'answers' : undefined) };
}

function nodesBeforeAnEnd(graph: Graph): Set<GraphNode> {
  const ends = [...graph.nodes.values()].filter(({ def }) => def.type === 'end');
  return reach(ends, ({ incoming }) => incoming.flatMap(({ source, def }) => (def.timer ? [] : source)));
}

function faultIn(
  graph: Graph,
  state: State,
  canEnd: ReadonlySet<GraphNode>,
): Omit<Finding, 'commands' | 'steps'> | undefined {
  const [incident] = state.incidents;
  if (incident) return { kind: 'incident', message: incident.message, nodeId: incident.nodeId };
  if (state.status === 'failed') return { kind: 'failure', message: state.failureReason ?? '', nodeId: undefined };
  if (state.status === 'cancelled') {
    return { kind: 'dead-end', message: 'No branch is left, and none reached an end.', nodeId: undefined };
  }
  for (const { nodeId } of state.activeBranches) {
    const node = graph.nodes.get(nodeId);
    if (!node) continue;
    const deaf = node.def.type === 'receive-event' && !hasText(node.def.config?.eventType) && !node.timeout;
    if (deaf)
      return { kind: 'dead-end', message: `${quoted(node)} names no event type, so it waits for ever.`, nodeId };
    // Beside an open join, an endless branch may yet be cancelled when that fires.
    if (canEnd.has(node) || state.joins.length > 0 || state.activeBranches.length > 1) continue;
    return { kind: 'dead-end', message: `No path leads from ${quoted(node)} to an end.`, nodeId };
  }
  return undefined;
}

function judge(graph: Graph, last: Trail, canEnd: ReadonlySet<GraphNode>): Finding | undefined {
  const fault = faultIn(graph, last.state, canEnd);
  if (!fault) return undefined;
  const run: Trail[] = [];
  for (let trail: Trail | undefined = last; trail; trail = trail.before) run.unshift(trail);
  return { ...fault, commands: run.map((trail) => trail.command), steps: run.map((trail) => trail.words) };
}

import type { Command } from '../engine/command.js';
import { applyHistory, type HistoryEntry, isVisit, type Visit } from '../engine/history.js';
import { nextDue } from '../engine/queries.js';
import type { Refusal } from '../engine/refusal.js';
import type { State } from '../engine/state.js';
import { type StepOptions, step } from '../engine/step.js';
import type { Graph } from '../workflow/graph/graph.js';
import { visitAimedAt } from './commands.js';
import { withoutFingerprint } from './receipt.js';
import type { Device, InstanceRecord } from './record.js';
import { Version1Replay } from './version-1-answers.js';

/** A scratch state and history that commands move on. The record that it began from is left as it was. */
export class Scratch {
  readonly graph: Graph;
  /** The record that it began from. */
  readonly record: InstanceRecord;
  readonly history: HistoryEntry[];
  state: State;
  readonly #options: StepOptions;
  readonly #version1: Version1Replay;
  readonly #seqs = new Map<string, number>();

  constructor(graph: Graph, from: InstanceRecord, { outward, timeZone }: Device, copy: boolean) {
    this.graph = graph;
    this.record = from;
    this.state = from.state;
    this.history = [...from.history];
    this.#options = { outward, timeZone, copy };
    this.#version1 = new Version1Replay(graph, from, this.#options);
    this.#index(from.history);
  }

  apply(command: Command): Refusal | undefined {
    const result = step(this.graph, this.state, command, this.#options);
    if (result.refusal) {
      const visit = result.refusal.code === 'TASK_CHANGED' ? this.visit(visitAimedAt(command) ?? '') : undefined;
      const readsTheSame = visit && this.#version1.wasGivenTo(command, visit);
      return readsTheSame ? this.apply(withoutFingerprint(command)) : result.refusal;
    }
    this.#version1.follow(command);
    this.state = result.state;
    applyHistory(this.history, result.history);
    this.#index(result.history.added);
    return undefined;
  }

  /** The state that the command would leave, unless it would be refused. Nothing changes. */
  foresee(command: Command): State | undefined {
    const result = step(this.graph, this.state, command, this.#options);
    return result.refusal ? undefined : result.state;
  }

  isDue(now: number): boolean {
    return (nextDue(this.state, this.#options) ?? Infinity) <= now;
  }

  visit(id: string): Visit | undefined {
    const entry = this.history[this.#seqs.get(id) ?? -1];
    return entry && isVisit(entry) ? entry : undefined;
  }

  #index(entries: readonly HistoryEntry[]): void {
    for (const entry of entries) if (isVisit(entry)) this.#seqs.set(entry.id, entry.seq);
  }
}

// An answer from version 0.1 has a fingerprint of its task's text, and that version calculated in binary. Where its
// copy ran ahead to a task that showed 500.00000000000006, the same task shows 500 here, and the fingerprints differ.
// Such an answer is judged against the task as version 0.1 would have opened it after the same commands.
import type { Command } from '../engine/command.js';
import { isVisit, type Visit } from '../engine/history.js';
import type { State } from '../engine/state.js';
import { type StepOptions, step } from '../engine/step.js';
import { readsTheSame } from '../engine/steps/fingerprint.js';
import { withBinaryArithmetic } from '../expression/arithmetic.js';
import type { Graph } from '../workflow/graph/graph.js';
import { canonicalJson } from '../workflow/json.js';
import { handoverOf, isGivenBy } from './commands.js';
import { appliedCommands, withoutFingerprint } from './receipt.js';
import type { InstanceRecord } from './record.js';

/** Two numbers that agree in this many digits differ only by the noise of binary arithmetic. */
const DIGITS = 12;

/** What a task shows, with its numbers rounded. */
function roughly({ title, body, input }: Visit): string {
  const round = (number: string) => Number(Number(number).toFixed(DIGITS)).toPrecision(DIGITS);
  return canonicalJson([title, body, input]).replace(/\d+(?:\.\d+)?(?:e[+-]?\d+)?/g, round);
}

/** Follows a record's commands with the arithmetic of version 0.1. It runs none until it is asked about an answer. */
export class Version1Replay {
  readonly #graph: Graph;
  readonly #options: StepOptions;
  readonly #visits = new Map<string, Visit>();
  #record: InstanceRecord | undefined;
  #state: State | undefined;
  readonly #later: Command[] = [];

  constructor(graph: Graph, record: InstanceRecord, options: StepOptions) {
    this.#graph = graph;
    this.#record = record;
    this.#options = options;
  }

  /** Notes a command that was applied after the record's own. */
  follow(command: Command): void {
    this.#later.push(command);
  }

  /** Whether the command is an answer from version 0.1 to what `visit` shows, but for the noise in its numbers. */
  wasGivenTo(command: Command, visit: Visit): boolean {
    if (!isGivenBy(command, 'answerer') || command.seen === undefined || command.seen.includes('.')) return false;
    withBinaryArithmetic(() => this.#catchUp());
    const seen = this.#state?.activeBranches.find(({ id }) => id === visit.id)?.task?.seen;
    const shown = this.#visits.get(visit.id);
    return (
      seen !== undefined && shown !== undefined && readsTheSame(command.seen, seen) && roughly(shown) === roughly(visit)
    );
  }

  #catchUp(): void {
    if (this.#record) this.#begin(this.#record);
    this.#record = undefined;
    for (const command of this.#later.splice(0)) this.#run(withoutFingerprint(command), this.#options);
  }

  #begin({ state, log }: InstanceRecord): void {
    // The log of an instance from another engine does not go back to its start.
    if (log.some(({ command }) => handoverOf(command).beginsLog)) {
      this.#state = state;
      return;
    }
    const outward = state.outward ? new Set(state.outward) : this.#options.outward;
    for (const command of appliedCommands(log)) this.#run(command, { ...this.#options, outward, copy: false });
  }

  /** A command that is refused here is passed over. The task then reads differently, and its answer is set aside. */
  #run(command: Command, options: StepOptions): void {
    const result = step(this.#graph, this.#state, command, options);
    if (result.refusal) return;
    this.#state = result.state;
    for (const entry of result.history.added) if (isVisit(entry)) this.#visits.set(entry.id, entry);
  }
}

// Takes one step, and writes only what changed. Its cost does not grow with the history.
import type { Command } from '../../engine/command.js';
import { type HistoryEntry, isVisit } from '../../engine/history.js';
import type { Refusal } from '../../engine/refusal.js';
import type { State, Token } from '../../engine/state.js';
import { step, type Stepped } from '../../engine/step.js';
import { isGivenBy } from '../../snapshot/commands.js';
import { appendCommand, NEW_CUSTODY } from '../../snapshot/log.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { keepAttachments } from './attachments.js';
import { barredAnew } from './barred.js';
import { isConfirmed } from './copies.js';
import { workflowCounter } from './counters.js';
import { dropEffect, queueEffect } from './effects.js';
import { type LoadedInstance, type Revision, saveInstance } from './heads.js';
import { entryIn, type HistoryBlocks, readBlocks, writeEntries } from './history.js';
import { nameInstance } from './listings.js';
import { personalShelf } from './personal-shelves.js';
import { updateTaskRow, outwardOf, summariseTask } from './task-rows.js';
import type { Transaction } from './transaction.js';

export type StepOutcome = { readonly instance: LoadedInstance } | { readonly refusal: Refusal };

/** The tokens that a step changed or took away, as they were before it and are after it, by `seq`. */
interface Moves {
  readonly was: ReadonlyMap<number, Token>;
  readonly is: ReadonlyMap<number, Token>;
  readonly before: State;
}

/** Runs a command on an instance whose home this is, or starts one. A refusal writes nothing. */
export async function takeStep(
  tx: Transaction,
  graph: Graph,
  before: LoadedInstance | undefined,
  command: Command,
): Promise<StepOutcome> {
  const { roster, timeZone } = tx.device;
  // A team's instance will be at home in the office, so it starts with the action types that are run there.
  const offices = command.type === 'start' && command.team !== undefined ? roster?.outward : undefined;
  const outward = offices ? new Set(offices) : tx.device.outward;
  const taken = step(graph, before?.state, command, { outward, timeZone });
  if (taken.refusal) return { refusal: taken.refusal };

  const numbering = isGivenBy(command, 'host') ? undefined : tx.counters.nextSequence();
  if (numbering) tx.send(numbering);
  const { custody, entry } = appendCommand(before?.head.custody ?? NEW_CUSTODY, command);
  const instance = await writeStep(tx, before, taken, { graph, custody });
  keepAttachments(tx, [instance.head.id, ''], command);
  const seq = await numbering;
  tx.send(tx.tables.log.add(seq === undefined ? entry : { ...entry, proof: { seq } }, [instance.head.id, command.id]));
  return { instance };
}

/** Writes the state, history, tasks and effects that a step changed, at home or in a copy's view. */
export async function writeStep(
  tx: Transaction,
  before: LoadedInstance | undefined,
  taken: Stepped,
  revision: Pick<Revision, 'graph' | 'custody' | 'copy'>,
): Promise<LoadedInstance> {
  const { state } = taken;
  const moves = movesOf(before, taken);
  // All reads go out first and together, so that the writes need not wait behind each other.
  openCounters(tx, state, [...moves.was.values(), ...moves.is.values()]);
  const next = taken.history.added.slice(0, 1).map(({ seq }) => seq);
  const reading = before && readBlocks(tx, before, [...touchedBy(taken, moves), ...next]);
  if (reading) tx.send(reading);

  const naming = before
    ? { title: before.head.summary.title, translated: before.head.summary.translated, keywords: before.head.keywords }
    : nameInstance(revision.graph, state, taken.history.added[0]);
  const number = before?.head.number ?? (await tx.counters.nextNumber());
  const instance = saveInstance(tx, before, { ...revision, state, number, naming });
  if (instance.head.summary.home) writeEffects(tx, instance, taken, moves);
  writeHistory(tx, instance, taken, moves, (await reading) ?? new Map());
  return instance;
}

function openCounters(tx: Transaction, { workflowId }: State, tokens: readonly Token[]): void {
  tx.counters.open(workflowCounter(workflowId));
  for (const { task } of tokens) {
    const shelf = task && personalShelf(task);
    if (shelf) tx.counters.open(shelf);
  }
}

function movesOf(before: LoadedInstance | undefined, taken: Stepped): Moves {
  const parked = [...taken.parked, ...(before ? barredAnew(before.graph, before.state, taken.state) : [])];
  const { activeBranches = [], entries = 0 } = before?.state ?? {};
  const changed = new Set(parked.map(({ seq }) => seq).filter((seq) => seq < entries));
  const was = [...taken.left, ...(changed.size > 0 ? activeBranches.filter(({ seq }) => changed.has(seq)) : [])];
  const bySeq = (tokens: readonly Token[]) => new Map(tokens.map((token) => [token.seq, token]));
  return { was: bySeq(was), is: bySeq(parked), before: before?.state ?? taken.state };
}

/** The earlier entries that the step updated, or whose tasks it changed. */
function touchedBy({ history }: Stepped, { was }: Moves): number[] {
  return [...history.updated.map(({ seq }) => seq), ...was.keys()];
}

function writeEffects(tx: Transaction, instance: LoadedInstance, { effects }: Stepped, { was, is }: Moves): void {
  for (const [seq, token] of was) {
    if (token.awaits === 'effect' && is.get(seq)?.awaits !== 'effect') dropEffect(tx, instance.head.id, token.id);
  }
  for (const effect of effects) queueEffect(tx, instance, effect);
}

function writeHistory(
  tx: Transaction,
  instance: LoadedInstance,
  taken: Stepped,
  moves: Moves,
  blocks: HistoryBlocks,
): void {
  const { head, graph, state } = instance;
  const { history } = taken;
  const { was, is } = moves;
  const outward = outwardOf(tx, state);
  const earlier = touchedBy(taken, moves).flatMap((seq) => entryIn(blocks, seq) ?? []);
  const before = new Map(earlier.map((entry) => [entry.seq, entry]));
  const after = new Map([...earlier, ...history.added].map((entry) => [entry.seq, entry]));
  for (const update of history.updated) {
    const entry = after.get(update.seq);
    if (entry && isVisit(entry)) after.set(update.seq, { ...entry, ...update });
  }
  const changed = [...after.values()].filter((entry) => entry !== before.get(entry.seq));
  writeEntries(tx, instance, blocks, changed);
  for (const [seq, entry] of after) {
    const old = before.get(seq);
    // A step can update an open visit's entry and leave its token as it was.
    const unmoved = old && !was.has(seq) ? state.activeBranches.find((token) => token.seq === seq) : undefined;
    const unconfirmed = head.copy !== undefined && !isConfirmed(head.copy, seq);
    const summarise = (visit: HistoryEntry, token: Token | undefined, held: State, listed = false) =>
      summariseTask(graph, head.summary, visit, token ?? unmoved, unconfirmed, {
        state: held,
        outward,
        listed,
        isPast: held !== state,
      });
    const earlierRow = old && summarise(old, was.get(seq), moves.before);
    updateTaskRow(tx, head, seq, earlierRow, summarise(entry, is.get(seq), state, earlierRow !== undefined));
  }
}

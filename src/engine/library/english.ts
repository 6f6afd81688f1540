// The engine keeps facts. A program that calls the library gets them as English text.
import { ExpressionError } from '../../expression/index.js';
import { isObject } from '../../expression/json.js';
import { causeOf, type Fact, isFact } from '../../messages/message.js';
import { word } from '../../messages/word.js';
import type { FieldProblem as FoundFieldProblem } from '../../workflow/fields/field.js';
import type { Problem as FoundProblem } from '../../workflow/format.js';
import type { ActionResult as GivenResult } from '../command.js';
import type { HistoryEntry as StoredEntry, Note as StoredNote, Visit as StoredVisit, VisitUpdate } from '../history.js';
import type { Instance as StoredInstance } from '../instance.js';
import type { JoinDescription as StoredJoin } from '../queries.js';
import { FactError, type Refusal, type RefusalCode, Refused } from '../refusal.js';
import type { NodeError as StoredError } from '../run/host.js';
import type { Incident as StoredIncident } from '../state.js';

/** The type with its members `K`, which are messages, as text. */
type Worded<T, K extends keyof T> = { [M in keyof T]: M extends K ? Exclude<T[M], Fact> : T[M] };

export type Visit = Worded<StoredVisit, 'reason'>;
export type Note = Worded<StoredNote, 'message' | 'error'>;
export type HistoryEntry = Visit | Note;
export type Incident = Worded<StoredIncident, 'message'>;
export type ActionResult = Worded<GivenResult, 'error'>;
export type Problem = Worded<FoundProblem, 'message'>;
export type FieldProblem = Worded<FoundFieldProblem, 'message'>;
export type JoinDescription = Omit<StoredJoin, 'incident'> & { readonly incident?: Incident };
export type NodeError = Omit<Worded<StoredError, 'message'>, 'result'> & { readonly result?: ActionResult | undefined };

/** One JSON document: the state and its history, with the members that Apitomy Flow derives. */
export interface Instance extends Omit<Worded<StoredInstance, 'failureReason'>, 'incidents' | 'history'> {
  readonly incidents: readonly Incident[];
  readonly history: readonly HistoryEntry[];
}

export function isVisit(entry: HistoryEntry): entry is Visit {
  return entry.note === undefined;
}

/** Gives the record itself if those members hold no fact. */
export function worded<T extends object, K extends keyof T>(record: T, ...members: K[]): Worded<T, K> {
  let result = record;
  for (const member of members) {
    const value: unknown = record[member];
    if (isFact(value)) result = { ...result, [member]: word(value) };
  }
  return result as Worded<T, K>;
}

export function wordEntry(entry: StoredEntry): HistoryEntry {
  return entry.note === undefined ? wordReason(entry) : worded(entry, 'message', 'error');
}

/** For a visit, or an update to one. */
export function wordReason<T extends VisitUpdate>(visit: T): Worded<T, 'reason'> {
  return (isFact(visit.reason) ? { ...visit, reason: word(visit.reason) } : visit) as Worded<T, 'reason'>;
}

/** A program's author finds a path by its id, which a screen has no use for. */
export function wordIncident(incident: StoredIncident): Incident {
  const path = isFact(incident.message) ? incident.message.params?.['path'] : undefined;
  const id = isObject(path) && typeof path['id'] === 'string' ? ` (edge ${path['id']})` : '';
  return {
    ...incident,
    message: id === '' ? word(incident.message) : word(incident.message).replace(/\.$/, () => `${id}.`),
  };
}

/** The history must be in words already. */
export function wordInstance(instance: StoredInstance): Instance {
  const { incidents, failureReason } = instance;
  if (incidents.length === 0 && failureReason === undefined) return instance as Instance;
  return worded({ ...instance, incidents: incidents.map(wordIncident) }, 'failureReason') as Instance;
}

/** Gives an error of the engine's own its sentence, before it reaches a program. */
export function wordThrown(thrown: unknown): unknown {
  if (thrown instanceof ExpressionError || thrown instanceof FactError) thrown.message = word(causeOf(thrown));
  return thrown;
}

export function wordError(error: StoredError): NodeError {
  wordThrown(error.cause);
  const { result, ...rest } = worded(error, 'message');
  return { ...rest, ...(result && { result: worded(result, 'error') }) };
}

/** A refusal as the library throws it. */
export class WorkflowError extends Error {
  override readonly name = 'WorkflowError';
  /** The instance as due timers left it, if they fired before the command was refused. */
  declare readonly instance?: Instance;
  /** The code and params behind the message, where the engine refused a command. */
  declare readonly fact?: Fact;

  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly fields?: readonly FieldProblem[],
  ) {
    super(message);
  }
}

export function errorFor({ code, message, fields }: Refusal): WorkflowError {
  const error = new WorkflowError(
    code,
    word(message),
    fields?.map((problem) => worded(problem, 'message')),
  );
  return isFact(message) ? Object.assign(error, { fact: message }) : error;
}

/** Runs part of the engine, and throws what it refuses as a `WorkflowError`. */
export function inEnglish<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refused ? errorFor(error.refusal) : error;
  }
}

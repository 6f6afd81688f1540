// The params that the sentences about a workflow's problems share, and the words for them.
import { JOIN_KIND_NAMES, PLACE_NAMES, type Place, SPLIT_MODE_NAMES } from '../controls.js';
import { quote } from '../grammar.js';

/** An edge, by the names of the steps at its ends. */
export type Ends = { from: string; to: string };

/** A step or a path. One with no name is known by its number in the file. An empty subject is the whole workflow. */
export type Subject = Partial<Ends & { step: string; stepNumber: number; pathNumber: number }>;

export type About = { about: Subject };

export const path = ({ from, to }: Ends): string => `the path from ${quote(from)} to ${quote(to)}`;

/** Begins a sentence. */
export function subject({ about: { step, stepNumber, from, to, pathNumber } }: About): string {
  if (step !== undefined) return quote(step);
  if (from !== undefined && to !== undefined) return `The path from ${quote(from)} to ${quote(to)}`;
  if (stepNumber !== undefined) return `Step number ${stepNumber}`;
  return pathNumber === undefined ? 'The workflow' : `Path number ${pathNumber}`;
}

export const HALVES = { subscriptionKey: "the instance's key", eventKey: "the event's key" };

/** Where an expression stands in its step or path. */
export type Spot =
  | { place: Place; inTask?: boolean; field?: string }
  | { collectedList: number }
  | { savedValue: number }
  | { half: keyof typeof HALVES };

/** `“Show only if” of the field “Cost”`. */
export function spot(where: Spot): string {
  if ('collectedList' in where) return `list ${where.collectedList} that it collects`;
  if ('savedValue' in where) return `value ${where.savedValue} that it saves from the event`;
  if ('half' in where) return HALVES[where.half];
  const control = quote(where.place === 'input' && where.inTask ? 'Values to show' : PLACE_NAMES[where.place]);
  return where.field === undefined ? control : `${control} of the field ${quote(where.field)}`;
}

export const DURATION_ROLES = {
  timeLimit: 'a time limit',
  timer: 'a timer',
  repeat: 'a pause between repeats',
  deadline: 'a deadline',
  reminder: 'a reminder',
};

export type DurationRole = keyof typeof DURATION_ROLES;

/** For text that no control can have written, so whoever reads this is editing JSON. */
export const DURATION_HINT = 'Write it like PT30M (30 minutes), PT8H (8 hours) or P2D (2 days).';

export const OTHERWISE = '“Only if no other path applies”';

/** `“Continue” to “When all have arrived”`, to follow the word "set". */
export const continueTo = (kind: keyof typeof JOIN_KIND_NAMES): string =>
  `“Continue” to ${quote(JOIN_KIND_NAMES[kind])}`;

export const takeTo = (mode: keyof typeof SPLIT_MODE_NAMES): string => `“Take” to ${quote(SPLIT_MODE_NAMES[mode])}`;

// The params that the sentences about a workflow's problems share, and the words for them.
import { t, texts } from '../../t.js';
import { PLACE_NAMES, type Place } from '../controls.js';
import { quote } from '../grammar.js';

/** An edge, by the names of the steps at its ends. */
export type Ends = { from: string; to: string };

/** A step or a path. One with no name is known by its number in the file. An empty subject is the whole workflow. */
export type Subject = Partial<Ends & { step: string; stepNumber: number; pathNumber: number }>;

export type About = { about: Subject };

/** Begins a sentence. */
export function subject({ about: { step, stepNumber, from, to, pathNumber } }: About): string {
  if (step !== undefined) return quote(step);
  if (from !== undefined && to !== undefined) return t('The path from “{from}” to “{to}”', { from, to });
  if (stepNumber !== undefined) return t('Step number {stepNumber}', { stepNumber });
  return pathNumber === undefined ? t('The workflow') : t('Path number {pathNumber}', { pathNumber });
}

export const HALVES = texts({ subscriptionKey: "the instance's key", eventKey: "the event's key" });

/** Where an expression stands in its step or path. */
export type Spot =
  | { place: Place; inTask?: boolean; field?: string }
  | { collectedList: number }
  | { savedValue: number }
  | { half: keyof typeof HALVES };

/** `“Show only if” of the field “Cost”`. */
export function spot(where: Spot): string {
  if ('collectedList' in where)
    return t('list {collectedList} that it collects', { collectedList: where.collectedList });
  if ('savedValue' in where)
    return t('value {savedValue} that it saves from the event', { savedValue: where.savedValue });
  if ('half' in where) return HALVES[where.half];
  const control = quote(where.place === 'input' && where.inTask ? t('Values to show') : PLACE_NAMES[where.place]);
  return where.field === undefined ? control : t('{control} of the field “{field}”', { control, field: where.field });
}

export type DurationRole = 'timeLimit' | 'timer' | 'repeat' | 'deadline' | 'reminder';

/** For text that no control can have written, so whoever reads this is editing JSON. */
export const durationHint = (): string => t('Write it like PT30M (30 minutes), PT8H (8 hours) or P2D (2 days).');

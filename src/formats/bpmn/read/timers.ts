import { fact } from '../../../messages/fact.js';
import { parseDuration } from '../../../workflow/duration.js';
import { clip } from '../../../workflow/report.js';
import { quoted } from '../expressions/text.js';
import { bodyOf, type Element, labelOf } from '../model.js';
import type { Scope } from './translation.js';
import { formula, isMarked } from './values.js';

export type Timer =
  | { readonly kind: 'after'; readonly duration: string }
  | { readonly kind: 'cycle'; readonly duration: string; readonly times: number | undefined }
  /** An expression for a date, a time or a duration. */
  | { readonly kind: 'deadline'; readonly expression: string };

const DATE =
  /^\d{4}-\d\d-\d\d(T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?(?:(?<=Z|[+-]\d\d:\d\d)\[[\w/+-]+\])?$/;
/** A constant in an expression's clothes, as in `=duration("P2D")` or `${'P2D'}`. */
const CONSTANT =
  /^(?:=\s*(?:(?:now\(\)\s*\+\s*)?(?:duration|date and time|date)\(\s*"([^"]*)"\s*\)|(?:now\(\)\s*\+\s*)?@?"([^"]*)")|[$#]\{\s*['"]([^'"]*)['"]\s*\})$/;

/** Camunda 7's way to say "from now", as in `${dateTime().plusDays(2).toDate()}`. */
const FROM_NOW = /^[$#]\{\s*dateTime\(\)\.plus(Week|Day|Hour|Minute|Second)s\((\d+)\)(?:\.toDate\(\))?\s*\}$/;
const IN_WORDS = /^(?:after |wait |wait for )?(\d+) ?(week|day|hour|minute|second)s?(?: passed| later| elapsed)?$/i;

function durationOf(count: string, unit: string): string {
  const letter = unit.charAt(0).toUpperCase();
  return `P${'WD'.includes(letter) ? '' : 'T'}${count}${letter}`;
}

export function withoutDisguise(text: string): string {
  const [, unit, count] = FROM_NOW.exec(text) ?? [];
  if (unit && count) return durationOf(count, unit);
  return CONSTANT.exec(text)?.slice(1).find(Boolean) ?? text;
}

/** Weeks become days. Months and years have no fixed length. */
export function durationIn(text: string): string | undefined {
  const inDays = text
    .toUpperCase()
    .replace(/^P(?:0Y)?(?:0M)?/, 'P')
    .replace(/^P(\d{1,6})W(?:(\d{1,6})D)?/, (_, weeks: string, days = '0') => `P${7 * Number(weeks) + Number(days)}D`);
  return parseDuration(inDays) === undefined ? undefined : inDays;
}

/** A timer's date alone means the beginning of that day. */
export function momentIn(text: string): string | undefined {
  const match = DATE.exec(text);
  return match ? `${text.slice(0, 10)}${match[1] ?? 'T00:00'}` : undefined;
}

export function timerText({ timeDuration, timeDate, timeCycle }: Element): string | undefined {
  return bodyOf(timeDuration) ?? bodyOf(timeDate) ?? bodyOf(timeCycle);
}

/** Undefined if a person must say when it is time. That gets a note: a warning in a sketch, else an error. */
export function timerOf(scope: Scope, event: Element, definition: Element): Timer | undefined {
  const { translation } = scope;
  const text = withoutDisguise(timerText(definition) ?? '');
  const cycle = /^R(\d*)\/(P[^/]+)$/.exec(text);
  const duration = durationIn(cycle?.[2] ?? text);
  if (duration && cycle) return { kind: 'cycle', duration, times: cycle[1] ? Number(cycle[1]) : undefined };
  if (duration) return { kind: 'after', duration };
  const moment = momentIn(text);
  if (moment) return { kind: 'deadline', expression: quoted(moment) };
  if (isMarked(text) && !bodyOf(definition.timeCycle)) {
    const expression = formula(scope, event, text);
    return expression === undefined ? undefined : { kind: 'deadline', expression };
  }
  const [words, count, unit] = IN_WORDS.exec(text || (labelOf(event) ?? '')) ?? [];
  const meant = translation.isSketch && count && unit && durationIn(durationOf(count, unit));
  if (words && meant) {
    translation.warn(event, fact('bpmn.timerFromWords', { text: words }));
    return { kind: 'after', duration: meant };
  }
  const isWords = !/^[PR][\dT/]|\*/.test(text);
  if (translation.isSketch && isWords) translation.warn(event, fact('bpmn.timerByHand', { text: clip(text) }));
  else translation.error(event, fact('bpmn.timer', { text: clip(text) }));
  return undefined;
}

// The shapes of values that are, or contain, expressions.
import { templateHoles } from '../../expression/index.js';
import { isObject } from '../../expression/json.js';
import { hasText, type Optional } from '../optional.js';
import { listOf, type ObjectOf, object, optional, type Shape, type Slot, type Visit } from './shape.js';
import { anyObject, either, text } from './values.js';

/** What an expression at a step may read, unless its slot says otherwise. */
export const STEP_ROOTS = ['context', 'branch'] as const;
export const EVENT_ROOTS = [...STEP_ROOTS, 'event'] as const;

type Options = Partial<Omit<Slot, 'place'>>;

/**
 * Tells `context.owner` and `'Chair'` from `Chair`, `P2D` and `2027-01-05`, in members that take a
 * value or an expression: an expression reads `context`, `branch` or `each`, or opens with a quote or `[`.
 */
export function isExpression(source: string): boolean {
  return /\b(?:context|branch)(?:\.\S|\[)|(?<![\w.@-])each(?:\.\p{ID_Start}(?![\w.-]*@)|\._|\[)|^\s*['"[]/u.test(
    source,
  );
}

function textWith(slot: Slot, rewrite: (slot: Slot, source: string, visit: Visit) => string): Shape<string> {
  return {
    ...text,
    rewrite: (value, visit) => (typeof value === 'string' && hasText(value) ? rewrite(slot, value, visit) : value),
  };
}

export function expression(place: Slot['place'], options?: Options): Shape<string> {
  return textWith({ place, roots: STEP_ROOTS, ...options }, (slot, source, visit) => visit(slot, source));
}

export function valueOrExpression(place: Slot['place'], options?: Options): Shape<string> {
  return textWith({ place, roots: STEP_ROOTS, ...options }, (slot, source, visit) =>
    isExpression(source) ? visit(slot, source) : source,
  );
}

/** Text in which each `${hole}` is an expression. */
export function template(place: Slot['place'], options?: Options): Shape<string> {
  return textWith({ place, roots: STEP_ROOTS, ...options }, (slot, source, visit) => {
    const opening = /(?<!\\)\$\{\s*/g;
    let [result, from] = ['', 0];
    for (const hole of templateHoles(source)) {
      opening.lastIndex = from;
      opening.exec(source);
      result += source.slice(from, opening.lastIndex) + visit(slot, hole);
      from = opening.lastIndex + hole.length;
    }
    return result + source.slice(from);
  });
}

const group = valueOrExpression('candidateGroups', { gives: 'groups' });

/** One group's name or several. Each may be an expression. */
export const groupNames = either(group, listOf(group, 'texts'));

/** An expression for a date, or a date and time. */
export const deadline = expression('deadline', { gives: 'due' });

const input = expression('input');

/** Values by name. A text is an expression, and any other value stands for itself. */
export const namedInputs: typeof anyObject = {
  ...anyObject,
  rewrite(inputs, visit) {
    if (!isObject(inputs)) return inputs;
    const next = Object.entries(inputs).map(([name, value]) => [name, input.rewrite?.(value, visit) ?? value] as const);
    return next.some(([name, value]) => value !== inputs[name]) ? Object.fromEntries(next) : inputs;
  },
};

function mappingMembers(keyCode: string, expressionCode: string, value: Shape<string>) {
  return {
    /** Where the value is saved. */
    contextKey: optional(keyCode, text),
    /** Computes the value. */
    expression: optional(expressionCode, value),
  };
}

/** Computes one context key: an event's output, or a value that a join collects. */
export interface Mapping extends ObjectOf<ReturnType<typeof mappingMembers>> {}

export function mapping(keyCode: string, expressionCode: string, value: Shape<string>): Shape<Mapping> {
  return object(mappingMembers(keyCode, expressionCode, value));
}

export function keysOf(mappings: Optional<readonly Mapping[]>): string[] {
  return (mappings ?? []).map(({ contextKey }) => contextKey).filter(hasText);
}

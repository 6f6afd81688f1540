// The shapes of plain values.
import { isList, isObject, type Json, type JsonObject } from '../../expression/json.js';
import { hasText } from '../optional.js';
import { hinted, listOf, type Shape } from './shape.js';

export const anything: Shape<Json> = { wanted: 'anything', fits: () => true, json: {} };

export const text: Shape<string> = {
  wanted: 'text',
  fits: (value) => typeof value === 'string',
  json: { type: 'string' },
};

export const texts = listOf(text, 'texts');

export const filledText: Shape<string> = {
  wanted: 'filledText',
  fits: (value) => typeof value === 'string' && hasText(value),
  json: { type: 'string', pattern: '\\S' },
};

export const duration: Shape<string> = {
  ...hinted(text, {
    pattern:
      '^[-+]?[Pp](?=.)([-+]?[0-9]+[Dd])?([Tt](?=.)([-+]?[0-9]+[Hh])?([-+]?[0-9]+[Mm])?([-+]?[0-9]+([.,][0-9]{0,9})?[Ss])?)?$',
    examples: ['PT30M', 'PT8H', 'P2D'],
  }),
  wanted: 'duration',
};

export const flag: Shape<boolean> = {
  wanted: 'flag',
  fits: (value) => typeof value === 'boolean',
  json: { type: 'boolean' },
};

export const number: Shape<number> = { wanted: 'number', fits: Number.isFinite, json: { type: 'number' } };

/** A later check refuses any number but a whole one above zero. */
export const positiveCount = hinted(number, { type: 'integer', minimum: 1 });

export const int32: Shape<number> = {
  wanted: 'int32',
  fits: (value) => typeof value === 'number' && value === (value | 0),
  json: { type: 'integer', minimum: -(2 ** 31), maximum: 2 ** 31 - 1 },
};

export const anyObject: Shape<JsonObject> = { wanted: 'object', fits: isObject, json: { type: 'object' } };

export function oneOf<const T extends string>(...choices: readonly T[]): Shape<T> {
  return {
    wanted: { oneOf: choices },
    fits: (value) => choices.some((each) => each === value),
    json: { enum: choices },
  };
}

export function either<A, B>(first: Shape<A>, second: Shape<B>): Shape<A | B> {
  const items = first.items ?? second.items;
  const rewrite: Shape['rewrite'] = (value, visit) =>
    (first.fits(value) ? first : second).rewrite?.(value, visit) ?? value;
  return {
    wanted: { either: [first.wanted, second.wanted] },
    fits: (value) => first.fits(value) || second.fits(value),
    rewrite: (first.rewrite ?? second.rewrite) && rewrite,
    json: { ...first.json, ...second.json, type: [first.json['type'] ?? [], second.json['type'] ?? []].flat() },
    ...(items && { items }),
  };
}

/** The shape check takes any value here, because another check looks at it in its own way. */
export function checkedElsewhere<T>(shape: Shape<T>): Shape<T> {
  return { ...shape, fits: anything.fits, checkParts: undefined };
}

/** The shape check takes any list here, and leaves the items to its caller. */
export function anyListOf<T>(items: Shape<T>): Shape<readonly T[]> {
  return { ...checkedElsewhere(listOf(items, 'list')), fits: isList };
}

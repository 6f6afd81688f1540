// FEEL's functions, by name and number of arguments. Each argument is an expression that a method can follow.
import { syntaxOf } from '../../../expression/index.js';

type Translate = (...inputs: string[]) => string;

export const FEEL_FUNCTIONS: ReadonlyMap<string, Translate> = new Map<string, Translate>([
  // In FEEL the opposite of a blank is blank, which no path takes.
  ['not/1', (a) => (syntaxOf(a)?.kind === 'path' ? `${a} == false` : `!${a}`)],
  ['is defined/1', (a) => `${a} != null`],
  ['is empty/1', (a) => `${a}.isEmpty()`],
  ['is blank/1', (a) => `${a}.isBlank()`],
  ['string/1', (a) => `String.valueOf(${a})`],
  ['number/1', (a) => `Double.parseDouble(${a})`],

  ['contains/2', (a, b) => `${a}.contains(${b})`],
  ['starts with/2', (a, b) => `${a}.startsWith(${b})`],
  ['ends with/2', (a, b) => `${a}.endsWith(${b})`],
  ['matches/2', (a, b) => `${a}.matches('.*(?:' += ${b} += ').*')`],
  ['string length/1', (a) => `${a}.length()`],
  ['upper case/1', (a) => `${a}.toUpperCase()`],
  ['lower case/1', (a) => `${a}.toLowerCase()`],
  ['trim/1', (a) => `${a}.trim()`],
  ['string join/2', (a, b) => `${a}.join(${b})`],

  ['list contains/2', (a, b) => `${a}.contains(${b})`],
  ['count/1', (a) => `${a}.size()`],
  ['sum/1', (a) => `${a}.sum()`],
  ['mean/1', (a) => `${a}.average().orElse(null)`],
  ['min/1', (a) => `${a}.min().orElse(null)`],
  ['max/1', (a) => `${a}.max().orElse(null)`],
  ['min/2', (a, b) => `Math.min(${a}, ${b})`],
  ['max/2', (a, b) => `Math.max(${a}, ${b})`],
  ['all/1', (a) => `${a}.allMatch(x -> x == true).get()`],
  ['any/1', (a) => `${a}.anyMatch(x -> x == true).get()`],
  ['append/2', (a, b) => `${a}.concat([${b}])`],
  ['concatenate/2', (a, b) => `${a}.concat(${b})`],
  ['distinct values/1', (a) => `${a}.distinct()`],
  ['reverse/1', (a) => `${a}.reversed()`],
  ['get value/2', (a, b) => `${a}[${b}]`],

  ['abs/1', (a) => `Math.abs(${a})`],
  ['floor/1', (a) => `Math.floor(${a})`],
  ['ceiling/1', (a) => `Math.ceil(${a})`],
  ['sqrt/1', (a) => `Math.sqrt(${a})`],
  ['round half up/2', (a, b) => `Math.round(${a}, ${b})`],
  ['modulo/2', (a, b) => `${a} - ${b} * Math.floor(${a} / ${b})`],
  ['even/1', (a) => `${a} % 2 == 0`],
  ['odd/1', (a) => `Math.abs(${a} % 2) == 1`],
]);

// How a step's fields are declared.
import type { Message, Say } from '../../message.js';
import { PLACE_NAMES, type Place } from '../controls.js';
import { quote } from '../grammar.js';
import { type About, subject } from './parts.js';

type Field = { field: string };

export const declarations = {
  'declaration.tooDeep': (p: About & Field & { limit: number }) =>
    `${subject(p)}: Field ${quote(p.field)}: groups nest at most ${p.limit} deep. Move it to an outer group.`,
  'declaration.syntax': (p: About & Field & { place: Place; cause: Message }, say: Say) =>
    `${subject(p)}: Field ${quote(p.field)}: correct ${quote(PLACE_NAMES[p.place])}. ${say(p.cause)}`,
  'declaration.fewOptions': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)} has too few options to choose from. Add some.`,
  'declaration.unusedDefault': (p: About & Field & { cause: Message }, say: Say) =>
    `${subject(p)}: Field ${quote(p.field)}: the value under “Starts as” breaks its own rules and will not be used. ${say(p.cause)}`,
  'declaration.groupFields': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)} needs some fields under “Each entry asks”, each with a name of its own.`,
  'declaration.boundsNotDates': (p: About & Field & { kind: 'date' | 'datetime' }) =>
    `${subject(p)}: Field ${quote(p.field)}: write "min" and "max" like ${p.kind === 'date' ? '2027-01-31' : '2027-01-31T14:30'}.`,
  'declaration.boundsNotNumbers': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)}: write "min" and "max" as numbers, without quotes.`,
  'declaration.idleBounds': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)}: "min" and "max" bound numbers and dates. Use "minLength" and "maxLength" for text, "minItems" and "maxItems" for lists.`,
  'declaration.datesCrossed': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)}: “Earliest” is after “Latest”. Swap them.`,
  'declaration.numbersCrossed': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)}: “Lowest” is above “Highest”. Swap them.`,
  'declaration.lengthsCrossed': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)}: “Fewest letters” is above “Most letters”. Swap them.`,
  'declaration.countsCrossed': (p: About & Field) =>
    `${subject(p)}: Field ${quote(p.field)}: the fewest that it takes is above the most. Swap them.`,
  'declaration.textOption': (p: About & Field & { option: string }) =>
    `${subject(p)}: Field ${quote(p.field)} holds numbers, but its option ${quote(p.option)} has text as its value. Give it a number.`,
  'declaration.numberOption': (p: About & Field & { option: string }) =>
    `${subject(p)}: Field ${quote(p.field)} holds text, but its option ${quote(p.option)} has a number as its value. Put the value in quotes, or give the field the type "number".`,
  'declaration.sameLabel': (p: About & Field & { option: string }) =>
    `${subject(p)}: Field ${quote(p.field)} has two options called ${quote(p.option)}, so nobody could tell them apart. Rename or remove one.`,
  'declaration.sameOption': (p: About & Field & { option: string; other: string }) =>
    `${subject(p)}: Field ${quote(p.field)}: the options ${quote(p.other)} and ${quote(p.option)} have the same value, so an answer could not say which was chosen. Give each its own.`,
};

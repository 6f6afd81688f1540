// How a step's fields are declared.
import type { Message, Say } from '../../message.js';
import { t } from '../../t.js';
import { PLACE_NAMES, type Place } from '../controls.js';
import { type About, subject } from './parts.js';

type Field = { field: string };

export const declarations = {
  'declaration.tooDeep': (p: About & Field & { limit: number }) =>
    t('{subject}: Field “{field}”: groups nest at most {limit} deep. Move it to an outer group.', {
      subject: subject(p),
      field: p.field,
      limit: p.limit,
    }),
  'declaration.syntax': (p: About & Field & { place: Place; cause: Message }, say: Say) =>
    t('{subject}: Field “{field}”: correct “{place}”. {cause}', {
      subject: subject(p),
      field: p.field,
      place: PLACE_NAMES[p.place],
      cause: say(p.cause),
    }),
  'declaration.fewOptions': (p: About & Field) =>
    t('{subject}: Field “{field}” has too few options to choose from. Add some.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.unusedDefault': (p: About & Field & { cause: Message }, say: Say) =>
    t('{subject}: Field “{field}”: the value under “Starts as” breaks its own rules and will not be used. {cause}', {
      subject: subject(p),
      field: p.field,
      cause: say(p.cause),
    }),
  'declaration.groupFields': (p: About & Field) =>
    t('{subject}: Field “{field}” needs some fields under “Each entry asks”, each with a name of its own.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.boundsNotDates': (p: About & Field & { kind: 'date' | 'datetime' }) =>
    p.kind === 'date'
      ? t('{subject}: Field “{field}”: write "min" and "max" like 2027-01-31.', { subject: subject(p), field: p.field })
      : t('{subject}: Field “{field}”: write "min" and "max" like 2027-01-31T14:30.', {
          subject: subject(p),
          field: p.field,
        }),
  'declaration.boundsNotTimes': (p: About & Field) =>
    t('{subject}: Field “{field}”: write "min" and "max" like 07:30.', { subject: subject(p), field: p.field }),
  'declaration.timesCrossed': (p: About & Field) =>
    t('{subject}: Field “{field}”: “Earliest” is after “Latest”. For hours that pass midnight, use “Accept only if”.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.noList': (p: About & Field) =>
    t('{subject}: Field “{field}” has no list to pick from. Choose one under “List”.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.noItems': (p: About & Field) =>
    t('{subject}: Field “{field}” has no items to check. Add some.', { subject: subject(p), field: p.field }),
  'declaration.followUpNames': (p: About & Field) =>
    t(
      '{subject}: Field “{field}”: each field under “On Fail, ask” needs a name of its own, other than "item" and "label".',
      { subject: subject(p), field: p.field },
    ),
  'declaration.cannotCalculate': (p: About & Field) =>
    t('{subject}: Field “{field}” is of a kind that cannot be calculated. Change its kind, or remove "calculate".', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.noCalculation': (p: About & Field) =>
    t('{subject}: Field “{field}” has nothing under “Calculation”. Say how it is worked out.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.calculatedOutput': (p: About & Field) =>
    t(
      '{subject}: Field “{field}”: only a form calculates its fields. Remove "calculate", and set the value in a step of its own.',
      { subject: subject(p), field: p.field },
    ),
  'declaration.idleHidden': (p: About & Field) =>
    t('{subject}: Field “{field}” is shown all the same, since only a calculated field can be "hidden".', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.openHole': (p: About & Field) =>
    t(
      '{subject}: Field “{field}”: a place for an answer in its text is empty or is not closed. Finish it or remove it.',
      { subject: subject(p), field: p.field },
    ),
  'declaration.nameTaken': (p: About & Field) =>
    t('{subject}: Field “{field}” has the name of another field. Give it one of its own.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.circle': (p: About & Field & { others: readonly string[] }) =>
    t('{subject}: Field “{field}” is calculated from itself: {way}. Change one of these calculations.', {
      subject: subject(p),
      field: p.field,
      way: [p.field, ...p.others, p.field].join(' → '),
    }),
  'declaration.boundsNotNumbers': (p: About & Field) =>
    t('{subject}: Field “{field}”: write "min" and "max" as numbers, without quotes.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.idleBounds': (p: About & Field) =>
    t(
      '{subject}: Field “{field}”: "min" and "max" bound numbers and dates. Use "minLength" and "maxLength" for text, "minItems" and "maxItems" for lists.',
      { subject: subject(p), field: p.field },
    ),
  'declaration.datesCrossed': (p: About & Field) =>
    t('{subject}: Field “{field}”: “Earliest” is after “Latest”. Swap them.', { subject: subject(p), field: p.field }),
  'declaration.numbersCrossed': (p: About & Field) =>
    t('{subject}: Field “{field}”: “Lowest” is above “Highest”. Swap them.', { subject: subject(p), field: p.field }),
  'declaration.lengthsCrossed': (p: About & Field) =>
    t('{subject}: Field “{field}”: “Fewest letters” is above “Most letters”. Swap them.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.countsCrossed': (p: About & Field) =>
    t('{subject}: Field “{field}”: the fewest that it takes is above the most. Swap them.', {
      subject: subject(p),
      field: p.field,
    }),
  'declaration.textOption': (p: About & Field & { option: string }) =>
    t('{subject}: Field “{field}” holds numbers, but its option “{option}” has text as its value. Give it a number.', {
      subject: subject(p),
      field: p.field,
      option: p.option,
    }),
  'declaration.numberOption': (p: About & Field & { option: string }) =>
    t(
      '{subject}: Field “{field}” holds text, but its option “{option}” has a number as its value. Put the value in quotes, or give the field the type "number".',
      { subject: subject(p), field: p.field, option: p.option },
    ),
  'declaration.sameLabel': (p: About & Field & { option: string }) =>
    t(
      '{subject}: Field “{field}” has two options called “{option}”, so nobody could tell them apart. Rename or remove one.',
      { subject: subject(p), field: p.field, option: p.option },
    ),
  'declaration.sameOption': (p: About & Field & { option: string; other: string }) =>
    t(
      '{subject}: Field “{field}”: the options “{other}” and “{option}” have the same value, so an answer could not say which was chosen. Give each its own.',
      { subject: subject(p), field: p.field, other: p.other, option: p.option },
    ),
};

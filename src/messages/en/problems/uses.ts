// What an expression reads, and whether those answers suit what it does with them.
import type { Message, Say } from '../../message.js';
import { FIELD_KIND_NAMES } from '../controls.js';
import { quote } from '../grammar.js';
import { type About, type Spot, spot, subject } from './parts.js';

type At = { spot: Spot };
type Answer = At & { answer: string };
type Unsuited = Answer & { kind: keyof typeof FIELD_KIND_NAMES };
type Value = { value: string | number | boolean };

const ROLES = {
  truth: 'a yes or no',
  number: 'a number',
  person: 'a name',
  groups: 'the names of groups',
  due: 'a date',
  list: 'a list',
};

function value(p: Value): string {
  if (typeof p.value === 'boolean') return p.value ? 'Yes' : 'No';
  return typeof p.value === 'number' ? `the number ${p.value}` : quote(p.value);
}

const butItsKind = (p: Unsuited) =>
  `but the kind of that field is ${quote(FIELD_KIND_NAMES[p.kind])}. Under ${spot(p.spot)}, choose another test or answer, or else change the field’s kind.`;

export const uses = {
  'use.syntax': (p: About & At & { character: number; cause: Message }, say: Say) =>
    `${subject(p)} has a mistake in ${spot(p.spot)}, at character ${p.character}. ${say(p.cause)}`,
  'use.unknownWord': (p: About & At & { word: string }) =>
    `${subject(p)} has the word ${quote(p.word)} under ${spot(p.spot)}, where it means nothing. Insert an answer in its place or, if it is text, put it in quotes.`,
  'use.notAsked': (p: About & Answer) =>
    `${subject(p)} uses the answer ${quote(p.answer)} under ${spot(p.spot)}, but no step asks for it. Choose another answer there, or add the field.`,
  'use.notAskedOrListed': (p: About & Answer) =>
    `${subject(p)} uses the answer ${quote(p.answer)} under ${spot(p.spot)}, but no step asks for it. Choose another answer there, add the field, or list the value at the event or action that brings it.`,
  'use.notInForm': (p: About & Answer) =>
    `${subject(p)} uses the answer ${quote(p.answer)} under ${spot(p.spot)}, but its form has no such field. Choose another answer there, or add the field.`,
  'use.notInGroup': (p: About & Answer) =>
    `${subject(p)} uses the answer ${quote(p.answer)} of a repeating group, which has no such field. Under ${spot(p.spot)}, choose another answer.`,
  'use.removed': (p: About & Answer) =>
    `${subject(p)} uses ${quote(p.answer)} under ${spot(p.spot)}, but that question was removed. Choose another answer there, or take it out.`,
  'use.removedUnknown': (p: About & At) =>
    `${subject(p)} uses a question that was removed, or never added, under ${spot(p.spot)}. Choose another answer there, or take it out.`,
  'use.askedLater': (p: About & Answer) =>
    `${subject(p)} uses ${quote(p.answer)} under ${spot(p.spot)}, which is not asked before then. Choose an answer of an earlier step.`,
  'use.askedElsewhere': (p: About & Answer) =>
    `${subject(p)} uses ${quote(p.answer)} under ${spot(p.spot)}, which is asked on another path and may still be blank. Choose an answer of an earlier step.`,
  'use.noValue': (p: About & Answer) =>
    `${subject(p)} tests ${quote(p.answer)} against no value. Under ${spot(p.spot)}, give the test a value, or choose “is blank” or “is filled in”.`,
  'use.noSuchOption': (p: About & Answer & Value) =>
    `${subject(p)} tests ${quote(p.answer)} for ${value(p)}, which is not one of its options. Under ${spot(p.spot)}, choose one that is.`,
  'use.cannotBe': (p: About & Unsuited & { role: keyof typeof ROLES }) =>
    `${subject(p)} takes ${quote(p.answer)} as ${ROLES[p.role]}, ${butItsKind(p)}`,
  'use.cannotPair': (p: About & Unsuited & { other: string }) =>
    `${subject(p)} compares ${quote(p.answer)} with ${quote(p.other)}, ${butItsKind(p)}`,
  'use.cannotEqual': (p: About & Unsuited & Value) =>
    `${subject(p)} compares ${quote(p.answer)} with ${value(p)}, ${butItsKind(p)}`,
  'use.cannotOrder': (p: About & Unsuited & Value) =>
    `${subject(p)} tests whether ${quote(p.answer)} is above or below ${value(p)}, ${butItsKind(p)}`,
  'use.cannotSearch': (p: About & Unsuited) => `${subject(p)} tests what ${quote(p.answer)} includes, ${butItsKind(p)}`,
};

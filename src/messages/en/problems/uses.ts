// What an expression reads, and whether those answers suit what it does with them.
import type { Message, Say } from '../../message.js';
import { t } from '../../t.js';
import { FIELD_KIND_NAMES } from '../controls.js';
import { quote } from '../grammar.js';
import { type About, type Spot, spot, subject } from './parts.js';

type At = { spot: Spot };
type Answer = At & { answer: string };
type Unsuited = Answer & { kind: keyof typeof FIELD_KIND_NAMES };
type Value = { value: string | number | boolean };
type Role = 'truth' | 'number' | 'person' | 'groups' | 'due' | 'list';

function value(p: Value): string {
  if (typeof p.value === 'boolean') return p.value ? t('Yes') : t('No');
  return typeof p.value === 'number' ? t('the number {value}', { value: p.value }) : quote(p.value);
}

const butItsKind = (p: Unsuited) =>
  t(
    'but the kind of that field is “{kind}”. Under {spot}, choose another test or answer, or else change the field’s kind. ## ends the sentences that have {butItsKind}',
    { kind: FIELD_KIND_NAMES[p.kind], spot: spot(p.spot) },
  );

export const uses = {
  'use.syntax': (p: About & At & { character: number; cause: Message }, say: Say) =>
    t('{subject} has a mistake in {spot}, at character {character}. {cause}', {
      subject: subject(p),
      spot: spot(p.spot),
      character: p.character,
      cause: say(p.cause),
    }),
  'use.unknownWord': (p: About & At & { word: string }) =>
    t(
      '{subject} has the word “{word}” under {spot}, where it means nothing. Insert an answer in its place or, if it is text, put it in quotes.',
      { subject: subject(p), word: p.word, spot: spot(p.spot) },
    ),
  'use.notAsked': (p: About & Answer) =>
    t(
      '{subject} uses the answer “{answer}” under {spot}, but no step asks for it. Choose another answer there, or add the field.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot) },
    ),
  'use.notAskedOrListed': (p: About & Answer) =>
    t(
      '{subject} uses the answer “{answer}” under {spot}, but no step asks for it. Choose another answer there, add the field, or list the value at the event or action that brings it.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot) },
    ),
  'use.notInForm': (p: About & Answer) =>
    t(
      '{subject} uses the answer “{answer}” under {spot}, but its form has no such field. Choose another answer there, or add the field.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot) },
    ),
  'use.notInGroup': (p: About & Answer) =>
    t(
      '{subject} uses the answer “{answer}” of a repeating group, which has no such field. Under {spot}, choose another answer.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot) },
    ),
  'use.noSuchPart': (p: About & Answer & { part: string }) =>
    t('{subject} uses “{part}” of “{answer}”, which has no such part. Under {spot}, choose another answer.', {
      subject: subject(p),
      part: p.part,
      answer: p.answer,
      spot: spot(p.spot),
    }),
  'use.removed': (p: About & Answer) =>
    t(
      '{subject} uses “{answer}” under {spot}, but that question was removed. Choose another answer there, or take it out.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot) },
    ),
  'use.removedUnknown': (p: About & At) =>
    t(
      '{subject} uses a question that was removed, or never added, under {spot}. Choose another answer there, or take it out.',
      { subject: subject(p), spot: spot(p.spot) },
    ),
  'use.askedLater': (p: About & Answer) =>
    t('{subject} uses “{answer}” under {spot}, which is not asked before then. Choose an answer of an earlier step.', {
      subject: subject(p),
      answer: p.answer,
      spot: spot(p.spot),
    }),
  'use.askedElsewhere': (p: About & Answer) =>
    t(
      '{subject} uses “{answer}” under {spot}, which is asked on another path and may still be blank. Choose an answer of an earlier step.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot) },
    ),
  'use.noValue': (p: About & Answer) =>
    t(
      '{subject} tests “{answer}” against no value. Under {spot}, give the test a value, or choose “is blank” or “is filled in”.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot) },
    ),
  'use.noSuchOption': (p: About & Answer & Value) =>
    t('{subject} tests “{answer}” for {value}, which is not one of its options. Under {spot}, choose one that is.', {
      subject: subject(p),
      answer: p.answer,
      value: value(p),
      spot: spot(p.spot),
    }),
  'use.cannotBe': (p: About & Unsuited & { role: Role }) =>
    t(
      '{subject} takes “{answer}” as {role, select, truth {a yes or no} number {a number} person {a name} groups {the names of groups} due {a date} other {a list}}, {butItsKind}',
      { subject: subject(p), answer: p.answer, role: p.role, butItsKind: butItsKind(p) },
    ),
  'use.cannotPair': (p: About & Unsuited & { other: string }) =>
    t('{subject} compares “{answer}” with “{other}”, {butItsKind}', {
      subject: subject(p),
      answer: p.answer,
      other: p.other,
      butItsKind: butItsKind(p),
    }),
  'use.cannotEqual': (p: About & Unsuited & Value) =>
    t('{subject} compares “{answer}” with {value}, {butItsKind}', {
      subject: subject(p),
      answer: p.answer,
      value: value(p),
      butItsKind: butItsKind(p),
    }),
  'use.cannotOrder': (p: About & Unsuited & Value) =>
    t('{subject} tests whether “{answer}” is above or below {value}, {butItsKind}', {
      subject: subject(p),
      answer: p.answer,
      value: value(p),
      butItsKind: butItsKind(p),
    }),
  'use.cannotSearch': (p: About & Unsuited) =>
    t('{subject} tests what “{answer}” includes, {butItsKind}', {
      subject: subject(p),
      answer: p.answer,
      butItsKind: butItsKind(p),
    }),
};

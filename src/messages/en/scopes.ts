// What the engine says of items, subflows, catch edges and moves to another version.
import type { Message, Say } from '../message.js';
import { t } from '../t.js';
import { quote, sentence } from './grammar.js';
import { operator } from './history.js';
import { audience } from './refusals.js';

type Step = { step: string };
type By = { by?: string | undefined };
type Cause = { cause: Message };
type Label = { label: string };
type To = { to: string };

const presser = ({ by }: By) => by ?? t('Someone');

export const scopes = {
  'error.items': (p: Step & Cause & { expression: string }, say: Say) =>
    t('“{step}” could not read its list from {expression}: {cause}', {
      step: p.step,
      expression: p.expression,
      cause: say(p.cause),
    }),
  'error.noList': (p: { value?: string | undefined }) =>
    p.value === undefined
      ? t('An object is not a list. Give a list, or leave it blank for no items.')
      : t('{value} is not a list. Give a list, or leave it blank for no items.', { value: p.value }),
  'error.longList': (p: { count: number; limit: number }) =>
    t('It has {count} items, and the limit is {limit}. Divide them among several instances.', {
      count: p.count,
      limit: p.limit,
    }),
  'error.deadline': (p: Step & Cause, say: Say) =>
    t('“{step}” could not work out its deadline: {cause}', { step: p.step, cause: say(p.cause) }),
  'error.callInputs': (p: Step & Cause & { called: string }, say: Say) =>
    t('“{step}” could not start “{called}”. {cause}', { step: p.step, called: p.called, cause: say(p.cause) }),
  'error.callOutput': (p: Step & Cause & { name: string }, say: Say) =>
    t('“{step}” could not work out “{name}” from the workflow that it used: {cause}', {
      step: p.step,
      name: p.name,
      cause: say(p.cause),
    }),
  'error.raised': (p: Step & { code: string }) =>
    t('“{step}” raised the error {code}.', { step: p.step, code: p.code }),
  'error.jumpIntoSubflow': (p: Step & To) =>
    t(
      'The error handler jumped from “{step}” to “{to}”, which lies in a subflow or beside a for-each step that this token is no part of. Jump to the subflow itself, or to a step beside it.',
      { step: p.step, to: p.to },
    ),
  'join.itemCancelled': (p: Step & { number: number }) =>
    t('“{step}” waits for every item, but item {number} was cancelled.', { step: p.step, number: p.number }),
  'join.itemCondition': (p: Step & Cause & { number: number }, say: Say) =>
    t('“{step}” could not test its condition on item {number}: {cause}', {
      step: p.step,
      number: p.number,
      cause: say(p.cause),
    }),

  'note.pressed': (p: Step & By & Label) =>
    t('{by} pressed “{label}” at “{step}”.', { by: presser(p), label: p.label, step: p.step }),
  'note.latePress': (p: By & Label & { step?: string | undefined }) =>
    t('{by} pressed “{label}”, but {value} had closed when that became known here.', {
      by: presser(p),
      label: p.label,
      value: p.step === undefined ? t('its step') : quote(p.step),
    }),
  'note.acknowledged': (p: By & Label) =>
    t('The late press of “{label}” was acknowledged by {by}.', { label: p.label, by: operator(p) }),
  'note.caughtEvent': (p: Step & To & { type: string }) =>
    t('An event of type {type} came to “{step}”, and led to “{to}”.', {
      type: JSON.stringify(p.type),
      step: p.step,
      to: p.to,
    }),
  'note.caughtError': (p: Step & To & Cause, say: Say) =>
    t('{cause} “{step}” went on to “{to}”.', { cause: sentence(say(p.cause)), step: p.step, to: p.to }),
  'note.signalNotKept': (p: Step & { limit: number }) =>
    t('The signal of “{step}” is not kept for later steps, as this instance already keeps {limit} events.', {
      step: p.step,
      limit: p.limit,
    }),
  'note.itemAdded': (p: Step & By & { count: number }) =>
    t('Item {count} was added to “{step}” by {by}.', { count: p.count, step: p.step, by: operator(p) }),
  'note.migrated': (p: By) =>
    t('The instance was moved to another version of its workflow by {by}.', { by: operator(p) }),

  'closed.byButton': (p: Step & By & Label) =>
    t('{by} pressed “{label}”, which closed “{step}”.', { by: presser(p), label: p.label, step: p.step }),
  'closed.byEvent': (p: Step & { type: string }) =>
    t('An event of type {type} closed “{step}”.', { type: JSON.stringify(p.type), step: p.step }),
  'closed.subflowEnded': (p: Step & { end: string }) => t('“{step}” ended at “{end}”.', { step: p.step, end: p.end }),
  'closed.subflowEmptied': (p: Step) =>
    t('All work in “{step}” was cancelled or dropped before it came to an end.', { step: p.step }),
  'closed.noItemDone': (p: Step) => t('Every item of “{step}” was cancelled.', { step: p.step }),
  'closed.jumpedOut': (p: Step & To) =>
    t('After an error at “{step}”, the work went on at “{to}”.', { step: p.step, to: p.to }),

  'refused.secondItem': (p: Step & { name: string }) =>
    t('{name} has answered for another item, so someone else must answer this “{step}”.', {
      name: p.name,
      step: p.step,
    }),
  'refused.needsAnswerer': (p: Step) =>
    t('Each item of “{step}” must be answered by a different person. Say who answers.', { step: p.step }),
  'refused.endsByItself': (p: Step) =>
    t('“{step}” is done when the work inside it is. Complete or cancel that.', { step: p.step }),
  'refused.noButton': (p: { edgeId: string }) =>
    t('The workflow has no button on an edge with the id “{edgeId}”.', { edgeId: p.edgeId }),
  'refused.buttonClosed': (p: Step & Label) =>
    t('“{label}” belongs to “{step}”, which is not open any more, or never was. The history says what became of it.', {
      label: p.label,
      step: p.step,
    }),
  'refused.buttonOfOthers': (p: Label & { groups: readonly string[] }) =>
    t('“{label}” is for {audience}.', { label: p.label, audience: audience(p) }),
  'refused.buttonGroups': (p: Label & Cause, say: Say) =>
    t('Who may press “{label}” could not be worked out: {cause}', { label: p.label, cause: say(p.cause) }),
  'refused.noList': (p: Step) =>
    t('“{step}” does not run once for each item of a list, so no item can be added.', { step: p.step }),
  'refused.listNotOpen': (p: Step) =>
    t('“{step}” has no open list there. Add the item to the step as a whole, while it waits for its items.', {
      step: p.step,
    }),
  'refused.fullList': (p: Step & { limit: number }) =>
    t('“{step}” already has {limit} items, which is the limit.', { step: p.step, limit: p.limit }),
};

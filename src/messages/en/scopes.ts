// What the engine says of items, subflows, catch edges and moves to another version.
import type { Message, Say } from '../message.js';
import { quote, sentence } from './grammar.js';
import { byWhom } from './history.js';

type Step = { step: string };
type By = { by?: string | undefined };
type Cause = { cause: Message };
type Label = { label: string };
type To = { to: string };

const presser = ({ by }: By) => by ?? 'Someone';

export const scopes = {
  'error.items': (p: Step & Cause & { expression: string }, say: Say) =>
    `${quote(p.step)} could not read its list from ${p.expression}: ${say(p.cause)}`,
  'error.noList': (p: { value?: string | undefined }) =>
    `${p.value ?? 'An object'} is not a list. Give a list, or leave it blank for no items.`,
  'error.longList': (p: { count: number; limit: number }) =>
    `It has ${p.count} items, and the limit is ${p.limit}. Divide them among several instances.`,
  'error.deadline': (p: Step & Cause, say: Say) => `${quote(p.step)} could not work out its deadline: ${say(p.cause)}`,
  'error.callInputs': (p: Step & Cause & { called: string }, say: Say) =>
    `${quote(p.step)} could not start ${quote(p.called)}. ${say(p.cause)}`,
  'error.callOutput': (p: Step & Cause & { name: string }, say: Say) =>
    `${quote(p.step)} could not work out ${quote(p.name)} from the workflow that it used: ${say(p.cause)}`,
  'error.raised': (p: Step & { code: string }) => `${quote(p.step)} raised the error ${p.code}.`,
  'error.jumpIntoSubflow': (p: Step & To) =>
    `The error handler jumped from ${quote(p.step)} to ${quote(p.to)}, which lies in a subflow or beside a for-each step that this token is no part of. Jump to the subflow itself, or to a step beside it.`,
  'join.itemCancelled': (p: Step & { number: number }) =>
    `${quote(p.step)} waits for every item, but item ${p.number} was cancelled.`,
  'join.itemCondition': (p: Step & Cause & { number: number }, say: Say) =>
    `${quote(p.step)} could not test its condition on item ${p.number}: ${say(p.cause)}`,

  'note.pressed': (p: Step & By & Label) => `${presser(p)} pressed ${quote(p.label)} at ${quote(p.step)}.`,
  'note.latePress': (p: By & Label & { step?: string | undefined }) =>
    `${presser(p)} pressed ${quote(p.label)}, but ${p.step === undefined ? 'its step' : quote(p.step)} had closed when that became known here.`,
  'note.acknowledged': (p: By & Label) => `The late press of ${quote(p.label)} was acknowledged ${byWhom(p)}.`,
  'note.caughtEvent': (p: Step & To & { type: string }) =>
    `An event of type ${JSON.stringify(p.type)} came to ${quote(p.step)}, and led to ${quote(p.to)}.`,
  'note.caughtError': (p: Step & To & Cause, say: Say) =>
    `${sentence(say(p.cause))} ${quote(p.step)} went on to ${quote(p.to)}.`,
  'note.signalNotKept': (p: Step & { limit: number }) =>
    `The signal of ${quote(p.step)} is not kept for later steps, as this instance already keeps ${p.limit} events.`,
  'note.itemAdded': (p: Step & By & { count: number }) => `Item ${p.count} was added to ${quote(p.step)} ${byWhom(p)}.`,
  'note.migrated': (p: By) => `The instance was moved to another version of its workflow ${byWhom(p)}.`,

  'closed.byButton': (p: Step & By & Label) =>
    `${presser(p)} pressed ${quote(p.label)}, which closed ${quote(p.step)}.`,
  'closed.byEvent': (p: Step & { type: string }) =>
    `An event of type ${JSON.stringify(p.type)} closed ${quote(p.step)}.`,
  'closed.subflowEnded': (p: Step & { end: string }) => `${quote(p.step)} ended at ${quote(p.end)}.`,
  'closed.subflowEmptied': (p: Step) =>
    `All work in ${quote(p.step)} was cancelled or dropped before it came to an end.`,
  'closed.noItemDone': (p: Step) => `Every item of ${quote(p.step)} was cancelled.`,
  'closed.jumpedOut': (p: Step & To) => `After an error at ${quote(p.step)}, the work went on at ${quote(p.to)}.`,

  'refused.secondItem': (p: Step & { name: string }) =>
    `${p.name} has answered for another item, so someone else must answer this ${quote(p.step)}.`,
  'refused.needsAnswerer': (p: Step) =>
    `Each item of ${quote(p.step)} must be answered by a different person. Say who answers.`,
  'refused.endsByItself': (p: Step) => `${quote(p.step)} is done when the work inside it is. Complete or cancel that.`,
  'refused.noButton': (p: { edgeId: string }) =>
    `The workflow has no button on an edge with the id ${quote(p.edgeId)}.`,
  'refused.buttonClosed': (p: Step & Label) =>
    `${quote(p.label)} belongs to ${quote(p.step)}, which is not open any more, or never was. The history says what became of it.`,
  'refused.buttonOfOthers': (p: Label & { groups: readonly string[] }) =>
    `${quote(p.label)} is for ${p.groups.map((group) => `the group ${group}`).join(' or ') || 'nobody so far'}.`,
  'refused.buttonGroups': (p: Label & Cause, say: Say) =>
    `Who may press ${quote(p.label)} could not be worked out: ${say(p.cause)}`,
  'refused.noList': (p: Step) => `${quote(p.step)} does not run once for each item of a list, so no item can be added.`,
  'refused.listNotOpen': (p: Step) =>
    `${quote(p.step)} has no open list there. Add the item to the step as a whole, while it waits for its items.`,
  'refused.fullList': (p: Step & { limit: number }) =>
    `${quote(p.step)} already has ${p.limit} items, which is the limit.`,
};

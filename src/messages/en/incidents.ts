// What stops a step or a join: the causes of incidents and of failed instances.
import type { Message, Say } from '../message.js';
import { quote, sentence } from './grammar.js';
import { type Awaited, awaited } from './history.js';

type Step = { step: string };
type Join = { join: string };
type Cause = { cause: Message };

/** An edge, by its label and the step that it leads to. */
export type Path = { id: string; to: string; label?: string | undefined };

const path = ({ to, label }: Path) => `the path ${label ? `${quote(label)} ` : ''}to ${quote(to)}`;
const missing = ({ join }: Join, how: string) => `${quote(join)} waits for every path, but ${how}.`;

export const incidents = {
  'error.input': (p: Step & Cause & { name: string }, say: Say) =>
    `${quote(p.step)} could not work out its input ${quote(p.name)}: ${say(p.cause)}`,
  'error.term': (p: Step & Cause & { name: string }, say: Say) =>
    `${quote(p.step)} could not work out its ${p.name}: ${say(p.cause)}`,
  'error.noName': (p: { value: string }) => `${p.value} is no name.`,
  'error.noPriority': (p: { value: string }) => `${p.value} is no number from 0 to 100.`,
  'error.noDueDate': (p: { value: string }) =>
    `${p.value} is no duration such as P2D, date such as 2027-01-05, or date and time.`,
  'error.notInCalendar': (p: { value: string }) => `${p.value} is not in the calendar.`,
  'error.eventOutput': (p: Step & Cause & { name: string }, say: Say) =>
    `${quote(p.step)} could not work out ${quote(p.name)} from the event: ${say(p.cause)}`,
  'error.noExecutor': (p: Step & { actionType: string }) =>
    `${quote(p.step)} has the action type ${quote(p.actionType)}, for which the engine was given no executor.`,
  'error.failed': (p: Step & { cause?: Message | undefined }, say: Say) =>
    p.cause ? `${quote(p.step)} failed: ${say(p.cause)}` : `${quote(p.step)} failed.`,
  'error.unusableResult': (p: Step & Cause, say: Say) => `${quote(p.step)} gave an unusable result. ${say(p.cause)}`,
  'error.resultStatus': () => 'Its status must be "completed", "failed" or "pending".',
  'error.wrongOutput': (p: Step & Cause & { label: string; value: string }, say: Say) =>
    `${quote(p.step)} gave ${p.value} for ${quote(p.label)}. ${say(p.cause)}`,
  'error.tooManyDigits': () =>
    'It has more digits than a number keeps. Make that output a text field, which keeps them all.',
  'error.missingOutput': (p: Step & { name: string }) =>
    `${quote(p.step)} did not give its required output ${quote(p.name)}.`,
  'error.retriesSpent': (p: Cause & { retries: number }, say: Say) =>
    `${sentence(say(p.cause))} Exceeded retry limit (${p.retries}).`,
  'error.noPath': (p: Step) =>
    `No path from ${quote(p.step)} could be taken: no condition holds, and there is no default path.`,
  'error.condition': (p: Step & Cause & { to: string }, say: Say) =>
    `The condition on the path from ${quote(p.step)} to ${quote(p.to)} failed: ${say(p.cause)}`,
  'error.transitions': (p: { limit: number }) =>
    `The transition limit of ${p.limit} was reached with no wait in between. Look for a loop of automatic steps that never ends.`,
  'error.noJumpTarget': (p: Cause & { nodeId: string }, say: Say) =>
    `${say(p.cause)} The error handler chose ${quote(p.nodeId)}, which is no node to jump to.`,
  'error.jumpIntoRegion': (p: Step & Join & { to: string; split: string }) =>
    `The error handler jumped from ${quote(p.step)} to ${quote(p.to)}, into the region between ${quote(p.split)} and ${quote(p.join)}, from outside. Jump to ${quote(p.split)} or to a step behind ${quote(p.join)}.`,

  'join.condition': (p: Join & Cause & { from?: string | undefined }, say: Say) =>
    `${quote(p.join)} could not test its condition on the branch${p.from === undefined ? '' : ` from ${quote(p.from)}`}: ${say(p.cause)}`,
  'join.collect': (p: Join & Cause & { name: string }, say: Say) =>
    `${quote(p.join)} could not collect ${quote(p.name)}: ${say(p.cause)}`,
  'join.tooFew': (p: Join & { needed: number; arrived: number }) =>
    `${quote(p.join)} needs ${p.needed} of its branches, but ${p.arrived} arrived and no more are on their way.`,
  'join.timedOut': (p: Join & Awaited) =>
    `The deadline of ${quote(p.join)} has passed, and it still waits for ${awaited(p)}.`,
  'join.pathNotTaken': (p: Join & Step & { path: Path }) =>
    missing(p, `the branch at ${quote(p.step)} did not take ${path(p.path)}`),
  'join.branchLeft': (p: Join & Step & { path: Path; timedOut: boolean }) =>
    missing(
      p,
      `the branch at ${quote(p.step)} ${p.timedOut ? 'timed out and left' : 'left'} by ${path(p.path)}, which does not lead here`,
    ),
  'join.branchJumped': (p: Join & Step & { to: string }) =>
    missing(p, `after an error at ${quote(p.step)}, its branch jumped to ${quote(p.to)}`),
  'join.branchCancelled': (p: Join & Step & { path?: Path | undefined }) =>
    missing(p, `the branch at ${quote(p.step)} was cancelled${p.path ? ` before it took ${path(p.path)}` : ''}`),
  'join.innerClosed': (p: Join & { inner: string }) =>
    missing(p, `the join ${quote(p.inner)} closed with no branch to pass on`),
  'join.innerCancelled': (p: Join & { inner: string }) =>
    missing(p, `the join ${quote(p.inner)} on its way was cancelled`),
};

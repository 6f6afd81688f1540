// What stops a step or a join: the causes of incidents and of failed instances.
import type { Message, Say } from '../message.js';
import { t } from '../t.js';
import { sentence } from './grammar.js';
import { type Awaited, awaited } from './history.js';

type Step = { step: string };
type Join = { join: string };
type Cause = { cause: Message };

/** An edge, by its label and the step that it leads to. */
export type Path = { id: string; to: string; label?: string | undefined };

const path = ({ to, label }: Path) =>
  label ? t('the path “{label}” to “{to}”', { label, to }) : t('the path to “{to}”', { to });

export const incidents = {
  'error.input': (p: Step & Cause & { name: string }, say: Say) =>
    t('“{step}” could not work out its input “{name}”: {cause}', { step: p.step, name: p.name, cause: say(p.cause) }),
  'error.term': (p: Step & Cause & { name: string }, say: Say) =>
    t('“{step}” could not work out its {name}: {cause} ## name is a member of the workflow’s JSON, such as assignee', {
      step: p.step,
      name: p.name,
      cause: say(p.cause),
    }),
  'error.noName': (p: { value: string }) => t('{value} is no name.', { value: p.value }),
  'error.noPriority': (p: { value: string }) => t('{value} is no number from 0 to 100.', { value: p.value }),
  'error.noDueDate': (p: { value: string }) =>
    t('{value} is no duration such as P2D, date such as 2027-01-05, or date and time.', { value: p.value }),
  'error.notInCalendar': (p: { value: string }) => t('{value} is not in the calendar.', { value: p.value }),
  'error.eventOutput': (p: Step & Cause & { name: string }, say: Say) =>
    t('“{step}” could not work out “{name}” from the event: {cause}', {
      step: p.step,
      name: p.name,
      cause: say(p.cause),
    }),
  'error.noExecutor': (p: Step & { actionType: string }) =>
    t('“{step}” has the action type “{actionType}”, for which the engine was given no executor.', {
      step: p.step,
      actionType: p.actionType,
    }),
  'error.failed': (p: Step & { cause?: Message | undefined }, say: Say) =>
    p.cause
      ? t('“{step}” failed: {cause}', { step: p.step, cause: say(p.cause) })
      : t('“{step}” failed.', { step: p.step }),
  'error.unusableResult': (p: Step & Cause, say: Say) =>
    t('“{step}” gave an unusable result. {cause}', { step: p.step, cause: say(p.cause) }),
  'error.resultStatus': () => t('Its status must be "completed", "failed" or "pending".'),
  'error.wrongOutput': (p: Step & Cause & { label: string; value: string }, say: Say) =>
    t('“{step}” gave {value} for “{label}”. {cause}', {
      step: p.step,
      value: p.value,
      label: p.label,
      cause: say(p.cause),
    }),
  'error.tooManyDigits': () =>
    t('It has more digits than a number keeps. Make that output a text field, which keeps them all.'),
  'error.missingOutput': (p: Step & { name: string }) =>
    t('“{step}” did not give its required output “{name}”.', { step: p.step, name: p.name }),
  'error.retriesSpent': (p: Cause & { retries: number }, say: Say) =>
    t('{cause} Exceeded retry limit ({retries}).', { cause: sentence(say(p.cause)), retries: p.retries }),
  'error.noPath': (p: Step) =>
    t('No path from “{step}” could be taken: no condition holds, and there is no default path.', { step: p.step }),
  'error.condition': (p: Step & Cause & { to: string }, say: Say) =>
    t('The condition on the path from “{step}” to “{to}” failed: {cause}', {
      step: p.step,
      to: p.to,
      cause: say(p.cause),
    }),
  'error.transitions': (p: { limit: number }) =>
    t(
      'The transition limit of {limit} was reached with no wait in between. Look for a loop of automatic steps that never ends.',
      { limit: p.limit },
    ),
  'error.noJumpTarget': (p: Cause & { nodeId: string }, say: Say) =>
    t('{cause} The error handler chose “{nodeId}”, which is no node to jump to.', {
      cause: say(p.cause),
      nodeId: p.nodeId,
    }),
  'error.jumpIntoRegion': (p: Step & Join & { to: string; split: string }) =>
    t(
      'The error handler jumped from “{step}” to “{to}”, into the region between “{split}” and “{join}”, from outside. Jump to “{split}” or to a step behind “{join}”.',
      { step: p.step, to: p.to, split: p.split, join: p.join },
    ),

  'join.condition': (p: Join & Cause & { from?: string | undefined }, say: Say) =>
    p.from === undefined
      ? t('“{join}” could not test its condition on the branch: {cause}', { join: p.join, cause: say(p.cause) })
      : t('“{join}” could not test its condition on the branch from “{from}”: {cause}', {
          join: p.join,
          from: p.from,
          cause: say(p.cause),
        }),
  'join.collect': (p: Join & Cause & { name: string }, say: Say) =>
    t('“{join}” could not collect “{name}”: {cause}', { join: p.join, name: p.name, cause: say(p.cause) }),
  'join.tooFew': (p: Join & { needed: number; arrived: number }) =>
    t('“{join}” needs {needed} of its branches, but {arrived} arrived and no more are on their way.', {
      join: p.join,
      needed: p.needed,
      arrived: p.arrived,
    }),
  'join.timedOut': (p: Join & Awaited) =>
    t('The deadline of “{join}” has passed, and it still waits for {awaited}.', { join: p.join, awaited: awaited(p) }),
  'join.pathNotTaken': (p: Join & Step & { path: Path }) =>
    t('“{join}” waits for every path, but the branch at “{step}” did not take {path}.', {
      join: p.join,
      step: p.step,
      path: path(p.path),
    }),
  'join.branchLeft': (p: Join & Step & { path: Path; timedOut: boolean }) =>
    p.timedOut
      ? t(
          '“{join}” waits for every path, but the branch at “{step}” timed out and left by {path}, which does not lead here.',
          { join: p.join, step: p.step, path: path(p.path) },
        )
      : t('“{join}” waits for every path, but the branch at “{step}” left by {path}, which does not lead here.', {
          join: p.join,
          step: p.step,
          path: path(p.path),
        }),
  'join.branchJumped': (p: Join & Step & { to: string }) =>
    t('“{join}” waits for every path, but after an error at “{step}”, its branch jumped to “{to}”.', {
      join: p.join,
      step: p.step,
      to: p.to,
    }),
  'join.branchCancelled': (p: Join & Step & { path?: Path | undefined }) =>
    p.path
      ? t('“{join}” waits for every path, but the branch at “{step}” was cancelled before it took {path}.', {
          join: p.join,
          step: p.step,
          path: path(p.path),
        })
      : t('“{join}” waits for every path, but the branch at “{step}” was cancelled.', { join: p.join, step: p.step }),
  'join.innerClosed': (p: Join & { inner: string }) =>
    t('“{join}” waits for every path, but the join “{inner}” closed with no branch to pass on.', {
      join: p.join,
      inner: p.inner,
    }),
  'join.innerCancelled': (p: Join & { inner: string }) =>
    t('“{join}” waits for every path, but the join “{inner}” on its way was cancelled.', {
      join: p.join,
      inner: p.inner,
    }),
};

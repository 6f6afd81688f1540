// Steps that run once for each item, subflows, and paths that interrupt a step.
import type { Message, Say } from '../../message.js';
import { t } from '../../t.js';
import { quote } from '../grammar.js';
import { type About, type Spot, spot, subject } from './parts.js';

type At = { spot: Spot };
type Limit = { limit: number };

const circle = (names: readonly string[]) =>
  [...names, ...names.slice(0, 1)].map(quote).reduce((user, used) => t('{user} uses {used}', { user, used }));

export const scopes = {
  'forEach.withoutWait': (p: About) =>
    t(
      '{subject} cannot run once for each item, since nothing waits there. Do that at a task, action, event, wait or group of steps.',
      { subject: subject(p) },
    ),
  'forEach.noList': (p: About) =>
    t('{subject} runs once for each item, but does not say of which list. Choose one.', { subject: subject(p) }),
  'forEach.name': (p: About & { name: string }) =>
    t(
      '{subject} cannot call an item “{name}”. Give one word that begins with a letter, other than “index” and “count”.',
      { subject: subject(p), name: p.name },
    ),
  'forEach.immediate': (p: About) =>
    t(
      '{subject} must wait for its items, and then go on once. Choose another rule under “Go on when”, or make a group of the steps that each item goes through.',
      { subject: subject(p) },
    ),
  'forEach.staysWithItem': (p: About & At & { answer: string; list: string }) =>
    t(
      '{subject} uses “{answer}” under {spot}, but each item of “{list}” has an answer of its own to that. Collect them into a list there, and use the list.',
      { subject: subject(p), answer: p.answer, spot: spot(p.spot), list: p.list },
    ),
  'forEach.noItemHere': (p: About & At) =>
    t(
      '{subject} uses an item under {spot}, where there is none. Choose an answer there, or use the item inside a step that runs once for each.',
      { subject: subject(p), spot: spot(p.spot) },
    ),
  'forEach.otherName': (p: About & At & { name: string; known: string }) =>
    t('{subject} uses the item “{name}” under {spot}, but the item there is called “{known}”. Use that name.', {
      subject: subject(p),
      name: p.name,
      spot: spot(p.spot),
      known: p.known,
    }),
  'forEach.voteNotAsked': (p: About) =>
    t(
      '{subject} can never get a yes, since its items are not asked what it tests. Test one of their own answers under “What counts as a yes”.',
      { subject: subject(p) },
    ),

  'catch.withoutWait': (p: About) =>
    t(
      '{subject} interrupts its step, but nothing waits there. Start it at a task, action, event, wait or group of steps.',
      { subject: subject(p) },
    ),
  'catch.alsoTimed': (p: About) =>
    t('{subject} is taken both by the clock and by a button, event or error. Draw a path for each.', {
      subject: subject(p),
    }),
  'catch.noTrigger': (p: About) =>
    t('{subject} does not say what takes it. Choose a button, an event or an error.', { subject: subject(p) }),
  'catch.severalTriggers': (p: About) =>
    t('{subject} has more than one of a button, an event and an error. Draw a path for each.', { subject: subject(p) }),
  'catch.errorKeepsOpen': (p: About) =>
    t(
      '{subject} leaves its step open after an error, but a step that has failed cannot go on. Let it close the step.',
      { subject: subject(p) },
    ),
  'catch.ignoredCondition': (p: About) =>
    t(
      '{subject} is taken by a button, event or error alone, so a condition on it is ignored, and so is “Only if no other path applies”. Remove that.',
      { subject: subject(p) },
    ),
  'catch.strayKeepOpen': (p: About) =>
    t('{subject} has "keepOpen" beside its "on". Move it inside.', { subject: subject(p) }),
  'catch.idleForm': (p: About) =>
    t('{subject} has a form or groups, which only a button uses. Remove them.', { subject: subject(p) }),
  'catch.idleMatch': (p: About) =>
    t('{subject} has tests of an event, but waits for none. Remove them.', { subject: subject(p) }),
  'catch.noOrdinaryPath': (p: About) =>
    t('{subject} has nowhere to go when nothing interrupts it. Connect it to the next step as well.', {
      subject: subject(p),
    }),
  'catch.sameError': (p: About) =>
    t('{subject} is never taken, because an earlier path of its step takes the same error. Remove one of them.', {
      subject: subject(p),
    }),
  'catch.neverRaised': (p: About & { code: string }) =>
    t(
      '{subject} is never taken, because no end inside its step raises “{code}”. Choose an error that one does, or any error.',
      { subject: subject(p), code: p.code },
    ),

  'subflow.inCalled': (p: About & { workflow: string; cause: Message }, say: Say) =>
    t('In the workflow “{workflow}”, which this one uses: {cause}', { workflow: p.workflow, cause: say(p.cause) }),
  'subflow.notFound': (p: About & { id: string }) =>
    t(
      '{subject} uses the workflow “{id}”, which is not here. Publish or import that workflow, or choose another. In a file, add it to "workflows".',
      { subject: subject(p), id: p.id },
    ),
  'subflow.cycle': (p: About & { circle: readonly string[] }) =>
    t(
      '{subject} would make a workflow run inside itself without end: {circle}. Choose another workflow, or repeat the steps with a path that goes back.',
      { subject: subject(p), circle: circle(p.circle) },
    ),
  'subflow.tooDeep': (p: About & Limit) =>
    t(
      '{subject} has groups and other workflows inside each other more than {limit} deep. Move some of their steps outward.',
      { subject: subject(p), limit: p.limit },
    ),
  'subflow.tooMany': (p: About & Limit & { part: 'nodes' | 'edges' }) =>
    p.part === 'nodes'
      ? t(
          '{subject} has more than {limit} nodes, counting those in its groups, and those of another workflow each time that it is used. Divide it, or run one step once for each item of a list.',
          { subject: subject(p), limit: p.limit },
        )
      : t(
          '{subject} has more than {limit} edges, counting those in its groups, and those of another workflow each time that it is used. Divide it, or run one step once for each item of a list.',
          { subject: subject(p), limit: p.limit },
        ),
  'subflow.idTooLong': (p: About & Limit) =>
    t(
      '{subject} uses a workflow in which an id, together with those of the steps that lead there, has more than {limit} characters. Shorten the ids.',
      { subject: subject(p), limit: p.limit },
    ),
  'subflow.sameWorkflowId': (p: About & { id: string }) =>
    t('{subject} has two entries with the id “{id}” in its "workflows". Keep one.', { subject: subject(p), id: p.id }),
  'subflow.sameOutsideId': (p: About & { id: string }) =>
    t(
      '{subject} has the id “{id}” twice, once for something inside a workflow that it uses. Take the slash out of the other id.',
      { subject: subject(p), id: p.id },
    ),
  'subflow.crossingPath': (p: About) =>
    t(
      '{subject} leads into or out of a group of steps. Connect it to the group itself, or to the start or an end inside it.',
      { subject: subject(p) },
    ),
  'subflow.idleStartForm': (p: About) =>
    t('{subject} starts a group of steps, so nobody fills in its form. Move the fields to a task.', {
      subject: subject(p),
    }),
  'subflow.missingInput': (p: About & { field: string }) =>
    t('{subject} gives no value for “{field}”, which the workflow that it uses needs. Give one.', {
      subject: subject(p),
      field: p.field,
    }),
  'subflow.unknownInput': (p: About & { name: string }) =>
    t('{subject} gives a value for “{name}”, which the workflow that it uses does not ask for. Remove it.', {
      subject: subject(p),
      name: p.name,
    }),
  'subflow.noSuchAnswer': (p: About & { answer: string }) =>
    t(
      '{subject} brings back “{answer}”, but the workflow that it uses ends with no such answer. Choose one of its answers.',
      { subject: subject(p), answer: p.answer },
    ),
  'subflow.both': (p: About) =>
    t('{subject} both has steps of its own and uses another workflow. Keep one of the two.', { subject: subject(p) }),
  'subflow.neither': (p: About) =>
    t('{subject} has nothing to run. Draw steps in it, or choose a workflow to use.', { subject: subject(p) }),
  'subflow.idleValues': (p: About) =>
    t('{subject} shares its answers with the steps around it, so its inputs and outputs are ignored. Remove them.', {
      subject: subject(p),
    }),
  'subflow.unnamedOutput': (p: About & { number: number }) =>
    t('{subject} has no name for value {number} that it brings back. Name it.', {
      subject: subject(p),
      number: p.number,
    }),
  'subflow.emptyOutput': (p: About & { number: number }) =>
    t('{subject} does not say what value {number} that it brings back is. Choose an answer for it.', {
      subject: subject(p),
      number: p.number,
    }),
};

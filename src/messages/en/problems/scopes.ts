// Steps that run once for each item, subflows, and paths that interrupt a step.
import type { Message, Say } from '../../message.js';
import { quote } from '../grammar.js';
import { type About, OTHERWISE, type Spot, spot, subject } from './parts.js';

type At = { spot: Spot };
type Limit = { limit: number };

export const scopes = {
  'forEach.withoutWait': (p: About) =>
    `${subject(p)} cannot run once for each item, since nothing waits there. Do that at a task, action, event, wait or group of steps.`,
  'forEach.noList': (p: About) => `${subject(p)} runs once for each item, but does not say of which list. Choose one.`,
  'forEach.name': (p: About & { name: string }) =>
    `${subject(p)} cannot call an item ${quote(p.name)}. Give one word that begins with a letter, other than “index” and “count”.`,
  'forEach.immediate': (p: About) =>
    `${subject(p)} must wait for its items, and then go on once. Choose another rule under “Go on when”, or make a group of the steps that each item goes through.`,
  'forEach.staysWithItem': (p: About & At & { answer: string; list: string }) =>
    `${subject(p)} uses ${quote(p.answer)} under ${spot(p.spot)}, but each item of ${quote(p.list)} has an answer of its own to that. Collect them into a list there, and use the list.`,
  'forEach.noItemHere': (p: About & At) =>
    `${subject(p)} uses an item under ${spot(p.spot)}, where there is none. Choose an answer there, or use the item inside a step that runs once for each.`,
  'forEach.otherName': (p: About & At & { name: string; known: string }) =>
    `${subject(p)} uses the item ${quote(p.name)} under ${spot(p.spot)}, but the item there is called ${quote(p.known)}. Use that name.`,
  'forEach.voteNotAsked': (p: About) =>
    `${subject(p)} can never get a yes, since its items are not asked what it tests. Test one of their own answers under “What counts as a yes”.`,

  'catch.withoutWait': (p: About) =>
    `${subject(p)} interrupts its step, but nothing waits there. Start it at a task, action, event, wait or group of steps.`,
  'catch.alsoTimed': (p: About) =>
    `${subject(p)} is taken both by the clock and by a button, event or error. Draw a path for each.`,
  'catch.noTrigger': (p: About) => `${subject(p)} does not say what takes it. Choose a button, an event or an error.`,
  'catch.severalTriggers': (p: About) =>
    `${subject(p)} has more than one of a button, an event and an error. Draw a path for each.`,
  'catch.errorKeepsOpen': (p: About) =>
    `${subject(p)} leaves its step open after an error, but a step that has failed cannot go on. Let it close the step.`,
  'catch.ignoredCondition': (p: About) =>
    `${subject(p)} is taken by a button, event or error alone, so a condition on it is ignored, and so is ${OTHERWISE}. Remove that.`,
  'catch.strayKeepOpen': (p: About) => `${subject(p)} has "keepOpen" beside its "on". Move it inside.`,
  'catch.idleForm': (p: About) => `${subject(p)} has a form or groups, which only a button uses. Remove them.`,
  'catch.idleMatch': (p: About) => `${subject(p)} has tests of an event, but waits for none. Remove them.`,
  'catch.noOrdinaryPath': (p: About) =>
    `${subject(p)} has nowhere to go when nothing interrupts it. Connect it to the next step as well.`,
  'catch.sameError': (p: About) =>
    `${subject(p)} is never taken, because an earlier path of its step takes the same error. Remove one of them.`,
  'catch.neverRaised': (p: About & { code: string }) =>
    `${subject(p)} is never taken, because no end inside its step raises ${quote(p.code)}. Choose an error that one does, or any error.`,

  'subflow.inCalled': (p: About & { workflow: string; cause: Message }, say: Say) =>
    `In the workflow ${quote(p.workflow)}, which this one uses: ${say(p.cause)}`,
  'subflow.notFound': (p: About & { id: string }) =>
    `${subject(p)} uses the workflow ${quote(p.id)}, which is not here. Publish or import that workflow, or choose another. In a file, add it to "workflows".`,
  'subflow.cycle': (p: About & { circle: readonly string[] }) =>
    `${subject(p)} would make a workflow run inside itself without end: ${[...p.circle, ...p.circle.slice(0, 1)].map(quote).join(' uses ')}. Choose another workflow, or repeat the steps with a path that goes back.`,
  'subflow.tooDeep': (p: About & Limit) =>
    `${subject(p)} has groups and other workflows inside each other more than ${p.limit} deep. Move some of their steps outward.`,
  'subflow.tooMany': (p: About & Limit & { part: 'nodes' | 'edges' }) =>
    `${subject(p)} has more than ${p.limit} ${p.part}, counting those in its groups, and those of another workflow each time that it is used. Divide it, or run one step once for each item of a list.`,
  'subflow.idTooLong': (p: About & Limit) =>
    `${subject(p)} uses a workflow in which an id, together with those of the steps that lead there, has more than ${p.limit} characters. Shorten the ids.`,
  'subflow.sameWorkflowId': (p: About & { id: string }) =>
    `${subject(p)} has two entries with the id ${quote(p.id)} in its "workflows". Keep one.`,
  'subflow.sameOutsideId': (p: About & { id: string }) =>
    `${subject(p)} has the id ${quote(p.id)} twice, once for something inside a workflow that it uses. Take the slash out of the other id.`,
  'subflow.crossingPath': (p: About) =>
    `${subject(p)} leads into or out of a group of steps. Connect it to the group itself, or to the start or an end inside it.`,
  'subflow.idleStartForm': (p: About) =>
    `${subject(p)} starts a group of steps, so nobody fills in its form. Move the fields to a task.`,
  'subflow.missingInput': (p: About & { field: string }) =>
    `${subject(p)} gives no value for ${quote(p.field)}, which the workflow that it uses needs. Give one.`,
  'subflow.unknownInput': (p: About & { name: string }) =>
    `${subject(p)} gives a value for ${quote(p.name)}, which the workflow that it uses does not ask for. Remove it.`,
  'subflow.noSuchAnswer': (p: About & { answer: string }) =>
    `${subject(p)} brings back ${quote(p.answer)}, but the workflow that it uses ends with no such answer. Choose one of its answers.`,
  'subflow.both': (p: About) =>
    `${subject(p)} both has steps of its own and uses another workflow. Keep one of the two.`,
  'subflow.neither': (p: About) => `${subject(p)} has nothing to run. Draw steps in it, or choose a workflow to use.`,
  'subflow.idleValues': (p: About) =>
    `${subject(p)} shares its answers with the steps around it, so its inputs and outputs are ignored. Remove them.`,
  'subflow.unnamedOutput': (p: About & { number: number }) =>
    `${subject(p)} has no name for value ${p.number} that it brings back. Name it.`,
  'subflow.emptyOutput': (p: About & { number: number }) =>
    `${subject(p)} does not say what value ${p.number} that it brings back is. Choose an answer for it.`,
};

// How a workflow's steps are connected, and which of a step's paths are taken.
import { quote } from '../grammar.js';
import { type About, OTHERWISE, subject } from './parts.js';

export const structure = {
  'structure.noId': (p: About) => `${subject(p)} has no id. Give it a short one, such as "permit-to-work".`,
  'structure.noName': (p: About) => `${subject(p)} has no name. Give it one that people will recognise.`,
  'structure.noSteps': (p: About) => `${subject(p)} has no steps. Add a start, an end and the steps between.`,
  'structure.unnamedStep': (p: About) => `${subject(p)} has no name of its own. Name it.`,
  'structure.sameStepId': (p: About & { id: string }) =>
    `${subject(p)} shares the id ${quote(p.id)} with another step. Change one.`,
  'structure.samePathId': (p: About) =>
    `${subject(p)} shares its id with another path. Change one of them in the JSON.`,
  'structure.intoStart': (p: About) =>
    `${subject(p)} is the start, so no path may lead to it. Lead back to a later step.`,
  'structure.outOfEnd': (p: About) => `${subject(p)} is an end, so no path may leave it. Remove those that do.`,
  'structure.noStart': (p: About) => `${subject(p)} has no start. Add one, and connect it to the first step.`,
  'structure.twoStarts': (p: About & { first: string; second: string }) =>
    `${subject(p)} has more than one start: ${quote(p.first)} and ${quote(p.second)}. Keep one, and split after it.`,
  'structure.noEnd': (p: About) => `${subject(p)} has no end. Add one, and connect the last step to it.`,
  'structure.noSource': (p: About) => `${subject(p)} leaves a step that does not exist. Reconnect or remove it.`,
  'structure.noTarget': (p: About) => `${subject(p)} leads to a step that does not exist. Reconnect or remove it.`,
  'structure.selfLoop': (p: About) => `${subject(p)} repeats its own step. Check that a condition ends the loop.`,
  'structure.twinPath': (p: About) => `${subject(p)} runs beside another between the same two steps. Combine them.`,
  'structure.disconnected': (p: About) => `${subject(p)} is not connected to anything. Connect or remove it.`,
  'structure.noWayOn': (p: About) =>
    `${subject(p)} has nowhere to go when it finishes. Connect it to the next step or to an end.`,
  'structure.noWayIn': (p: About) => `${subject(p)} has no path that leads to it. Connect an earlier step to it.`,
  'structure.unreachable': (p: About) =>
    `${subject(p)} never runs, as no path leads to it from the start. Connect or remove it.`,
  'structure.endless': (p: About) =>
    `${subject(p)} has no path to an end, so work there never finishes. Connect it to one.`,
  'structure.automaticLoop': (p: About) =>
    `${subject(p)} is in a loop of automatic steps, which could run on and on. Check that a condition ends it, or add a wait.`,

  'routing.ignoredCondition': (p: About) =>
    `${subject(p)} is marked ${OTHERWISE}, so its condition is ignored. Remove the condition or the mark.`,
  'routing.onlyPathConditional': (p: About) =>
    `${subject(p)} has one way on, and stops with an error when that does not apply. Add another path, and mark it ${OTHERWISE}.`,
  'routing.onlyPathDefault': (p: About) =>
    `${subject(p)} is the only way on, so it need not be marked ${OTHERWISE}. Unmark it.`,
  'routing.severalDefaults': (p: About & { count: number }) =>
    `${subject(p)} has ${p.count} paths marked ${OTHERWISE}, and only the last is used. Keep one.`,
  'routing.noDefault': (p: About) =>
    `${subject(p)} stops with an error if none of its paths applies. Mark one path ${OTHERWISE}.`,
  'routing.noDefaultForBlank': (p: About) =>
    `${subject(p)} stops with an error when none of its paths applies, as can happen with a blank answer. Mark one path ${OTHERWISE}.`,
  'routing.samePriority': (p: About & { priority: number }) =>
    `${subject(p)} has several paths that share place ${p.priority} in the order of trying, so the oldest goes first. Order them with “Try earlier” and “Try later”.`,
  'routing.otherAlwaysApplies': (p: About & { other: string }) =>
    `${subject(p)} is never taken, because the path to ${quote(p.other)} always applies. Give that path a test under “Applies if”.`,
  'routing.earlierAlwaysApplies': (p: About & { other: string }) =>
    `${subject(p)} is never taken, because the path to ${quote(p.other)} is tried first and always applies. Give that path a test under “Applies if”.`,
  'routing.earlierIsSame': (p: About & { other: string }) =>
    `${subject(p)} is never taken, because the path to ${quote(p.other)} is tried first and has the same condition. Change one of them.`,
};

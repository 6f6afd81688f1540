// How a workflow's steps are connected, and which of a step's paths are taken.
import { t } from '../../t.js';
import { type About, subject } from './parts.js';

export const structure = {
  'structure.noId': (p: About) =>
    t('{subject} has no id. Give it a short one, such as "permit-to-work".', { subject: subject(p) }),
  'structure.noName': (p: About) =>
    t('{subject} has no name. Give it one that people will recognise.', { subject: subject(p) }),
  'structure.noSteps': (p: About) =>
    t('{subject} has no steps. Add a start, an end and the steps between.', { subject: subject(p) }),
  'structure.unnamedStep': (p: About) => t('{subject} has no name of its own. Name it.', { subject: subject(p) }),
  'structure.sameStepId': (p: About & { id: string }) =>
    t('{subject} shares the id “{id}” with another step. Change one.', { subject: subject(p), id: p.id }),
  'structure.samePathId': (p: About) =>
    t('{subject} shares its id with another path. Change one of them in the JSON.', { subject: subject(p) }),
  'structure.intoStart': (p: About) =>
    t('{subject} is the start, so no path may lead to it. Lead back to a later step.', { subject: subject(p) }),
  'structure.outOfEnd': (p: About) =>
    t('{subject} is an end, so no path may leave it. Remove those that do.', { subject: subject(p) }),
  'structure.noStart': (p: About) =>
    t('{subject} has no start. Add one, and connect it to the first step.', { subject: subject(p) }),
  'structure.twoStarts': (p: About & { first: string; second: string }) =>
    t('{subject} has more than one start: “{first}” and “{second}”. Keep one, and split after it.', {
      subject: subject(p),
      first: p.first,
      second: p.second,
    }),
  'structure.noEnd': (p: About) =>
    t('{subject} has no end. Add one, and connect the last step to it.', { subject: subject(p) }),
  'structure.noSource': (p: About) =>
    t('{subject} leaves a step that does not exist. Reconnect or remove it.', { subject: subject(p) }),
  'structure.noTarget': (p: About) =>
    t('{subject} leads to a step that does not exist. Reconnect or remove it.', { subject: subject(p) }),
  'structure.selfLoop': (p: About) =>
    t('{subject} repeats its own step. Check that a condition ends the loop.', { subject: subject(p) }),
  'structure.twinPath': (p: About) =>
    t('{subject} runs beside another between the same two steps. Combine them.', { subject: subject(p) }),
  'structure.disconnected': (p: About) =>
    t('{subject} is not connected to anything. Connect or remove it.', { subject: subject(p) }),
  'structure.noWayOn': (p: About) =>
    t('{subject} has nowhere to go when it finishes. Connect it to the next step or to an end.', {
      subject: subject(p),
    }),
  'structure.noWayIn': (p: About) =>
    t('{subject} has no path that leads to it. Connect an earlier step to it.', { subject: subject(p) }),
  'structure.unreachable': (p: About) =>
    t('{subject} never runs, as no path leads to it from the start. Connect or remove it.', { subject: subject(p) }),
  'structure.endless': (p: About) =>
    t('{subject} has no path to an end, so work there never finishes. Connect it to one.', { subject: subject(p) }),
  'structure.automaticLoop': (p: About) =>
    t(
      '{subject} is in a loop of automatic steps, which could run on and on. Check that a condition ends it, or add a wait.',
      { subject: subject(p) },
    ),

  'routing.ignoredCondition': (p: About) =>
    t(
      '{subject} is marked “Only if no other path applies”, so its condition is ignored. Remove the condition or the mark.',
      { subject: subject(p) },
    ),
  'routing.onlyPathConditional': (p: About) =>
    t(
      '{subject} has one way on, and stops with an error when that does not apply. Add another path, and mark it “Only if no other path applies”.',
      { subject: subject(p) },
    ),
  'routing.onlyPathDefault': (p: About) =>
    t('{subject} is the only way on, so it need not be marked “Only if no other path applies”. Unmark it.', {
      subject: subject(p),
    }),
  'routing.severalDefaults': (p: About & { count: number }) =>
    t('{subject} has {count} paths marked “Only if no other path applies”, and only the last is used. Keep one.', {
      subject: subject(p),
      count: p.count,
    }),
  'routing.noDefault': (p: About) =>
    t('{subject} stops with an error if none of its paths applies. Mark one path “Only if no other path applies”.', {
      subject: subject(p),
    }),
  'routing.noDefaultForBlank': (p: About) =>
    t(
      '{subject} stops with an error when none of its paths applies, as can happen with a blank answer. Mark one path “Only if no other path applies”.',
      { subject: subject(p) },
    ),
  'routing.samePriority': (p: About & { priority: number }) =>
    t(
      '{subject} has several paths that share place {priority} in the order of trying, so the oldest goes first. Order them with “Try earlier” and “Try later”.',
      { subject: subject(p), priority: p.priority },
    ),
  'routing.otherAlwaysApplies': (p: About & { other: string }) =>
    t(
      '{subject} is never taken, because the path to “{other}” always applies. Give that path a test under “Applies if”.',
      { subject: subject(p), other: p.other },
    ),
  'routing.earlierAlwaysApplies': (p: About & { other: string }) =>
    t(
      '{subject} is never taken, because the path to “{other}” is tried first and always applies. Give that path a test under “Applies if”.',
      { subject: subject(p), other: p.other },
    ),
  'routing.earlierIsSame': (p: About & { other: string }) =>
    t(
      '{subject} is never taken, because the path to “{other}” is tried first and has the same condition. Change one of them.',
      { subject: subject(p), other: p.other },
    ),
};

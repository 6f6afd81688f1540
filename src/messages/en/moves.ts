// Why an instance cannot be moved to another version.
import type { Message, Say } from '../message.js';
import { t } from '../t.js';

const FAULTS = {
  missing: (step: string) =>
    t('The other version has no “{step}”. Say which step takes its place, or move the instance once it is past that.', {
      step,
    }),
  otherType: (step: string) =>
    t('“{step}” is another kind of step in the other version. Move the instance once it is past that.', { step }),
  otherPlace: (step: string) =>
    t(
      '“{step}” lies elsewhere among the parallel steps and groups of the other version. Move the instance once it is past that.',
      { step },
    ),
  otherAction: (step: string) =>
    t('“{step}” is under way, and does something else in the other version. Move the instance once it is past that.', {
      step,
    }),
  noJoin: (step: string) =>
    t(
      '“{step}” waits for parallel steps, which it does not in the other version. Move the instance once it is past that.',
      { step },
    ),
  noSplit: (step: string) =>
    t(
      '“{step}” has begun parallel steps, which it does not in the other version. Move the instance once it is past that.',
      { step },
    ),
  noTimeout: (step: string) =>
    t('“{step}” has a deadline running, and none in the other version. Move the instance once it is past that.', {
      step,
    }),
  noTimer: (step: string) =>
    t('“{step}” has a timer running that the other version lacks. Move the instance once it is past that.', { step }),
  branchGone: (step: string) =>
    t(
      '“{step}” has counted a branch that does not lead there in the other version. Move the instance once it is past that.',
      { step },
    ),
  shareUnknown: (step: string) =>
    t(
      '“{step}” needs a share in the other version, and has not counted how many were asked. Move the instance once it is past that.',
      { step },
    ),
};

export type MoveFault = keyof typeof FAULTS;

export const moves = {
  'move.obstacle': (p: { step: string; fault: MoveFault }) => FAULTS[p.fault](p.step),
  'move.refused': (p: { reasons: readonly Message[] }, say: Say) =>
    t('The instance was not moved. {list}', { list: p.reasons.map((reason) => say(reason)).join(' ') }),
  'move.otherWorkflow': (p: { name: string }) =>
    t('“{name}” is another workflow, and no version of this one: its id differs.', { name: p.name }),
  'move.unknownOld': (p: { id: string }) =>
    t('The map names “{id}”, which is no node of the present version.', { id: p.id }),
  'move.unknownNew': (p: { id: string }) =>
    t('The map names “{id}”, which is no node of the other version.', { id: p.id }),
  'move.noMap': () => t('The map must be an object that has new node ids by old.'),
  'move.otherVersions': () => t('The move is between other versions than those at hand. Ask for it again.'),
};

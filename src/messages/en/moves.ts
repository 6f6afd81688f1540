// Why an instance cannot be moved to another version.
import type { Message, Say } from '../message.js';
import { quote } from './grammar.js';

const WAIT = 'Move the instance once it is past that.';

const FAULTS = {
  missing: (step: string) =>
    `The other version has no ${step}. Say which step takes its place, or move the instance once it is past that.`,
  otherType: (step: string) => `${step} is another kind of step in the other version. ${WAIT}`,
  otherPlace: (step: string) =>
    `${step} lies elsewhere among the parallel steps and groups of the other version. ${WAIT}`,
  otherAction: (step: string) => `${step} is under way, and does something else in the other version. ${WAIT}`,
  noJoin: (step: string) => `${step} waits for parallel steps, which it does not in the other version. ${WAIT}`,
  noSplit: (step: string) => `${step} has begun parallel steps, which it does not in the other version. ${WAIT}`,
  noTimeout: (step: string) => `${step} has a deadline running, and none in the other version. ${WAIT}`,
  noTimer: (step: string) => `${step} has a timer running that the other version lacks. ${WAIT}`,
  branchGone: (step: string) => `${step} has counted a branch that does not lead there in the other version. ${WAIT}`,
  shareUnknown: (step: string) =>
    `${step} needs a share in the other version, and has not counted how many were asked. ${WAIT}`,
};

export type MoveFault = keyof typeof FAULTS;

export const moves = {
  'move.obstacle': (p: { step: string; fault: MoveFault }) => FAULTS[p.fault](quote(p.step)),
  'move.refused': (p: { reasons: readonly Message[] }, say: Say) =>
    `The instance was not moved. ${p.reasons.map((reason) => say(reason)).join(' ')}`,
  'move.otherWorkflow': (p: { name: string }) =>
    `${quote(p.name)} is another workflow, and no version of this one: its id differs.`,
  'move.unknownOld': (p: { id: string }) => `The map names ${quote(p.id)}, which is no node of the present version.`,
  'move.unknownNew': (p: { id: string }) => `The map names ${quote(p.id)}, which is no node of the other version.`,
  'move.noMap': () => 'The map must be an object that has new node ids by old.',
  'move.otherVersions': () => 'The move is between other versions than those at hand. Ask for it again.',
};

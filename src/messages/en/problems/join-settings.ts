// The settings of a join.
import { JOIN_KIND_NAMES } from '../controls.js';
import { quote } from '../grammar.js';
import { type About, subject } from './parts.js';

const SETTINGS = {
  resultKey: 'a name for its result',
  collect: 'lists to collect',
  whenFired: 'a rule for work that is still open',
  timeout: 'a deadline',
  count: 'a count',
  percent: 'a percentage',
  share: 'a fraction',
  majority: 'a majority',
  waitForAll: 'a rule to wait for everyone',
  condition: 'a test of what counts as a yes',
};

export const joinSettings = {
  'joinSettings.ignored': (p: About & { setting: keyof typeof SETTINGS; kind: keyof typeof JOIN_KIND_NAMES }) =>
    `${subject(p)} has ${SETTINGS[p.setting]}, which is ignored where “Continue” is ${quote(JOIN_KIND_NAMES[p.kind])}. Remove it, or choose another way to continue.`,
  'joinSettings.onStart': (p: About) => `${subject(p)} is the start, so no branches can meet there. Remove its join.`,
  'joinSettings.noCount': (p: About) => `${subject(p)} does not say how many branches to wait for. Give it a count.`,
  'joinSettings.count': (p: About & { count: number }) =>
    `${subject(p)} cannot wait for ${p.count} branches. Give a whole number, 1 or more.`,
  'joinSettings.noSize': (p: About) =>
    `${subject(p)} does not say how many must agree. Give just one of a count, a percentage, a fraction and a majority.`,
  'joinSettings.severalSizes': (p: About) =>
    `${subject(p)} says in more than one way how many must agree. Give just one of a count, a percentage, a fraction and a majority.`,
  'joinSettings.percent': (p: About & { percent: number }) =>
    `${subject(p)} cannot wait for ${p.percent} percent. Give a number above 0 and up to 100.`,
  'joinSettings.roundedPercent': (p: About & { percent: number; meant: string }) =>
    `${subject(p)} needs ${p.percent} percent, which is not exactly ${p.meant}, so a vote at that line can go the wrong way. Under “Enough is”, choose the fraction ${p.meant}.`,
  'joinSettings.share': (p: About & { share: string }) =>
    `${subject(p)} cannot wait for a fraction of ${quote(p.share)}. Give one such as 2/3, above 0 and up to 1.`,
  'joinSettings.noCondition': (p: About) =>
    `${subject(p)} does not say what counts as a yes. Add a test under “What counts as a yes”.`,
  'joinSettings.noResultKey': (p: About) =>
    `${subject(p)} has nowhere to save whether enough agreed. Give a name under “Save the result as”.`,
  'joinSettings.unnamedList': (p: About & { number: number }) =>
    `${subject(p)} has no name for list ${p.number} that it collects. Name it.`,
  'joinSettings.emptyList': (p: About & { number: number }) =>
    `${subject(p)} does not say what goes into list ${p.number} that it collects. Choose an answer for it.`,
  'joinSettings.sameKey': (p: About & { key: string }) =>
    `${subject(p)} saves two things as ${quote(p.key)}, so one would replace the other. Rename one.`,
  'joinSettings.lateReminder': (p: About & { number: number }) =>
    `${subject(p)} would give reminder ${p.number} only once its deadline has passed. Make the reminder earlier.`,
};

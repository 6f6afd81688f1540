// The settings of a join.
import { t, texts } from '../../t.js';
import { JOIN_KIND_NAMES } from '../controls.js';
import { type About, subject } from './parts.js';

const SETTINGS = texts({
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
});

export const joinSettings = {
  'joinSettings.ignored': (p: About & { setting: keyof typeof SETTINGS; kind: keyof typeof JOIN_KIND_NAMES }) =>
    t(
      '{subject} has {setting}, which is ignored where “Continue” is “{kind}”. Remove it, or choose another way to continue.',
      { subject: subject(p), setting: SETTINGS[p.setting], kind: JOIN_KIND_NAMES[p.kind] },
    ),
  'joinSettings.onStart': (p: About) =>
    t('{subject} is the start, so no branches can meet there. Remove its join.', { subject: subject(p) }),
  'joinSettings.noCount': (p: About) =>
    t('{subject} does not say how many branches to wait for. Give it a count.', { subject: subject(p) }),
  'joinSettings.count': (p: About & { count: number }) =>
    t('{subject} cannot wait for {count} branches. Give a whole number, 1 or more.', {
      subject: subject(p),
      count: p.count,
    }),
  'joinSettings.noSize': (p: About) =>
    t(
      '{subject} does not say how many must agree. Give just one of a count, a percentage, a fraction and a majority.',
      { subject: subject(p) },
    ),
  'joinSettings.severalSizes': (p: About) =>
    t(
      '{subject} says in more than one way how many must agree. Give just one of a count, a percentage, a fraction and a majority.',
      { subject: subject(p) },
    ),
  'joinSettings.percent': (p: About & { percent: number }) =>
    t('{subject} cannot wait for {percent} percent. Give a number above 0 and up to 100.', {
      subject: subject(p),
      percent: p.percent,
    }),
  'joinSettings.roundedPercent': (p: About & { percent: number; meant: string }) =>
    t(
      '{subject} needs {percent} percent, which is not exactly {meant}, so a vote at that line can go the wrong way. Under “Enough is”, choose the fraction {meant}.',
      { subject: subject(p), percent: p.percent, meant: p.meant },
    ),
  'joinSettings.share': (p: About & { share: string }) =>
    t('{subject} cannot wait for a fraction of “{share}”. Give one such as 2/3, above 0 and up to 1.', {
      subject: subject(p),
      share: p.share,
    }),
  'joinSettings.noCondition': (p: About) =>
    t('{subject} does not say what counts as a yes. Add a test under “What counts as a yes”.', { subject: subject(p) }),
  'joinSettings.noResultKey': (p: About) =>
    t('{subject} has nowhere to save whether enough agreed. Give a name under “Save the result as”.', {
      subject: subject(p),
    }),
  'joinSettings.unnamedList': (p: About & { number: number }) =>
    t('{subject} has no name for list {number} that it collects. Name it.', { subject: subject(p), number: p.number }),
  'joinSettings.emptyList': (p: About & { number: number }) =>
    t('{subject} does not say what goes into list {number} that it collects. Choose an answer for it.', {
      subject: subject(p),
      number: p.number,
    }),
  'joinSettings.sameKey': (p: About & { key: string }) =>
    t('{subject} saves two things as “{key}”, so one would replace the other. Rename one.', {
      subject: subject(p),
      key: p.key,
    }),
  'joinSettings.lateReminder': (p: About & { number: number }) =>
    t('{subject} would give reminder {number} only once its deadline has passed. Make the reminder earlier.', {
      subject: subject(p),
      number: p.number,
    }),
};

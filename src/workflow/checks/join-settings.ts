// Whether a join's settings make sense by themselves. How it sits in the graph is checked in ../flow-checks.
import { repeats } from '../collections.js';
import { parseDuration } from '../duration.js';
import type { JoinKind, JoinSettings, JoinTimeout, WorkflowNode } from '../format.js';
import { JOIN_NAMES } from '../names.js';
import { hasText } from '../optional.js';
import { readShare, shareBehind } from '../share.js';
import { quote, type Report } from './report.js';

const WAITING = ['resultKey', 'collect', 'whenFired', 'timeout'] as const;
const SETTINGS = [...WAITING, 'count', 'percent', 'share', 'majority', 'condition'] as const;

/** The settings that each kind of join reads. */
export const JOIN_SETTINGS: Readonly<Record<JoinKind, readonly (typeof SETTINGS)[number][]>> = {
  immediate: [],
  wait_all: WAITING,
  matching: WAITING,
  threshold: [...WAITING, 'count'],
  quorum: SETTINGS,
};

const SETTING_WORDS: Readonly<Record<(typeof SETTINGS)[number], string>> = {
  resultKey: 'a name for its result',
  collect: 'lists to collect',
  whenFired: 'a rule for work that is still open',
  timeout: 'a deadline',
  count: 'a count',
  percent: 'a percentage',
  share: 'a fraction',
  majority: 'a majority',
  condition: 'a test of what counts as a yes',
};

export function checkJoin(node: WorkflowNode, join: JoinSettings, report: Report): void {
  for (const setting of SETTINGS) {
    if ((join[setting] ?? false) === false || JOIN_SETTINGS[join.kind].includes(setting)) continue;
    const message = `has ${SETTING_WORDS[setting]}, which is ignored where “Continue” is ${quote(JOIN_NAMES[join.kind])}. Remove it, or choose another way to continue.`;
    report.warning('JOIN_SETTING_IGNORED', message);
  }
  if (join.kind === 'immediate') return;
  if (node.type === 'start')
    report.error('JOIN_ON_START', 'is the start, so no branches can meet there. Remove its join.');
  if (join.kind === 'threshold' && join.count == null) {
    report.error('MISSING_JOIN_COUNT', 'does not say how many branches to wait for. Give it a count.');
  }
  const { count } = join;
  if (count != null && JOIN_SETTINGS[join.kind].includes('count') && !(Number.isInteger(count) && count >= 1)) {
    report.error('INVALID_JOIN_COUNT', `cannot wait for ${count} branches. Give a whole number, 1 or more.`);
  }
  if (join.kind === 'quorum') checkQuorum(join, report);
  checkCollect(join, report);
  if (join.timeout) checkDeadline(join.timeout, report);
}

function checkQuorum({ count, percent, share, majority, condition, resultKey }: JoinSettings, report: Report): void {
  const sizes = [count != null, percent != null, share != null, majority === true].filter(Boolean).length;
  if (sizes !== 1) {
    const fault = sizes === 0 ? 'does not say how many must agree' : 'says in more than one way how many must agree';
    report.error('INVALID_QUORUM_SIZE', `${fault}. Give just one of a count, a percentage, a fraction and a majority.`);
  }
  if (percent != null && !(percent > 0 && percent <= 100)) {
    report.error('INVALID_JOIN_PERCENT', `cannot wait for ${percent} percent. Give a number above 0 and up to 100.`);
  }
  if (share != null && !readShare(share)) {
    report.error(
      'INVALID_JOIN_SHARE',
      `cannot wait for a fraction of ${quote(share)}. Give one such as 2/3, above 0 and up to 1.`,
    );
  }
  const meant = percent != null && percent < 100 ? shareBehind(percent) : undefined;
  if (meant) {
    const message = `needs ${percent} percent, which is not exactly ${meant}, so a vote at that line can go the wrong way. Under “Enough is”, choose the fraction ${meant}.`;
    report.warning('PERCENT_LOOKS_ROUNDED', message);
  }
  if (hasText(condition)) report.syntax('error', 'INVALID_JOIN_CONDITION', '“What counts as a yes”', condition);
  else {
    const message = 'does not say what counts as a yes. Add a test under “What counts as a yes”.';
    report.error('MISSING_JOIN_CONDITION', message);
  }
  if (!hasText(resultKey)) {
    report.error(
      'MISSING_JOIN_RESULT_KEY',
      'has nowhere to save whether enough agreed. Give a name under “Save the result as”.',
    );
  }
}

function checkCollect({ collect, resultKey }: JoinSettings, report: Report): void {
  const mappings = collect ?? [];
  for (const [index, { contextKey, expression }] of mappings.entries()) {
    const which = `list ${index + 1} that it collects`;
    if (!hasText(contextKey)) report.error('INVALID_JOIN_COLLECT', `has no name for ${which}. Name it.`);
    if (hasText(expression)) report.syntax('error', 'INVALID_JOIN_COLLECT', which, expression);
    else report.error('INVALID_JOIN_COLLECT', `does not say what goes into ${which}. Choose an answer for it.`);
  }
  for (const key of repeats([resultKey, ...mappings.map(({ contextKey }) => contextKey)].filter(hasText))) {
    report.error(
      'INVALID_JOIN_COLLECT',
      `saves two things as ${quote(key)}, so one would replace the other. Rename one.`,
    );
  }
}

function checkDeadline({ after, remindAfter }: JoinTimeout, report: Report): void {
  report.positiveDuration('INVALID_JOIN_TIMEOUT', 'a deadline', after);
  const deadline = parseDuration(after) ?? 0;
  for (const [index, reminder] of (remindAfter ?? []).entries()) {
    report.positiveDuration('INVALID_JOIN_REMINDER', 'a reminder', reminder);
    if (deadline > 0 && (parseDuration(reminder) ?? 0) >= deadline) {
      const message = `would give reminder ${index + 1} only once its deadline has passed. Make the reminder earlier.`;
      report.error('INVALID_JOIN_REMINDER', message);
    }
  }
}

// The kinds of join, and the settings that they read. How a join sits in the graph is checked in ./flow-checks.
import { hasText } from './optional.js';
import { clip, type Report } from './report.js';
import { deadline, expression, mapping } from './schema/expressions.js';
import { hinted, listOf, type ObjectOf, object, optional, required, type Shape } from './schema/shape.js';
import { duration, flag, number, oneOf, positiveCount, text } from './schema/values.js';
import { readShare, shareBehind } from './share.js';

const timeout = object({
  /** Counted from the first arrival. */
  after: optional('INVALID_JOIN_TIMEOUT', duration),
  /** In place of after: an expression for a date and time. It runs from the split, and fires even if nothing came. */
  at: optional('INVALID_JOIN_TIMEOUT', deadline),
  /** Reminders, each before the timeout. */
  remindAfter: optional('INVALID_JOIN_REMINDER', listOf(duration, 'texts')),
  /** Fires with what has arrived (the default), or raises an incident. */
  action: optional('INVALID_JOIN_TIMEOUT_ACTION', oneOf('fire', 'incident')),
});

const fraction: Shape<string> = { ...hinted(text, { pattern: '^[0-9]{1,6}/[0-9]{1,6}$' }), wanted: 'fraction' };
const collected = mapping('INVALID_JOIN_COLLECT', 'INVALID_JOIN_COLLECT', expression('collect'));

const SETTINGS = {
  /** Branches that must arrive (threshold) or say yes (quorum). */
  count: optional('INVALID_JOIN_COUNT', positiveCount),
  /** For a quorum: the share of the branches sent, rounded up. */
  percent: optional('INVALID_JOIN_PERCENT', hinted(number, { exclusiveMinimum: 0, maximum: 100 })),
  /** For a quorum: a fraction of the branches sent, such as 2/3. */
  share: optional('INVALID_JOIN_SHARE', fraction),
  /** For a quorum: more than half of the branches sent. */
  majority: optional('INVALID_JOIN_MAJORITY', flag),
  /** For a quorum: what counts as a yes, such as branch.vote == 'yes'. */
  condition: optional('INVALID_JOIN_CONDITION', expression('vote', { gives: 'truth' })),
  /** For a threshold or a quorum: decides only once nothing is on its way, or at the timeout. */
  waitForAll: optional('INVALID_JOIN_WAIT_FOR_ALL', flag),
  /** The context key that gets reached or not_reached. */
  resultKey: optional('INVALID_JOIN_RESULT_KEY', text),
  /** Lists with one value from each branch that arrived. */
  collect: optional('INVALID_JOIN_COLLECT', listOf(collected, 'objects')),
  /** What becomes of open work when the join fires early. */
  whenFired: optional('INVALID_JOIN_WHEN_FIRED', oneOf('cancel_heading', 'cancel_split', 'ignore')),
  /** The join's deadline. */
  timeout: optional('INVALID_JOIN_TIMEOUT', timeout),
};

type Settings = ObjectOf<typeof SETTINGS>;
export type JoinSetting = keyof typeof SETTINGS;
export type JoinTimeout = NonNullable<Settings['timeout']>;
export type WhenFired = NonNullable<Settings['whenFired']>;

export const ALL_JOIN_SETTINGS = Object.keys(SETTINGS) as readonly JoinSetting[];

interface JoinKindDescriptor {
  /** It holds tokens until it fires, and so needs a split whose branches it closes. */
  readonly waits: boolean;
  /** The settings that it reads. Any other is ignored, with a warning. */
  readonly settings: readonly JoinSetting[];
  /** It counts the branches that meet its `condition`. */
  readonly takesVotes: boolean;
  /** It stops with an incident when a path of its split does not arrive. */
  readonly needsEveryPath: boolean;
  /** Checks what is particular to the kind. `checkJoinSettings` checks what the kinds share. */
  readonly check?: (settings: Settings, report: Report) => void;
}

const WAITING = {
  waits: true,
  settings: ['resultKey', 'collect', 'whenFired', 'timeout'],
  takesVotes: false,
  needsEveryPath: false,
} as const;

const DESCRIPTORS = {
  immediate: { waits: false, settings: [], takesVotes: false, needsEveryPath: false },
  wait_all: { ...WAITING, needsEveryPath: true },
  matching: WAITING,
  threshold: { ...WAITING, settings: [...WAITING.settings, 'count', 'waitForAll'], check: checkThreshold },
  quorum: {
    ...WAITING,
    settings: [...WAITING.settings, 'count', 'percent', 'share', 'majority', 'condition', 'waitForAll'],
    takesVotes: true,
    check: checkQuorum,
  },
} as const satisfies Record<string, JoinKindDescriptor>;

export type JoinKind = keyof typeof DESCRIPTORS;
export type WaitingKind = { [K in JoinKind]: (typeof DESCRIPTORS)[K]['waits'] extends true ? K : never }[JoinKind];

export const JOIN_KINDS: Readonly<Record<JoinKind, JoinKindDescriptor>> = DESCRIPTORS;

export function isWaitingKind(kind: JoinKind): kind is WaitingKind {
  return JOIN_KINDS[kind].waits;
}

export interface JoinSettings extends Settings {
  readonly kind: JoinKind;
}

export const joinSettings: Shape<JoinSettings> = object({
  /** When the node runs, where several edges lead to it. */
  kind: required('INVALID_JOIN_KIND', oneOf(...(Object.keys(DESCRIPTORS) as JoinKind[]))),
  ...SETTINGS,
});

function checkThreshold({ count }: Settings, report: Report): void {
  if (count == null) report.error('MISSING_JOIN_COUNT', 'joinSettings.noCount');
}

function checkQuorum({ count, percent, share, majority, condition, resultKey }: Settings, report: Report): void {
  const sizes = [count != null, percent != null, share != null, majority === true].filter(Boolean).length;
  if (sizes === 0) report.error('INVALID_QUORUM_SIZE', 'joinSettings.noSize');
  if (sizes > 1) report.error('INVALID_QUORUM_SIZE', 'joinSettings.severalSizes');
  if (percent != null) {
    if (!(percent > 0 && percent <= 100)) report.error('INVALID_JOIN_PERCENT', 'joinSettings.percent', { percent });
    const meant = percent < 100 ? shareBehind(percent) : undefined;
    if (meant) report.warning('PERCENT_LOOKS_ROUNDED', 'joinSettings.roundedPercent', { percent, meant });
  }
  if (share != null && !readShare(share)) {
    report.error('INVALID_JOIN_SHARE', 'joinSettings.share', { share: clip(share) });
  }
  if (hasText(condition)) report.syntax('error', 'INVALID_JOIN_CONDITION', { place: 'vote' }, condition);
  else report.error('MISSING_JOIN_CONDITION', 'joinSettings.noCondition');
  if (!hasText(resultKey)) report.error('MISSING_JOIN_RESULT_KEY', 'joinSettings.noResultKey');
}

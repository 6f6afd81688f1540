// What the designer's controls are called. Messages give their advice in the same words.
import type { JoinKind, SplitMode } from './format.js';

export const JOIN_NAMES: Readonly<Record<JoinKind, string>> = {
  wait_all: 'When all have arrived',
  matching: 'When all that set out have arrived',
  threshold: 'When some have arrived',
  quorum: 'When enough say yes',
  immediate: 'Each time one arrives',
};

export const SPLIT_NAMES: Readonly<Record<SplitMode, string>> = {
  first: 'The first path that applies',
  all: 'Every path that applies, at once',
};

export const RULE_NAMES = {
  defaultFrom: 'Prefill with',
  showIf: 'Show only if',
  requiredIf: 'Required if',
  validIf: 'Accept only if',
} as const;

/** `“Continue” to “When all have arrived”`, to follow the word "set". */
export function continueTo(kind: JoinKind): string {
  return `“Continue” to “${JOIN_NAMES[kind]}”`;
}

export function takeTo(mode: SplitMode): string {
  return `“Take” to “${SPLIT_NAMES[mode]}”`;
}

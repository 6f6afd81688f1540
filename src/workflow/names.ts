// What the designer's controls are called. The catalogue has the words, so that messages give their advice in the same.
import { JOIN_KIND_NAMES, SPLIT_MODE_NAMES } from '../messages/en/controls.js';
import type { JoinKind, SplitMode } from './format.js';

export const JOIN_NAMES: Readonly<Record<JoinKind, string>> = JOIN_KIND_NAMES;
export const SPLIT_NAMES: Readonly<Record<SplitMode, string>> = SPLIT_MODE_NAMES;

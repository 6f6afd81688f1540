// What the designer knows of each kind of join.
import { t } from '../../../messages/t.js';
import type { JoinKind, JoinSettings, Workflow } from '../../../workflow/format.js';
import { keysFor } from '../edits/create.js';
import type { Binding } from '../properties/binding.js';
import { countField, voteFields, withLikelyVote } from '../properties/sections/vote.js';
import type { Vocabulary } from '../properties/vocabulary/vocabulary.js';

export interface JoinEditor {
  /** Shown under the choice of kind. */
  readonly help: string;
  /** The rule as a sentence without its full stop. Without this, it is made from the words on the drawing. */
  readonly rule?: string;
  /** The settings that only this kind has. */
  readonly fields?: (
    binding: Binding<JoinSettings>,
    join: JoinSettings,
    known: Vocabulary,
    branches: number,
  ) => unknown;
  /** Fills in what the kind needs with a likely choice. */
  readonly complete?: (join: JoinSettings, branches: number, workflow: Workflow) => JoinSettings;
  /** What else changes in the workflow when a join is given this kind. */
  readonly onChosen?: (workflow: Workflow, joinId: string) => Workflow;
}

export const JOIN_EDITORS: Readonly<Record<JoinKind, JoinEditor>> = {
  immediate: {
    get help() {
      return t('For paths of which only one is taken, and for loops.');
    },
    get rule() {
      return t('Continue each time a path arrives');
    },
  },
  wait_all: {
    get help() {
      return t('Every path must deliver. If one is skipped or cancelled, someone is asked to sort it out.');
    },
    get rule() {
      return t('Continue when all have arrived');
    },
  },
  matching: {
    get help() {
      return t('Paths that were skipped or cancelled are not waited for.');
    },
    get rule() {
      return t('Continue when all that set out have arrived');
    },
  },
  threshold: {
    get help() {
      return t('The first to arrive count, whatever they say.');
    },
    fields: (binding) => countField(binding, t('How many must arrive')),
    complete: (join) => ({ ...join, count: join.count ?? 1 }),
  },
  quorum: {
    get help() {
      return t('It also continues as soon as too few can still say yes, so test its result on the paths that follow.');
    },
    fields: voteFields,
    complete: (join, branches, workflow) => ({
      ...join,
      count: join.count ?? Math.floor(branches / 2) + 1,
      resultKey: join.resultKey ?? keysFor(workflow)('result'),
    }),
    onChosen: withLikelyVote,
  },
};

// The settings of a join that counts yeses.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import { answersOf, type Saved } from '../../../../workflow/answers.js';
import { writeRule } from '../../../../workflow/clauses.js';
import { kindOf } from '../../../../workflow/fields/field.js';
import type { JoinSettings, Workflow } from '../../../../workflow/format.js';
import { readShare } from '../../../../workflow/share.js';
import { linksOf } from '../../../diagram/links.js';
import { mapNodes, patched } from '../../edits/members.js';
import { FIELD_EDITORS } from '../../kinds/field-kinds.js';
import { unaskedBranches, withBallotsSettled } from '../answers/ballots.js';
import type { Binding } from '../binding.js';
import { type Choice, type Codec, numberField, parsedField, selectField } from '../controls/basic.js';
import { clauseFor, conditionField } from '../controls/condition.js';
import { answerFrom, branchSteps, type Vocabulary } from '../vocabulary/vocabulary.js';

type Size = 'count' | 'majority' | 'share' | 'percent';

const sizes = (): readonly Choice<Size>[] => [
  ['count', t('A number of them')],
  ['majority', t('More than half')],
  ['share', t('A fraction')],
  ['percent', t('A percentage')],
];

const FRACTION: Codec<string> = {
  write: String,
  read: (text) => {
    const value = text.replaceAll(/\s/g, '');
    return readShare(value) ? { value } : { fault: t('Enter a fraction up to 1, such as 2/3.') };
  },
};

export function likelyBallot(answers: readonly Saved[]): Saved[] {
  const rankOf = ({ field, source }: Saved) =>
    (source === 'field' && field && FIELD_EDITORS[kindOf(field)].decisionRank) || 0;
  return answers
    .filter(rankOf)
    .toSorted((a, b) => rankOf(a) - rankOf(b))
    .slice(0, 1);
}

/** Gives a new vote a test that hears every voter: their common question, or else each one's own. */
export function withLikelyVote(workflow: Workflow, joinId: string): Workflow {
  const testing = (base: Workflow, ballots: readonly Saved[]) => {
    const clauses = ballots.map((ballot) => clauseFor(answerFrom('branch', ballot.key, [ballot]), '||'));
    const condition = writeRule({ outer: '||', clauses }) || undefined;
    return mapNodes(base, (node) =>
      node.id === joinId && node.join ? { ...node, join: patched(node.join, { condition }) } : node,
    );
  };
  const first = likelyBallot(branchSteps(linksOf(workflow), joinId).flat().flatMap(answersOf));
  const gathered = withBallotsSettled(workflow, testing(workflow, first), joinId);
  const ballots = [...first, ...unaskedBranches(gathered, joinId).flatMap(likelyBallot)];
  return testing(gathered, [...new Map(ballots.map((ballot) => [ballot.key, ballot])).values()]);
}

export function countField(binding: Binding<JoinSettings>, label: string): TemplateResult {
  return numberField(binding.at('count'), { label, whole: true, least: 1, required: true });
}

export function sizeFields(binding: Binding<JoinSettings>, join: JoinSettings, branches: number): TemplateResult {
  const size = (['majority', 'share', 'percent', 'count'] as const).find((member) => (join[member] ?? false) !== false);
  const sizing = binding.as<Size>('size', size, (next) =>
    patched(join, {
      count: next === 'count' ? Math.floor(branches / 2) + 1 : undefined,
      majority: next === 'majority' || undefined,
      share: next === 'share' ? '2/3' : undefined,
      percent: next === 'percent' ? 60 : undefined,
    }),
  );
  return html`
    ${selectField(sizing, sizes(), { label: t('Enough is') })}
    ${size === 'count' ? countField(binding, t('How many must say yes')) : nothing}
    ${size === 'share' ? parsedField(binding.at('share'), FRACTION, { label: t('Fraction that must say yes') }) : nothing}
    ${size === 'percent' ? numberField(binding.at('percent'), { label: t('Percent that must say yes'), least: 0, most: 100, required: true }) : nothing}
  `;
}

export function voteFields(binding: Binding<JoinSettings>, join: JoinSettings, known: Vocabulary, branches: number) {
  return html`
    ${sizeFields(binding, join, branches)}
    ${conditionField(binding.at('condition'), known, {
      label: t('What counts as a yes'),
      otherwise: t('Give each voter’s task a field with the same label, then test it here.'),
    })}
  `;
}

// The edits that mend a problem of answers or votes, where there is just one way to do so.
import { t } from '../../../messages/t.js';
import type { Problem, Workflow } from '../../../workflow/format.js';
import { keyOf } from '../../../workflow/fields/field.js';
import { declaredFields, nameOf } from '../../../workflow/reading.js';
import { shareBehind } from '../../../workflow/share.js';
import { patched, updateNode } from '../edits/members.js';
import { withBallotsSettled } from './answers/ballots.js';
import { withAnswerMoved } from './answers/keys.js';
import { isSharedByChance } from './answers/questions.js';

interface AnswerMend {
  readonly label: string;
  readonly apply: () => Workflow;
}

export function answerMendOf(workflow: Workflow, { code, nodeId }: Problem): AnswerMend | undefined {
  const node = workflow.nodes.find(({ id }) => id === nodeId);
  if (!node) return undefined;
  const { id, join } = node;
  if (code === 'PERCENT_LOOKS_ROUNDED' && join) {
    const share = shareBehind(join.percent ?? 0);
    const apply = () => updateNode(workflow, id, { join: patched(join, { share, percent: undefined }) });
    return { label: t('Use exactly {share}', { share }), apply };
  }
  if (code === 'VOTE_NOT_ASKED') {
    const settled = withBallotsSettled(workflow, workflow, id);
    return settled === workflow ? undefined : { label: t('Count the field with the same label'), apply: () => settled };
  }
  if (code !== 'PARALLEL_WRITE_CONFLICT' && code !== 'ANSWER_REPLACED') return undefined;
  const shared = declaredFields(node).filter((field) => isSharedByChance(workflow, id, field));
  if (shared.length === 0) return undefined;
  const apply = () => shared.reduce((next, field) => withAnswerMoved(next, id, keyOf(field)), workflow);
  return { label: t('Give “{name}” answers of its own', { name: nameOf(node) }), apply };
}

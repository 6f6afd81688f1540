// A vote over a list goes on whether it was carried or not. Until something reads its result, a No changes nothing.
import { fact } from '../../../messages/fact.js';
import { t } from '../../../messages/t.js';
import { keysReadIn } from '../../../workflow/answers.js';
import type { Workflow } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import { isUnconditional, nameOf } from '../../../workflow/reading.js';
import { writePath } from '../../../workflow/source.js';
import { everyStep } from '../../diagram/every-step.js';
import { groupPathOf } from '../../diagram/levels.js';
import { type LinkedNode, linksOf } from '../../diagram/links.js';
import { alone } from '../edits/fragment.js';
import { updateEdge, updateNode } from '../edits/members.js';
import { addBranch } from '../edits/nodes.js';
import { type DesignProblem, type Mend, mend } from '../mends.js';
import { openSplits } from './branches.js';

export function unheededVotesIn(level: Workflow): DesignProblem[] {
  const read = keysReadIn(everyStep(level));
  return [...linksOf(level).nodes.values()].flatMap((linked): DesignProblem[] => {
    const { node } = linked;
    const { kind, resultKey } = node.forEach?.join ?? {};
    if (kind !== 'quorum' || !hasText(resultKey) || read.has(resultKey)) return [];
    const message = fact('designer.vote-decides-nothing', { step: nameOf(node) });
    return [
      {
        severity: 'warning',
        code: 'VOTE_DECIDES_NOTHING',
        message,
        nodeId: node.id,
        mend: heeding(level, linked, resultKey),
      },
    ];
  });
}

/** An end inside a group would let the work after the group go on, so there the author decides. */
function heeding(level: Workflow, { node, flows }: LinkedNode, resultKey: string): Mend | undefined {
  const [onward, other] = flows;
  if (
    !onward ||
    other ||
    !isUnconditional(onward) ||
    groupPathOf(level).length > 0 ||
    openSplits(linksOf(level)).has(node.id)
  )
    return undefined;
  return mend(t('End it if too few say yes'), () => {
    const end = alone({ id: 'end', type: 'end', name: t('Not carried'), config: { good: false } });
    const { workflow } = addBranch(updateNode(level, node.id, { split: 'first' }), node.id, end);
    return updateEdge(workflow, onward.id, {
      condition: `${writePath('context', resultKey)} == 'reached'`,
      label: t('Carried'),
    });
  });
}

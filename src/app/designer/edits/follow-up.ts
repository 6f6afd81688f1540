// What an edit entails beyond the place where it was made.
import { withCorrectionsFollowing, withLimitsFollowing } from '../approvals/upkeep.js';
import type { Workflow } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import { declaredSplit, isUnconditional } from '../../../workflow/reading.js';
import { linksOf } from '../../diagram/links.js';
import { withApproversCounted } from '../approvals/approver-count.js';
import { withLabelsShown } from '../properties/answers/shown-labels.js';
import { asChoice } from './edges.js';

export function followedUp(before: Workflow, after: Workflow): Workflow {
  if (before === after) return after;
  const followUps = [
    withApproversCounted,
    withCorrectionsFollowing,
    withLimitsFollowing,
    withOtherwise,
    withLabelsShown,
  ];
  return followUps.reduce((workflow, followUp) => followUp(before, workflow), after);
}

/** When a path of a choice gets its condition, the one path that has none becomes "otherwise". As "always" it would win. */
function withOtherwise(before: Workflow, after: Workflow): Workflow {
  const [was, now] = [linksOf(before), linksOf(after)];
  let workflow = after;
  for (const { id, source, condition } of now.edges.values()) {
    const old = was.edges.get(id);
    if (!old || hasText(old.condition) || !hasText(condition)) continue;
    const from = now.nodes.get(source);
    const isChoice = from && declaredSplit(from.node) === 'first';
    if (isChoice && from.flows.filter(isUnconditional).length === 1) workflow = asChoice(workflow, id);
  }
  return workflow;
}

// What an edit entails beyond the place where it was made.
import type { Workflow } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import { declaredSplit, isUnconditional } from '../../../workflow/reading.js';
import { everyStep } from '../../diagram/every-step.js';
import { wholeOf } from '../../diagram/levels.js';
import { linksOf } from '../../diagram/links.js';
import { withApproversCounted } from '../approvals/approver-count.js';
import { withCorrectionsFollowing, withLimitsFollowing } from '../approvals/upkeep.js';
import { withLabelsShown } from '../properties/answers/shown-labels.js';
import { withTranslationsFollowing } from '../translations/follow.js';
import { withoutUncalled } from './calls.js';
import { withCatchesFollowing } from './catches.js';
import { asChoice } from './edges.js';
import { withItemTitlesFollowing } from './item-titles.js';

/** The edit may give any view of the workflow. The result is the whole. */
export function followedUp(before: Workflow, edited: Workflow): Workflow {
  const after = wholeOf(edited);
  if (before === after) return after;
  const followUps = [
    withApproversCounted,
    withCorrectionsFollowing,
    withLimitsFollowing,
    withOtherwise,
    withCatchesFollowing,
    withItemTitlesFollowing,
    withLabelsShown,
  ];
  const followed = followUps.reduce(
    (workflow, followUp) => everyStep(followUp(everyStep(before), workflow)),
    everyStep(after),
  );
  return withTranslationsFollowing(before, withoutUncalled(before, wholeOf(followed)));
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

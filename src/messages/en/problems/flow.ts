// How splits and joins fit together.
import { t } from '../../t.js';
import { JOIN_KIND_NAMES } from '../controls.js';
import { type About, type Ends, subject } from './parts.js';

type Join = { join: string };
type Split = { split: string };
type Path = { path: Ends };

const closeSplit = () =>
  t(
    'Close the split with a join of its own, then let the other path meet it at a later step, and there set “Continue” to “Each time one arrives”.',
  );

const stopOthers = (p: About) =>
  t(
    'If the others should stop then, lead that path to {subject} too, set “Continue” to “When enough say yes”, and choose the way on from there. Set “Continue” to “When all that set out have arrived” only if they should go on without it.',
    { subject: subject(p) },
  );
const goBackFrom = ({ join }: Join) =>
  t('Lead it to “{join}” instead, set “Continue” to “When enough say yes”, and go back from there.', { join });

export const flow = {
  'flow.tooComplex': (p: About & { limit: number }) =>
    t(
      'The splits and joins are too entangled to check in {limit} steps. Close each split with a join of its own, or divide the workflow.',
      { limit: p.limit },
    ),

  'fork.mixed': (p: About) =>
    t(
      '{subject} has a path that always applies beside one that does not, and does not say whether to take one or several. Give every path a test or mark it “Only if no other path applies”, or set “Take” to “The first path that applies”, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p) },
    ),
  'fork.endsApart': (p: About & { end: string }) =>
    t(
      'The parallel branches of {subject} never all meet, and one ends at “{end}”. Lead them to one step, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p), end: p.end },
    ),
  'fork.neverMeets': (p: About) =>
    t(
      'The parallel branches of {subject} never all meet, and none reaches an end. Lead them to one step, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p) },
    ),
  'fork.branchEnds': (p: About & Join & { end: string }) =>
    t(
      '{subject} forks and “{join}” joins, but a branch can end at “{end}” without passing the join. Lead that path to the join, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p), join: p.join, end: p.end },
    ),
  'fork.cycle': (p: About & Join & Path) =>
    t(
      '{subject} forks and “{join}” joins, but the path from “{from}” to “{to}” returns to the fork before the join. Loop back from behind the join, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p), join: p.join, from: p.path.from, to: p.path.to },
    ),
  'fork.unbalanced': (p: About & Join & { branch: string }) =>
    t(
      '{subject} forks and “{join}” joins, but the branch to “{branch}” does not have exactly one path of its own into the join. Merge each branch’s paths before the join, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p), join: p.join, branch: p.branch },
    ),
  'fork.sharedStep': (p: About & Join & { shared: string }) =>
    t(
      '{subject} forks and “{join}” joins, but two branches share “{shared}”. Keep the branches apart, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p), join: p.join, shared: p.shared },
    ),
  'fork.enteredFromOutside': (p: About & Join & Path) =>
    t(
      '{subject} forks and “{join}” joins, but the path from “{from}” to “{to}” comes in from outside. Lead that path to the fork or to a step behind the join, or make it a split with a join of its own: set its “Take” to “Every path that applies, at once”, and choose how to “Continue” where its paths meet.',
      { subject: subject(p), join: p.join, from: p.path.from, to: p.path.to },
    ),

  'region.undeclaredJoin': (p: About & Split) =>
    t(
      'Two branches of “{split}” meet at {subject}, which has no join, so it would run twice. Choose how to “Continue” there: “{immediate}” if twice is meant.',
      { split: p.split, subject: subject(p), immediate: JOIN_KIND_NAMES.immediate },
    ),
  'region.loopAvoidsSplit': (p: About & Split) =>
    t(
      '{subject} waits for the branches of “{split}”, but a loop from behind it comes back without going through that split. {closeSplit}',
      { subject: subject(p), split: p.split, closeSplit: closeSplit() },
    ),
  'region.pathAvoidsSplit': (p: About & Split & { from: string }) =>
    t(
      '{subject} waits for the branches of “{split}”, but another path from “{from}” gets there without going through that split. {closeSplit}',
      { subject: subject(p), split: p.split, from: p.from, closeSplit: closeSplit() },
    ),
  'region.noSplit': (p: About & Split) =>
    t(
      '{subject} waits for parallel branches, but the paths to it part at “{split}”, which takes only one of them. Set “Continue” to “Each time one arrives”, or at “{split}” set “Take” to “Every path that applies, at once”.',
      { subject: subject(p), split: p.split },
    ),
  'region.branchBypasses': (p: About & Split & { inner: string; branch: string }) =>
    t(
      'The branch to “{branch}” leads to {subject} both through the join “{inner}” and around it. Give each path one way: lead it through “{inner}”, or branch off before “{split}”.',
      { branch: p.branch, subject: subject(p), inner: p.inner, split: p.split },
    ),
  'region.splitBypasses': (p: About & Split & { inner: string }) =>
    t(
      '“{split}” leads to {subject} both through the join “{inner}” and around it. Give each path one way: lead it through “{inner}”, or branch off before “{split}”.',
      { split: p.split, subject: subject(p), inner: p.inner },
    ),
  'region.countUnreachable': (p: About & Split & { count: number }) =>
    t(
      '{subject} needs {count, plural, one {# branch} other {# branches}}, but “{split}” can never send it that many; an inner join’s branches count as one. Lower the count, or add branches.',
      { subject: subject(p), count: p.count, split: p.split },
    ),
  'region.shareOfTimer': (p: About & Path) =>
    t(
      '{subject} needs a share of its branches, but their number is not known, because the path from “{from}” to “{to}” sends one while its step stays open. Join those branches first, or set “Enough is” to “A number of them”.',
      { subject: subject(p), from: p.path.from, to: p.path.to },
    ),
  'region.shareOfSplit': (p: About & Split) =>
    t(
      '{subject} needs a share of its branches, but their number is not known, because “{split}” splits again. Join those branches first, or set “Enough is” to “A number of them”.',
      { subject: subject(p), split: p.split },
    ),

  'stall.timeLimit': (p: About & { step: string }) =>
    t(
      '{subject} waits for every path, but the time limit of “{step}” leads away from it; the instance would then stop until someone sorts it out. {stopOthers}',
      { subject: subject(p), step: p.step, stopOthers: stopOthers(p) },
    ),
  'stall.pathLeaves': (p: About & Path) =>
    t(
      '{subject} waits for every path, but the path from “{from}” to “{to}” leads away from it; the instance would then stop until someone sorts it out. {stopOthers}',
      { subject: subject(p), from: p.path.from, to: p.path.to, stopOthers: stopOthers(p) },
    ),
  'stall.noPathApplies': (p: About & { step: string }) =>
    t(
      '{subject} waits for every path, but “{step}” may find that none of its paths applies; the instance would then stop until someone sorts it out. {stopOthers}',
      { subject: subject(p), step: p.step, stopOthers: stopOthers(p) },
    ),
  'stall.optionalPath': (p: About & Path) =>
    t(
      '{subject} waits for every path, but the path from “{from}” to “{to}” is not always taken; the instance would then stop until someone sorts it out. To wait only for the paths that are taken, set “Continue” to “When all that set out have arrived”.',
      { subject: subject(p), from: p.path.from, to: p.path.to },
    ),
  'stall.pathGoesBack': (p: About & Join & Path) =>
    t('{subject} waits for every path, but the path from “{from}” to “{to}” goes back. {goBackFrom}', {
      subject: subject(p),
      from: p.path.from,
      to: p.path.to,
      goBackFrom: goBackFrom(p),
    }),

  'parallel.goesBack': (p: About & Join & Split) =>
    t(
      '{subject} goes back while the other paths of “{split}” run on, so two rounds would be open at once. {goBackFrom}',
      { subject: subject(p), split: p.split, goBackFrom: goBackFrom(p) },
    ),
  'parallel.shown': (p: About & { answer: string; other: string }) =>
    t(
      '{subject} saves “{answer}”, but “{other}” shows it in parallel, so what is shown depends on timing. Show it only after the paths have met.',
      { subject: subject(p), answer: p.answer, other: p.other },
    ),
  'parallel.overwritten': (p: About & { answer: string; other: string }) =>
    t(
      '{subject} saves “{answer}”, but “{other}” saves the same answer in parallel and it is read later, so whichever finishes last wins. Give each step an answer of its own, or use “Collect from every path” where they meet.',
      { subject: subject(p), answer: p.answer, other: p.other },
    ),
  'parallel.voteNotAsked': (p: About & { step: string }) =>
    t(
      '{subject} can never get a yes by way of “{step}”, where its question is not asked. Ask it there, or test that step’s own answer under “What counts as a yes”.',
      { subject: subject(p), step: p.step },
    ),
};

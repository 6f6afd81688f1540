// How splits and joins fit together.
import { JOIN_KIND_NAMES } from '../controls.js';
import { plural, quote } from '../grammar.js';
import { type About, continueTo, type Ends, OTHERWISE, path, subject, takeTo } from './parts.js';

type Join = { join: string };
type Split = { split: string };
type Path = { path: Ends };

const DECLARE_SPLIT = `make it a split with a join of its own: set its ${takeTo('all')}, and choose how to “Continue” where its paths meet`;
const CLOSE_SPLIT = `Close the split with a join of its own, then let the other path meet it at a later step, and there set ${continueTo('immediate')}.`;
const FIX_NUMBER = 'Join those branches first, or set “Enough is” to “A number of them”.';
const STALLS = 'the instance would then stop until someone sorts it out.';

const stopOthers = (p: About) =>
  `If the others should stop then, lead that path to ${subject(p)} too, set ${continueTo('quorum')}, and choose the way on from there. Set ${continueTo('matching')} only if they should go on without it.`;
const goBackFrom = ({ join }: Join) =>
  `Lead it to ${quote(join)} instead, set ${continueTo('quorum')}, and go back from there.`;

export const flow = {
  'flow.tooComplex': (p: About & { limit: number }) =>
    `The splits and joins are too entangled to check in ${p.limit} steps. Close each split with a join of its own, or divide the workflow.`,

  'fork.mixed': (p: About) =>
    `${subject(p)} has a path that always applies beside one that does not, and does not say whether to take one or several. Give every path a test or mark it ${OTHERWISE}, or set ${takeTo('first')}, or ${DECLARE_SPLIT}.`,
  'fork.endsApart': (p: About & { end: string }) =>
    `The parallel branches of ${subject(p)} never all meet, and one ends at ${quote(p.end)}. Lead them to one step, or ${DECLARE_SPLIT}.`,
  'fork.neverMeets': (p: About) =>
    `The parallel branches of ${subject(p)} never all meet, and none reaches an end. Lead them to one step, or ${DECLARE_SPLIT}.`,
  'fork.branchEnds': (p: About & Join & { end: string }) =>
    `${subject(p)} forks and ${quote(p.join)} joins, but a branch can end at ${quote(p.end)} without passing the join. Lead that path to the join, or ${DECLARE_SPLIT}.`,
  'fork.cycle': (p: About & Join & Path) =>
    `${subject(p)} forks and ${quote(p.join)} joins, but ${path(p.path)} returns to the fork before the join. Loop back from behind the join, or ${DECLARE_SPLIT}.`,
  'fork.unbalanced': (p: About & Join & { branch: string }) =>
    `${subject(p)} forks and ${quote(p.join)} joins, but the branch to ${quote(p.branch)} does not have exactly one path of its own into the join. Merge each branch’s paths before the join, or ${DECLARE_SPLIT}.`,
  'fork.sharedStep': (p: About & Join & { shared: string }) =>
    `${subject(p)} forks and ${quote(p.join)} joins, but two branches share ${quote(p.shared)}. Keep the branches apart, or ${DECLARE_SPLIT}.`,
  'fork.enteredFromOutside': (p: About & Join & Path) =>
    `${subject(p)} forks and ${quote(p.join)} joins, but ${path(p.path)} comes in from outside. Lead that path to the fork or to a step behind the join, or ${DECLARE_SPLIT}.`,

  'region.undeclaredJoin': (p: About & Split) =>
    `Two branches of ${quote(p.split)} meet at ${subject(p)}, which has no join, so it would run twice. Choose how to “Continue” there: ${quote(JOIN_KIND_NAMES.immediate)} if twice is meant.`,
  'region.loopAvoidsSplit': (p: About & Split) =>
    `${subject(p)} waits for the branches of ${quote(p.split)}, but a loop from behind it comes back without going through that split. ${CLOSE_SPLIT}`,
  'region.pathAvoidsSplit': (p: About & Split & { from: string }) =>
    `${subject(p)} waits for the branches of ${quote(p.split)}, but another path from ${quote(p.from)} gets there without going through that split. ${CLOSE_SPLIT}`,
  'region.noSplit': (p: About & Split) =>
    `${subject(p)} waits for parallel branches, but the paths to it part at ${quote(p.split)}, which takes only one of them. Set ${continueTo('immediate')}, or at ${quote(p.split)} set ${takeTo('all')}.`,
  'region.branchBypasses': (p: About & Split & { inner: string; branch: string }) =>
    `The branch to ${quote(p.branch)} leads to ${subject(p)} both through the join ${quote(p.inner)} and around it. Give each path one way: lead it through ${quote(p.inner)}, or branch off before ${quote(p.split)}.`,
  'region.splitBypasses': (p: About & Split & { inner: string }) =>
    `${quote(p.split)} leads to ${subject(p)} both through the join ${quote(p.inner)} and around it. Give each path one way: lead it through ${quote(p.inner)}, or branch off before ${quote(p.split)}.`,
  'region.countUnreachable': (p: About & Split & { count: number }) =>
    `${subject(p)} needs ${p.count} ${plural(p.count, 'branch', 'branches')}, but ${quote(p.split)} can never send it that many; an inner join’s branches count as one. Lower the count, or add branches.`,
  'region.shareOfTimer': (p: About & Path) =>
    `${subject(p)} needs a share of its branches, but their number is not known, because ${path(p.path)} sends one while its step stays open. ${FIX_NUMBER}`,
  'region.shareOfSplit': (p: About & Split) =>
    `${subject(p)} needs a share of its branches, but their number is not known, because ${quote(p.split)} splits again. ${FIX_NUMBER}`,

  'stall.timeLimit': (p: About & { step: string }) =>
    `${subject(p)} waits for every path, but the time limit of ${quote(p.step)} leads away from it; ${STALLS} ${stopOthers(p)}`,
  'stall.pathLeaves': (p: About & Path) =>
    `${subject(p)} waits for every path, but ${path(p.path)} leads away from it; ${STALLS} ${stopOthers(p)}`,
  'stall.noPathApplies': (p: About & { step: string }) =>
    `${subject(p)} waits for every path, but ${quote(p.step)} may find that none of its paths applies; ${STALLS} ${stopOthers(p)}`,
  'stall.optionalPath': (p: About & Path) =>
    `${subject(p)} waits for every path, but ${path(p.path)} is not always taken; ${STALLS} To wait only for the paths that are taken, set ${continueTo('matching')}.`,
  'stall.pathGoesBack': (p: About & Join & Path) =>
    `${subject(p)} waits for every path, but ${path(p.path)} goes back. ${goBackFrom(p)}`,

  'parallel.goesBack': (p: About & Join & Split) =>
    `${subject(p)} goes back while the other paths of ${quote(p.split)} run on, so two rounds would be open at once. ${goBackFrom(p)}`,
  'parallel.shown': (p: About & { answer: string; other: string }) =>
    `${subject(p)} saves ${quote(p.answer)}, but ${quote(p.other)} shows it in parallel, so what is shown depends on timing. Show it only after the paths have met.`,
  'parallel.overwritten': (p: About & { answer: string; other: string }) =>
    `${subject(p)} saves ${quote(p.answer)}, but ${quote(p.other)} saves the same answer in parallel and it is read later, so whichever finishes last wins. Give each step an answer of its own, or use “Collect from every path” where they meet.`,
  'parallel.voteNotAsked': (p: About & { step: string }) =>
    `${subject(p)} can never get a yes by way of ${quote(p.step)}, where its question is not asked. Ask it there, or test that step’s own answer under “What counts as a yes”.`,
};

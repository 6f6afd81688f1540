import { quoted } from '../../workflow/graph/graph.js';
import type { Rule } from './verdict.js';

/** Fires at `count` different branches. The count is never lowered: too few is an incident. */
export const threshold: Rule = ({ join, branches, awaited }) => {
  const count = join.settings.count ?? 1;
  if (branches.size >= count) return { does: 'fire', result: 'reached' };
  if (awaited > 0) return { does: 'wait' };
  const message = `${quoted(join.node)} needs ${count} of its branches, but ${branches.size} arrived and no more are on their way.`;
  return { does: 'stop', code: 'THRESHOLD_NOT_MET', message };
};

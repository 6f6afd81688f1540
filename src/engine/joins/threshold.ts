import { fact } from '../../messages/fact.js';
import type { JoinBehaviour } from './kind.js';

/** Fires at `count` different branches. The count is never lowered: too few is an incident. */
export const threshold: JoinBehaviour = {
  needed: ({ join }) => join.settings.count ?? 1,
  decide({ join, branches, awaited }) {
    const needed = join.settings.count ?? 1;
    if (branches.size >= needed) return { does: 'fire', result: 'reached' };
    if (awaited > 0) return { does: 'wait' };
    const message = fact('join.tooFew', { join: join.node.name, needed, arrived: branches.size });
    return { does: 'stop', code: 'THRESHOLD_NOT_MET', message };
  },
};

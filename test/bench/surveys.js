import { makeBackup } from './stage.js';
import { survey } from './workflows.js';

/**
 * A backup of `count` instances with `width` open tasks each. Every fifth is a handover, and the others are yearly surveys.
 * Sites are north or south in turn, but the newest twentieth are on the coast. Each has a number of its own. Of the newest
 * three tenths, all are in an annex but the handovers with an even number.
 */
export function surveys(count, width) {
  const workflows = [survey('Yearly survey', width), survey('Handover', width)];
  const starts = Array.from({ length: count }, (_, at) => {
    const region = at >= count * 0.95 ? 'Coast' : ['North', 'South'][at % 2];
    const annex = at >= count * 0.7 && at % 10 !== 0 ? ' annex' : '';
    return [workflows[at % 5 === 0 ? 1 : 0], { site: `${region} ${at}${annex}`, owner: `Crew ${at % 20}` }];
  });
  return makeBackup(starts, width);
}

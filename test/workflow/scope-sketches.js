// Small workflows with for-each steps, subflows and catch edges, and their problems.
import { validateWorkflow } from '../../src/workflow/validate.js';
import { call, drawn, sketch } from '../support/sketch.js';
import { listed } from './checks/sample.js';

/** A sketch has no instructions or fields, which is beside the point here. */
const BARE = /MISSING_(?:TASK|START|ACTION)_/;
export const problemsOf = (workflow) => listed(validateWorkflow(workflow)).filter((problem) => !BARE.test(problem));

export const named = (id, text = 'start>a>end', members) => sketch(text, members, { id, name: id });
export const caller = (id, called) => named(id, 'start>v>end', { v: call(called) });
export const each = (more) => ({ forEach: { in: 'context.people', ...more } });
export const caught = (edge, members) => sketch('start>v>end v>held>end', { 'v>held': edge, ...members });
export const inner = (members) => drawn('start1>a>end1', members);

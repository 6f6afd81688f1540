// What can be wrong with a workflow's definition. `wordProblem` words these; `word` does not load them.
import { designer } from './designer.js';
import { declarations } from './problems/declarations.js';
import { flow } from './problems/flow.js';
import { joinSettings } from './problems/join-settings.js';
import { scopes } from './problems/scopes.js';
import { shape } from './problems/shape.js';
import { steps } from './problems/steps.js';
import { structure } from './problems/structure.js';
import { timing } from './problems/timing.js';
import { translations } from './problems/translations.js';
import { uses } from './problems/uses.js';

export const problems = {
  ...declarations,
  ...designer,
  ...flow,
  ...joinSettings,
  ...scopes,
  ...shape,
  ...steps,
  ...structure,
  ...timing,
  ...translations,
  ...uses,
};

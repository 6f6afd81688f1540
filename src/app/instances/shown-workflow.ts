import type { Workflow } from '../../workflow/format.js';
import { translateWorkflow } from '../../workflow/texts/translate.js';
import { wantedLanguages } from '../bridge/in-language.js';

/** The workflow in the reader's language, if it has that. */
export const shownWorkflow = (workflow: Workflow): Workflow => translateWorkflow(workflow, wantedLanguages());

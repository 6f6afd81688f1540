import type { Workflow } from '../../workflow/format.js';
import { hashJson, sameJson } from '../../workflow/json.js';
import { hasText } from '../../workflow/optional.js';
import type { AppContext } from '../context.js';

/** Stores a workflow that has errors for the designer, beside any other draft of it. Gives the draft's id. */
export async function keepAsDraft(app: AppContext, given: Workflow): Promise<string> {
  const mark = hashJson(given).slice(0, 8);
  const workflow = { ...given, id: hasText(given.id) ? given.id : `workflow-${mark}`, name: given.name ?? '' };
  for (let id = workflow.id; ; id += `-${mark}`) {
    const here = await app.engine.getDesign(id);
    if (!here) await app.engine.saveDesign({ id, workflow });
    if (!here || sameJson(here.workflow, workflow)) return id;
  }
}

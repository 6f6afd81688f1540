import type { WorkflowsApi } from '../../protocol/workflows.js';
import { splitEditions } from '../../snapshot/editions.js';
import { isDefinition } from '../../workflow/compile.js';
import type { Workflow } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { hasText } from '../../workflow/optional.js';
import { inLanguage } from '../../workflow/texts/languages.js';
import { countOf, runningCount, workflowCounters } from '../store/counters.js';
import type { Database } from '../store/database.js';
import { keepEdition, packEdition } from '../store/editions.js';
import { STATUSES } from '../store/instance-shelves.js';
import { compile, currentDefinition, publish, removeWorkflow } from '../store/workflows.js';
import { listCallers, withCurrentCalls } from './callers.js';

export function workflowsApi(database: Database): WorkflowsApi {
  /** What has no workflow's shape is left as it is, for the checks to report. */
  const withCalledWorkflows = async (workflow: Workflow) =>
    isDefinition(workflow) ? database.read((tx) => withCurrentCalls(tx, workflow)) : workflow;

  return {
    listWorkflows: (languages) =>
      database.read(async (tx) => {
        const [rows, counters] = await Promise.all([tx.tables.workflows.rows(), workflowCounters(tx)]);
        return rows
          .map((row) => {
            const counts = counters.get(row.id);
            const versions = row.versions.map((each) => ({
              ...each,
              running: countOf(counts, runningCount(each.hash)),
            }));
            return {
              ...inLanguage(row, languages),
              versions,
              instances: countOf(counts, ...STATUSES),
              running: countOf(counts, 'waiting'),
            };
          })
          .sort((a, b) => a.name.localeCompare(b.name));
      }),

    getWorkflow: (id) => database.read((tx) => currentDefinition(tx, id)),

    getDefinition: (hash) => database.read(({ tables }) => tables.definitions.get(hash)),

    async publishWorkflow(input, designId) {
      const { definition, editions } = splitEditions(input);
      const checked = compile(await withCalledWorkflows(definition));
      return database.write(async (tx) => {
        for (const edition of editions) await keepEdition(tx, packEdition(edition));
        if (designId !== undefined) tx.send(tx.tables.designs.delete(designId));
        tx.touch('workflows');
        return publish(tx, checked);
      });
    },

    withCalledWorkflows,

    listCallers: (id) => database.read((tx) => listCallers(tx, id)),

    async updateCallers(id, callerIds) {
      const { updateCallers } = await import('./update-callers.js');
      return database.write((tx) => updateCallers(tx, id, callerIds));
    },

    deleteWorkflow: (id) => database.remove((tx) => removeWorkflow(tx, id)),

    async listDesigns() {
      const designs = await database.read(({ tables }) => tables.designs.rows());
      return designs
        .map(({ id, workflow: { name }, savedAt }) => ({ id, name: hasText(name) ? name : 'Untitled', savedAt }))
        .sort((a, b) => b.savedAt - a.savedAt);
    },

    getDesign: (id) => database.read(({ tables }) => tables.designs.get(id)),

    saveDesign: (design) =>
      database.write(async (tx) => {
        tx.send(tx.tables.designs.put({ ...design, savedAt: tx.device.now }));
        tx.touch('workflows');
      }),

    async replaceDesign(id, known, next) {
      let fits = false;
      await database[next ? 'write' : 'remove'](async (tx) => {
        const stored = (await tx.tables.designs.get(id))?.workflow;
        // Finding `next` there means that this call was applied before, and is being repeated.
        fits = !stored || [known, next?.workflow].some((workflow) => workflow && sameJson(stored, workflow));
        if (!fits) return;
        tx.send(next ? tx.tables.designs.put({ ...next, savedAt: tx.device.now }) : tx.tables.designs.delete(id));
        tx.touch('workflows');
      });
      return fits;
    },

    deleteDesign: (id) =>
      database.remove(async (tx) => {
        tx.send(tx.tables.designs.delete(id));
        tx.touch('workflows');
      }),
  };
}

// Makes large backups with the product's own step and file code, which is much quicker than storing each instance first.
import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { applyHistory } from '../../src/engine/history.js';
import { step } from '../../src/engine/step.js';
import { seal } from '../../src/snapshot/envelope.js';
import { appendCommand, NEW_CUSTODY } from '../../src/snapshot/log.js';
import { packInstance, workflowsOf } from '../../src/snapshot/pack.js';
import { BACKUP, FORMAT_VERSION } from '../../src/snapshot/schema/files.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { writeParts } from '../../worker/exchange/files/parts.js';
import { BATCH } from '../../worker/exchange/stored.js';

function started(graph, context, at) {
  const id = randomUUID();
  const command = { type: 'start', id, instanceId: id, context, at, device: 'lost', by: { name: 'Planner' } };
  const taken = step(graph, undefined, command);
  if (taken.refusal) throw new Error(taken.refusal.message);
  const { custody, entry } = appendCommand(NEW_CUSTODY, command);
  const history = [];
  applyHistory(history, taken.history);
  return { graph, drafts: [], record: { custody, state: taken.state, history, log: [entry], pending: [] } };
}

/** `starts` are pairs of a workflow and its inputs, oldest first, a second apart. */
export async function writeBackup(path, starts) {
  const now = Date.now();
  const workflows = new Set(starts.map(([workflow]) => workflow));
  const graphs = new Map([...workflows].map((workflow) => [workflow, compileWorkflow(workflow).graph]));
  const parcels = starts
    .map(([workflow, inputs], at) => started(graphs.get(workflow), inputs, now - (starts.length - at) * 1000))
    .toSorted((a, b) => a.record.state.id.localeCompare(b.record.state.id));

  const parts = [seal({ format: BACKUP, version: FORMAT_VERSION, exportedOn: new Date(now).toISOString() })];
  const add = (content) => parts.push(seal(content, parts.at(-1).checksum));
  for (let at = 0; at < parcels.length; at += BATCH) {
    const some = parcels.slice(at, at + BATCH);
    const instances = some.map((parcel) => ({ ...packInstance(parcel, now), home: true, unsent: [], notices: [] }));
    add({ workflows: workflowsOf(some), instances });
  }
  add({ last: true });
  await writeFile(path, (await writeParts(parts)).stream());
}

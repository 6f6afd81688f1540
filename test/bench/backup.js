// Makes large files with the product's own step and file code, which is much quicker than storing each instance first.
import { createHash, randomBytes, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { createPair } from '../../src/crypto/keys.js';
import { applyHistory } from '../../src/engine/history.js';
import { step } from '../../src/engine/step.js';
import { seal } from '../../src/snapshot/envelope.js';
import { appendCommand, NEW_CUSTODY } from '../../src/snapshot/log.js';
import { packBackedUp, packInstance } from '../../src/snapshot/pack.js';
import { firstPart, workflowParts } from '../../src/snapshot/parts.js';
import { BACKUP, SNAPSHOT } from '../../src/snapshot/schema/files.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { writeParts } from '../../src/runtime/exchange/files/parts.js';
import { signParcels } from '../../src/runtime/signing/records.js';
import { inBatches } from '../../src/runtime/exchange/stored.js';

function started(graph, context, at, beside) {
  const id = randomUUID();
  const command = { type: 'start', id, instanceId: id, context, at, device: 'lost', by: { name: 'Planner' } };
  const taken = step(graph, undefined, command);
  if (taken.refusal) throw new Error(taken.refusal.message);
  const { custody, entry } = appendCommand(NEW_CUSTODY, command, beside);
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

  const signer = { pair: await createPair('signing') };
  const parts = [firstPart(BACKUP, now), ...workflowParts([...graphs.values()], new Set())];
  for (const [batch] of inBatches(await signParcels(signer, parcels)))
    parts.push({ instances: batch.map((parcel) => packBackedUp(parcel, now)) });
  await writeFile(path, (await writeParts(parts, signer)).stream());
}

/** A snapshot as format version 1 had it, of one instance whose input `files` is `count` attachments of `size` bytes. */
export async function writeFirstVersionSnapshot(path, workflow, count, size) {
  const now = Date.now();
  const attachments = Array.from({ length: count }, () => {
    const bytes = randomBytes(size);
    return { hash: createHash('sha256').update(bytes).digest('hex'), data: bytes.toString('base64') };
  });
  const files = attachments.map(({ hash }) => ({ hash, name: 'scan.pdf', type: 'application/pdf', size }));
  const { graph } = compileWorkflow(workflow);
  const instances = [packInstance(started(graph, { files }, now, {}), now)];
  const snapshot = { ...firstPart(SNAPSHOT, now), version: 1, workflows: [graph.workflow], instances, attachments };
  await writeFile(path, JSON.stringify(seal(snapshot)));
}

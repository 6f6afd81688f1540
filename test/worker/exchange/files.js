import { expect } from 'chai';
import { inEnglish } from '../../../src/runtime/exchange/english.js';
import { listsIn, partsIn, textOfParts } from '../../snapshot/snapshot-text.js';
import { auditDatabase } from '../../support/audit.js';

export const fileOf = (content, name = 'sent.txt') =>
  new File([content instanceof Blob || typeof content === 'string' ? content : JSON.stringify(content)], name);

async function handedOver({ engine }, { blob, marks }) {
  if (marks) await engine.exportFinished(marks);
  return fileOf(blob);
}

export async function exported(device, ids, options) {
  return handedOver(device, await device.engine.exportInstances([ids].flat(), options));
}

export async function backupOf(device, options) {
  return handedOver(device, await device.engine.exportBackup(options));
}

/** The workflows, instances and attachments in a snapshot or a backup, as they are written. */
export async function contentsOf(file) {
  return listsIn(partsIn(await file.text()));
}

/** The file after `change` has altered its contents or its parts in place, with checksums that fit. Nobody signs it as a whole. */
export async function resealed(file, change) {
  const parts = partsIn(await file.text());
  change(listsIn(parts), parts);
  return fileOf(textOfParts(parts.map(({ key: _key, sig: _sig, ...unsigned }) => unsigned)));
}

export function withoutBytes(file) {
  return resealed(file, (_, parts) => parts.forEach((part) => delete part.attachments));
}

/** Previews, takes the named offers, imports, and checks that the preview told the truth. Gives the items, in English. */
export async function receive(device, files, { take = [], lacksBytes = false, ...options } = {}) {
  const engine = inEnglish(device.engine);
  const list = [files].flat();
  const { items } = await engine.previewImport(list, options);
  const chosen = { ...options, choices: Object.fromEntries(items.map(({ key }) => [key, take])) };
  const preview = await engine.previewImport(list, chosen);
  const report = await engine.importFiles(list, chosen);
  expect(report.files.filter(({ error }) => error)).to.eql([]);
  expect(report).to.eql(preview);
  // The audit wants the bytes of every attachment.
  if (!lacksBytes) await auditDatabase(device.name);
  return report.items;
}

/** Imports a file that must be refused, checks that nothing was written, and gives the error. */
export async function refusalOf({ engine }, file, options) {
  const contents = async () => [
    await engine.listWorkflows(),
    await engine.listInstances({}),
    (await engine.describeStorage()).attachments,
  ];
  const before = await contents();
  const { files, items } = await inEnglish(engine).importFiles([file], options);
  expect(items).to.eql([]);
  expect(await contents()).to.eql(before);
  return files[0].error;
}

export async function openSteps({ engine }, id) {
  return (await engine.getInstance(id)).tasks.map(({ nodeId }) => nodeId).sort();
}

export async function attach({ engine }, form, text) {
  const blob = new Blob([text]);
  return { hash: await engine.putAttachment(form, blob), name: 'photo.png', type: 'image/png', size: blob.size };
}

export async function attachedText({ engine }, { hash }) {
  return new TextDecoder().decode(await engine.getAttachment(hash));
}

export async function formOf(device, instanceId, nodeId) {
  return { instanceId, visit: (await device.task(instanceId, nodeId)).visit };
}

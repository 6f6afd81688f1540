import { openAsBlob } from 'node:fs';
import { open } from 'node:fs/promises';
import { wordProblem as word } from '../messages/word-problem.js';
import { auditFile, type InstanceAudit } from '../runtime/signing/audit.js';
import { FileError } from '../snapshot/file-error.js';
import { reasonOf } from './file-errors.js';
import { print } from './print.js';

const NOT_PROVED = `
This does not prove:
  - whose a key is. A name is what a device says, and anyone can make a whole record with new keys.
    Compare each key with the one under Settings on that person's device.
  - when anything happened. Each time is by its own device's clock.
  - that this is the latest record, or that home took in every answer that was sent to it.
  - that home decided rightly, or anything about an answer that is marked UNSIGNED.`;

const STANDINGS = { applied: 'counted', pending: 'not yet decided', 'set-aside': 'set aside' };

/** Prints who answered what in each file, and its verdict. One bad file does not stop the others. Returns the exit code. */
export async function verifyFiles(paths: readonly string[], passphrase: string | undefined): Promise<number> {
  const verdicts: boolean[] = [];
  for (const path of paths) {
    try {
      verdicts.push(await verifyFile(path, passphrase));
    } catch (error) {
      print(`${path}: REJECTED. ${whyRejected(error)}`);
      verdicts.push(false);
    }
  }
  if (verdicts.includes(true)) console.log(NOT_PROVED);
  return verdicts.includes(false) ? 1 : 0;
}

function whyRejected(error: unknown): string {
  if (!(error instanceof FileError)) return `The file cannot be read: ${reasonOf(error)}.`;
  const isLocked = error.code === 'NEEDS_PASSPHRASE';
  return isLocked ? 'The file is encrypted. Put its passphrase in ANABRANCH_PASSPHRASE.' : word(error.fact);
}

/** `openAsBlob` does not say why it fails, and opens a folder, so the file is first tried by hand. */
async function blobAt(path: string): Promise<Blob> {
  const handle = await open(path);
  await handle.read(Buffer.alloc(1), 0, 1, 0).finally(() => handle.close());
  return openAsBlob(path);
}

async function verifyFile(path: string, passphrase: string | undefined): Promise<boolean> {
  const { writer, instances } = await auditFile(await blobAt(path), passphrase);
  let withoutHome = 0;
  let unsigned = 0;
  for await (const instance of instances) {
    for (const line of describe(instance)) print(line);
    if (instance.homeKey === undefined) withoutHome++;
    unsigned += instance.work.filter(({ key }) => key === undefined).length;
  }
  if (writer === undefined || withoutHome > 0) {
    const lack = writer === undefined ? 'The file is not signed' : 'An instance in it is not signed by its home';
    print(`${path}: NOT VERIFIED. ${lack}, so a change would not show. Export it again from its home device.`);
    return false;
  }
  const but = unsigned > 0 ? ` Entries marked UNSIGNED: ${unsigned}.` : '';
  print(`${path}: verified. Nothing was altered since key ${writer} wrote the file.${but}`);
  return true;
}

const signedBy = (key: string | undefined) => (key === undefined ? 'UNSIGNED' : `key ${key}`);

function* describe({ id, title, status, homeKey, homes, work, attachments, doubts }: InstanceAudit): Generator<string> {
  yield `${title} (${id}), ${status === 'waiting' ? 'running' : status}`;
  for (const [at, { name = 'no name', key }] of homes.entries()) {
    yield `  ${at === 0 ? 'Started' : 'Taken over'} by ${name}: ${signedBy(key)}`;
  }
  yield `  Log, state and history: ${signedBy(homeKey)}`;
  for (const {
    title: what,
    by = 'no name',
    onBehalfOf,
    at,
    standing,
    key,
    byLink,
    sharedDevice,
    values = {},
  } of work) {
    const who = `${by}${onBehalfOf === undefined ? '' : ` on behalf of ${onBehalfOf}`}${byLink ? ', by link' : ''}${sharedDevice ? ', on a shared device' : ''}`;
    yield `  ${new Date(at).toISOString()} ${word(what)}: ${who}, ${signedBy(key)}, ${STANDINGS[standing]}`;
    for (const [field, value] of Object.entries(values)) yield `      ${field}: ${JSON.stringify(value)}`;
  }
  for (const { name, hash, inFile } of attachments) {
    yield `  Attachment ${name}: SHA-256 ${hash}, ${inFile ? 'its bytes match' : 'its bytes are not in this file'}`;
  }
  for (const doubt of doubts) yield `  Note: ${word(doubt)}`;
}

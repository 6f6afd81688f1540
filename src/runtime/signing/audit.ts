// What a snapshot or a backup proves by itself, with no device and no store. `anabranch verify` prints it.
import { keyLabel } from '../../crypto/key-id.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Work } from '../../protocol/work.js';
import { FileError } from '../../snapshot/file-error.js';
import { homeSince } from '../../snapshot/log.js';
import { findNameDoubts, nameUses, withUses } from '../../snapshot/names.js';
import { graphsOf, type Parcel } from '../../snapshot/pack.js';
import { linkKeyOf } from '../../snapshot/proof.js';
import { findRetoldAnswer } from '../../snapshot/retold.js';
import type { Carried } from '../exchange/files/attachments.js';
import { bytesOf, itemsOf } from '../exchange/files/blobs.js';
import { type Opened, openJson } from '../exchange/import/open-file.js';
import { attachmentsOf } from '../exchange/stored.js';
import { listWork } from '../exchange/work.js';
import { nameInstance } from '../store/listings.js';
import { describeDoubt } from './known-names.js';

export interface FileAudit {
  /** The label of the key that signed the file as a whole. */
  readonly writer: string | undefined;
  readonly instances: AsyncIterable<InstanceAudit>;
}

export interface InstanceAudit {
  readonly id: string;
  readonly title: string;
  readonly status: string;
  /** The label of the key that signed the log, the state and the history. */
  readonly homeKey: string | undefined;
  /** Each device that has been home, in turn. */
  readonly homes: readonly { readonly name: string | undefined; readonly key: string | undefined }[];
  readonly work: readonly (Work & { readonly key: string | undefined; readonly byLink: boolean })[];
  readonly attachments: readonly { readonly name: string; readonly hash: string; readonly inFile: boolean }[];
  readonly doubts: readonly Message[];
}

/** Throws a `FileError`, at once or while the instances are read, if anything in the file was altered. */
export async function auditFile(file: Blob, passphrase?: string): Promise<FileAudit> {
  const unwatched = () => undefined;
  const opened = await openJson(file, { graphs: new Map(), options: { passphrase }, onProgress: unwatched }, unwatched);
  if (opened.kind !== 'snapshot' && opened.kind !== 'backup') throw new FileError('FOREIGN', fact('audit.noRecord'));
  if (opened.writer !== undefined) await checkLayout(file);
  return { writer: labelOf(opened.writer), instances: auditInstances(opened) };
}

const labelOf = (key: string | undefined) => key && keyLabel(key);

/**
 * Signatures cover values, and an import lets a file's spacing change on its way. An audit does not: the text must be
 * just what `writeList` makes of those values.
 */
async function checkLayout(file: Blob): Promise<void> {
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  const textOf = async (from: number, to: number) => decoder.decode(await bytesOf(file.slice(from, to)));
  let end = 0;
  let isAsWritten = true;
  for await (const { bytes, start } of itemsOf(file)) {
    const text = decoder.decode(bytes);
    isAsWritten &&= (await textOf(end, start)) === (end === 0 ? '[\n' : ',\n');
    isAsWritten &&= JSON.stringify(JSON.parse(text)) === text;
    end = start + bytes.length;
  }
  if (!isAsWritten || (await textOf(end, file.size)) !== '\n]\n')
    throw new FileError('CHECKSUM', fact('audit.reformatted'));
}

async function* auditInstances(
  opened: Extract<Opened, { kind: 'snapshot' | 'backup' }>,
): AsyncGenerator<InstanceAudit> {
  if (opened.kind === 'snapshot') {
    for (const parcel of opened.parcels) yield auditInstance(parcel, opened.carried);
    return;
  }
  for (const page of opened.pages) {
    const { instances, faults } = await page.read();
    if (faults[0] !== undefined) throw new FileError('DAMAGED', faults[0]);
    for (const { parcel } of instances.values()) yield auditInstance(parcel, opened.carried);
  }
}

function auditInstance(parcel: Parcel, carried: Carried): InstanceAudit {
  const { graph, record } = parcel;
  const { state, history, log, pending, custody } = record;
  const retold = findRetoldAnswer(graphsOf([parcel]), record);
  if (retold) throw new FileError('SIGNATURE', fact('audit.retold', { step: retold.title ?? retold.nodeName }));
  const held = new Map([...pending, ...log].map((each) => [each.command.id, each]));
  const uses = nameUses(record, '');
  return {
    id: state.id,
    title: nameInstance(graph, state, history[0]).title,
    status: state.status,
    homeKey: labelOf(custody.headProof?.key),
    homes: log
      .filter((entry) => homeSince([entry]))
      .map(({ command, proof }) => ({ name: command.by?.name, key: labelOf(proof?.key) })),
    work: listWork(record, { state, history, unconfirmed: new Set(), doubts: new Map() }).map((work) => {
      const { command, proof } = held.get(work.id) ?? {};
      return { ...work, key: labelOf(proof?.key), byLink: command !== undefined && linkKeyOf(command) !== undefined };
    }),
    attachments: attachmentsOf([parcel]).map(({ name, hash }) => ({ name, hash, inFile: carried.has(hash) })),
    doubts: findNameDoubts(uses, withUses([], uses)).map(describeDoubt),
  };
}

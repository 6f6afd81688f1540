// A backup may be too large to hold, so its instances and attachments stay in the file until they are needed.
import type { Message } from '../../../messages/message.js';
import { type BackedUp, instanceIdsIn, sound, unpackInstances, unpackWorkflows } from '../../../snapshot/backup.js';
import { unpackEdition } from '../../../snapshot/editions.js';
import { FileError } from '../../../snapshot/file-error.js';
import type { Graphs } from '../../../snapshot/pack.js';
import { checkShape } from '../../../snapshot/schema/basics.js';
import { type BackupPart, backupPartSchema } from '../../../snapshot/schema/files.js';
import { canonicalJson } from '../../../workflow/json.js';
import { type BackedUpLinkTask, unpackLinkTask } from '../../links/backed-up.js';
import { checkRecord } from '../../signing/records.js';
import { packEdition } from '../../store/editions.js';
import { AttachmentChecker, type Carried } from '../files/attachments.js';
import type { OnFraction } from '../files/blobs.js';
import { openParts, type PartInFile } from '../files/parts.js';
import type { IncomingEdition } from './editions.js';

type Workflows = ReturnType<typeof unpackWorkflows>;

export interface OpenedBackup
  extends Required<
    Pick<
      BackupPart,
      'startDrafts' | 'spentStartDrafts' | 'tombstones' | 'signers' | 'occurrences' | 'scheduleGaps' | 'damaged'
    >
  > {
  readonly kind: 'backup';
  readonly exportedOn: string;
  /** The key that signed the file as a whole. */
  writer?: string | undefined;
  /** For each workflow, its published versions, oldest first. */
  readonly workflows: Workflows['versions'][];
  readonly designs: Workflows['designs'];
  readonly editions: IncomingEdition[];
  readonly linkTasks: BackedUpLinkTask[];
  readonly pages: InstancePage[];
  readonly carried: Carried;
  /** Why workflows and designs in it are left out. */
  readonly faults: Message[];
}

/** A part that holds instances. */
export interface InstancePage {
  readonly ids: readonly string[];
  /** `faults` says why some instances are left out. */
  read(): Promise<{ readonly instances: ReadonlyMap<string, BackedUp>; readonly faults: readonly Message[] }>;
}

export async function openBackup(file: Blob, graphs: Graphs, onFraction: OnFraction): Promise<OpenedBackup> {
  const { head, parts } = await openParts(file, onFraction);
  const checker = new AttachmentChecker();
  const backup: OpenedBackup = {
    kind: 'backup',
    exportedOn: head.exportedOn,
    workflows: [],
    designs: [],
    editions: [],
    linkTasks: [],
    pages: [],
    startDrafts: [],
    spentStartDrafts: [],
    tombstones: [],
    signers: [],
    occurrences: [],
    scheduleGaps: [],
    damaged: [],
    carried: checker.carried,
    faults: [],
  };
  for await (const { content, readAgain } of parts) {
    const part: unknown = content;
    checkShape(backupPartSchema, part);
    const { versions, designs } = unpackWorkflows(part, graphs, backup.faults);
    if (versions.length > 0) backup.workflows.push(versions);
    if (part.instances) backup.pages.push(pageOf(instanceIdsIn(part), readAgain, graphs));
    for (const [at, { head }] of packSound(part, backup.faults)) {
      const readText = async () => canonicalJson(unpackEdition((await readAgain()).editions?.[at]));
      backup.editions.push({ head, readText });
    }
    for (const task of sound(part.linkTasks ?? [], unpackLinkTask, backup.faults)) backup.linkTasks.push(task);
    for (const design of designs) backup.designs.push(design);
    for (const draft of part.startDrafts ?? []) backup.startDrafts.push(draft);
    for (const draft of part.spentStartDrafts ?? []) backup.spentStartDrafts.push(draft);
    for (const tombstone of part.tombstones ?? []) backup.tombstones.push(tombstone);
    for (const signer of part.signers ?? []) backup.signers.push(signer);
    for (const row of part.occurrences ?? []) backup.occurrences.push(row);
    for (const gap of part.scheduleGaps ?? []) backup.scheduleGaps.push(gap);
    backup.writer = part.key;
    for (const title of part.damaged ?? []) backup.damaged.push(title);
    checker.addPart(part.attachments ?? [], readAgain);
  }
  return backup;
}

/** The part's sound editions, each with its position. */
function packSound({ editions = [] }: BackupPart, faults: Message[]) {
  return sound([...editions.entries()], ([at, edition]) => [at, packEdition(unpackEdition(edition))] as const, faults);
}

function pageOf(ids: readonly string[], readAgain: PartInFile['readAgain'], graphs: Graphs): InstancePage {
  return {
    ids,
    async read() {
      const faults: Message[] = [];
      const instances = unpackInstances(await readAgain(), graphs, faults);
      const check = ([id, { parcel }]: [string, BackedUp]) =>
        checkRecord(parcel.record).catch((error: unknown) => {
          if (!(error instanceof FileError)) throw error;
          faults.push(error.fact);
          instances.delete(id);
        });
      await Promise.all([...instances].map(check));
      return { instances, faults };
    },
  };
}

// What restoring the backups of an import does, summed up in one item: they may hold too many instances to list.
import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import type { ImportChoice, ImportItem, ImportOutcome } from '../../../protocol/import.js';
import type { Work } from '../../../protocol/work.js';
import type { Attachment } from '../../../workflow/fields/attachment.js';
import { type BytesNeeded } from './bytes.js';
import type { ImportedInstance } from './instances.js';
import { offer } from './offers.js';
import type { OpenedBackup } from './open-backup.js';

/** `listed` are the instances that have items of their own, since a snapshot holds them too. */
const FATES = ['new', 'updated', 'taken-over', 'conflict', 'deleted', 'nothing-new', 'listed'] as const;

export class BackupSummary {
  readonly key: string;
  workflows = 0;
  /** Lists and schedules. */
  editions = 0;
  /** Designs, and drafts of tasks and of start forms. */
  drafts = 0;
  linkTasks = 0;
  tombstones = 0;
  /** Why things in the backups are left out. */
  readonly faults: Message[];
  readonly #backups: readonly OpenedBackup[];
  readonly #outcomes = new Map<ImportOutcome | 'listed', number>();
  readonly #offered = new Set<ImportChoice>();
  readonly #work: Work[] = [];
  readonly #doubts: Message[] = [];
  readonly #brought = new Set<string>();
  readonly #missing = new Map<string, Attachment>();
  #orphans = 0;
  #instancesChange = false;

  /** The backups are oldest first. */
  constructor(backups: readonly OpenedBackup[]) {
    this.#backups = backups;
    this.key = `backup:${backups.at(-1)?.exportedOn ?? ''}`;
    this.faults = backups.flatMap(({ faults }) => faults);
  }

  addInstance(imported: ImportedInstance): void {
    const { gathered, item, orphan } = imported;
    if (gathered.fromBackups.length === 0) return;
    const { outcome, changes, offers, work } = item;
    const fate = gathered.fromSnapshots.length > 0 ? 'listed' : outcome === 'refused' ? 'conflict' : outcome;
    this.#outcomes.set(fate, (this.#outcomes.get(fate) ?? 0) + 1);
    this.#instancesChange ||= changes && outcome !== 'nothing-new';
    if (orphan) this.#orphans++;
    if (fate === 'listed') return;
    this.addExtras(imported);
    if (outcome !== 'new') this.#doubts.push(...(item.doubts ?? []));
    for (const { choice } of offers) this.#offered.add(choice);
    // The person must see the commands that they are asked to accept.
    if (offers.some(({ choice }) => choice === 'accept-old-home')) {
      this.#work.push(...work.filter(({ kind }) => kind !== 'answer'));
    }
  }

  addExtras({ drafts, brought, missing }: BytesNeeded & { readonly drafts: number }): void {
    this.drafts += drafts;
    for (const hash of brought) this.#brought.add(hash);
    for (const attachment of missing) this.#missing.set(attachment.hash, attachment);
  }

  describe(chosen: readonly ImportChoice[]): ImportItem {
    const changes =
      this.#instancesChange ||
      this.workflows + this.editions + this.drafts + this.linkTasks + this.tombstones + this.#brought.size > 0;
    const days = [...new Set(this.#backups.map(({ exportedOn }) => exportedOn.slice(0, 10)))];
    const backups = new Set(this.#backups.map(({ exportedOn }) => exportedOn)).size;
    return {
      key: this.key,
      kind: 'backup',
      title: fact('restore.title', { backups, days }),
      outcome: changes ? 'updated' : 'nothing-new',
      changes,
      sentences: [
        changes ? fact('restore.merges') : fact('restore.nothingNew'),
        ...this.#whatComes(chosen),
        ...this.#whatIsLacking(),
      ],
      offers: [
        ...(this.#orphans > 0 ? [{ ...offer('take-over', chosen), label: fact('offer.takeOverAll') }] : []),
        ...(['stay-home', 'revive', 'accept-old-home', 'accept-doubted'] as const)
          .filter((choice) => this.#offered.has(choice))
          .map((choice) => offer(choice, chosen)),
      ],
      ...(this.#doubts.length > 0 && { doubts: this.#doubts }),
      work: this.#work,
    };
  }

  *#whatComes(chosen: readonly ImportChoice[]): Generator<Message> {
    for (const fate of FATES) {
      const count = this.#outcomes.get(fate);
      if (count) yield fact('restore.instances', { count, fate });
    }
    if (this.workflows > 0) yield fact('restore.workflows', { count: this.workflows });
    if (this.editions > 0) yield fact('edition.restored', { count: this.editions });
    if (this.linkTasks > 0) yield fact('restore.linkTasks', { count: this.linkTasks });
    if (this.drafts > 0) yield fact('restore.drafts', { count: this.drafts });
    if (this.#brought.size > 0) yield fact('restore.attachments', { count: this.#brought.size });
    if (this.#orphans > 0) {
      yield fact(chosen.includes('take-over') ? 'restore.takesOver' : 'restore.homeless', { count: this.#orphans });
    }
  }

  *#whatIsLacking(): Generator<Message> {
    const missing = [...this.#missing.values()].map(({ name }) => name);
    if (missing.length > 0) yield fact('restore.missingAttachments', { names: missing });
    const damaged = this.#backups.at(-1)?.damaged ?? [];
    if (damaged.length > 0) yield fact('restore.lacksDamaged', { names: damaged });
    const [first] = this.faults;
    if (first) yield fact('restore.unsound', { count: this.faults.length, first });
  }
}

// What restoring the backups of an import does, summed up in one item: they may hold too many instances to list.
import type { ImportChoice, ImportItem, ImportOutcome } from '../../../protocol/import.js';
import type { Work } from '../../../protocol/work.js';
import type { Attachment } from '../../../workflow/fields/attachment.js';
import { counted, listed } from '../wording.js';
import { aboutMissing, type BytesNeeded } from './bytes.js';
import type { ImportedInstance } from './instances.js';
import { offer } from './offers.js';
import type { OpenedBackup } from './open-backup.js';

/** `listed` are the instances that have items of their own, since a snapshot holds them too. */
const FATES: Record<ImportOutcome | 'listed', string> = {
  new: 'will be added',
  updated: 'will be brought up to date',
  'taken-over': 'will no longer be at home here, since another device took over',
  conflict: 'went another way on this device; no answer is lost',
  deleted: 'that you deleted will stay deleted',
  'nothing-new': 'already here will stay unchanged',
  listed: 'will be merged with the other files, as listed here',
};

export class Tally {
  readonly key: string;
  workflows = 0;
  /** Designs, and drafts of tasks and of start forms. */
  drafts = 0;
  tombstones = 0;
  /** Why things in the backups are left out. */
  readonly faults: string[];
  readonly #backups: readonly OpenedBackup[];
  readonly #outcomes = new Map<string, number>();
  readonly #offered = new Set<ImportChoice>();
  readonly #work: Work[] = [];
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
    const fate = gathered.fromSnapshots.length > 0 ? 'listed' : outcome;
    this.#outcomes.set(fate, (this.#outcomes.get(fate) ?? 0) + 1);
    this.#instancesChange ||= changes && outcome !== 'nothing-new';
    if (orphan) this.#orphans++;
    if (fate === 'listed') return;
    this.addExtras(imported);
    for (const { choice } of offers) this.#offered.add(choice);
    // Consent must see what it is given to.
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
    const changes = this.#instancesChange || this.workflows + this.drafts + this.tombstones + this.#brought.size > 0;
    const days = [...new Set(this.#backups.map(({ exportedOn }) => exportedOn.slice(0, 10)))];
    const several = new Set(this.#backups.map(({ exportedOn }) => exportedOn)).size > 1;
    return {
      key: this.key,
      kind: 'backup',
      title: `${several ? 'Backups' : 'Backup'} of ${new Intl.ListFormat('en-GB').format(days)}`,
      outcome: changes ? 'updated' : 'nothing-new',
      changes,
      sentences: [
        changes ? 'Restoring merges: nothing on this device is removed.' : 'Nothing new is restored.',
        ...this.#whatComes(chosen),
        ...this.#whatIsLacking(),
      ],
      offers: [
        ...(this.#orphans > 0
          ? [{ ...offer('take-over', chosen), label: 'Take over all that were at home there' }]
          : []),
        ...(['stay-home', 'revive', 'accept-old-home'] as const)
          .filter((choice) => this.#offered.has(choice))
          .map((choice) => offer(choice, chosen)),
      ],
      work: this.#work,
    };
  }

  *#whatComes(chosen: readonly ImportChoice[]): Generator<string> {
    for (const [outcome, fate] of Object.entries(FATES)) {
      const count = this.#outcomes.get(outcome);
      if (count) yield `${counted(count, 'instance')} ${fate}.`;
    }
    const others = { workflow: this.workflows, draft: this.drafts, attachment: this.#brought.size };
    for (const [noun, count] of Object.entries(others)) {
      if (count > 0) yield `${counted(count, noun)} will be added or updated.`;
    }
    if (this.#orphans === 0) return;
    const fate = chosen.includes('take-over') ? 'will be at home here' : 'will have no home here unless you take over';
    yield `${counted(this.#orphans, 'instance')} that the backup’s device was home of ${fate}.`;
  }

  *#whatIsLacking(): Generator<string> {
    yield* aboutMissing(
      [...this.#missing.values()],
      'Importing an earlier backup or a snapshot that has them fills them in.',
    );
    const damaged = this.#backups.at(-1)?.damaged ?? [];
    if (damaged.length > 0) yield `The backup lacks instances that were damaged on its device: ${listed(damaged)}.`;
    const [fault] = this.faults;
    if (fault) yield `${counted(this.faults.length, 'item')} cannot be restored, so keep the file. ${fault}`;
  }
}

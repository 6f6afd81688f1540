// What a restore does, summed up: a backup may hold too many instances to list.
import type { ImportChoice, ImportItem, ImportOutcome, Work } from '../../../src/protocol/exchange.js';
import { counted } from '../wording.js';
import { aboutLeftOut } from './drafts.js';
import { offer } from './offers.js';

const COUNTS = ['orphans', 'workflows', 'drafts', 'draftsLeftOut', 'tombstones', 'attachments', 'awaited'] as const;

/**
 * What one part adds. `orphans` are the instances that could be taken over, and `awaited` the
 * attachments that something here refers to.
 */
export interface Restored extends Readonly<Record<(typeof COUNTS)[number], number>> {
  readonly instances: readonly ImportItem[];
  /** Why things in the part were left out. */
  readonly faults: readonly string[];
}

const FATES: Record<ImportOutcome, string> = {
  new: 'will be added',
  updated: 'will be brought up to date',
  'taken-over': 'will no longer be at home here, since another device took over',
  conflict: 'went another way on this device; no answer is lost',
  deleted: 'that you deleted here will stay deleted',
  'nothing-new': 'already here will stay unchanged',
};

export class Tally {
  readonly #counts = {
    orphans: 0,
    workflows: 0,
    drafts: 0,
    draftsLeftOut: 0,
    tombstones: 0,
    attachments: 0,
    awaited: 0,
  };
  readonly #outcomes = new Map<string, number>();
  readonly #offered = new Set<ImportChoice>();
  readonly #work: Work[] = [];
  readonly #faults: string[] = [];
  #changes = false;

  add(restored: Restored): void {
    for (const name of COUNTS) this.#counts[name] += restored[name];
    this.#faults.push(...restored.faults);
    for (const { outcome, changes, offers, work } of restored.instances) {
      this.#outcomes.set(outcome, (this.#outcomes.get(outcome) ?? 0) + 1);
      this.#changes ||= changes && outcome !== 'nothing-new';
      for (const { choice } of offers) this.#offered.add(choice);
      // Consent must see what it is given to.
      if (offers.some(({ choice }) => choice === 'accept-old-home'))
        this.#work.push(...work.filter(({ kind }) => kind !== 'answer'));
    }
  }

  describe(chosen: readonly ImportChoice[]): Pick<ImportItem, 'outcome' | 'changes' | 'sentences' | 'offers' | 'work'> {
    const { orphans, workflows, drafts, draftsLeftOut, tombstones, attachments, awaited } = this.#counts;
    const changes = this.#changes || workflows + drafts + tombstones + awaited > 0;
    const sentences = [changes ? 'Restoring merges: nothing on this device is removed.' : 'Nothing new is restored.'];
    for (const [outcome, fate] of Object.entries(FATES)) {
      const count = this.#outcomes.get(outcome);
      if (count) sentences.push(`${counted(count, 'instance')} ${fate}.`);
    }
    const others = Object.entries({ workflow: workflows, draft: drafts, attachment: changes ? attachments : 0 });
    for (const [noun, count] of others)
      if (count > 0) sentences.push(`${counted(count, noun)} will be added or updated.`);
    sentences.push(...aboutLeftOut(draftsLeftOut));
    if (orphans > 0) {
      const fate = chosen.includes('take-over')
        ? 'will be at home here'
        : 'will have no home here unless you take over';
      sentences.push(`${counted(orphans, 'instance')} that the backup’s device was home of ${fate}.`);
    }
    const [fault] = this.#faults;
    if (fault) sentences.push(`${counted(this.#faults.length, 'item')} cannot be restored, so keep the file. ${fault}`);
    const offers = [
      ...(orphans > 0 ? [{ ...offer('take-over', chosen), label: 'Take over all that were at home there' }] : []),
      ...(['stay-home', 'revive', 'accept-old-home'] as const)
        .filter((choice) => this.#offered.has(choice))
        .map((choice) => offer(choice, chosen)),
    ];
    return { outcome: changes ? 'updated' : 'nothing-new', changes, sentences, offers, work: this.#work };
  }
}

import type { Database } from '../database.js';
import type { Transaction } from '../transaction.js';
import type { Block } from './block.js';
import { type ListName, readDirectory, type Section } from './rows.js';

/** Blocks in one transaction: few enough that an answer which comes meanwhile is held up for milliseconds only. */
const AT_ONCE = 12;

/** The blocks of one section that a runtime has read, by their numbers. */
export class HeldBlocks {
  readonly #list: ListName;
  readonly #section: Section;
  #blocks = new Map<number, Block>();
  #loading: Promise<void> | undefined;

  constructor(list: ListName, section: Section) {
    this.#list = list;
    this.#section = section;
  }

  /** Reads the blocks that it lacks, in many short transactions. Searches that come meanwhile share the work. */
  load(database: Database): Promise<void> {
    const loadAll = async () => {
      const numbers = await database.read((tx) => this.#numbers(tx));
      const lacking = numbers.filter((number) => !this.#blocks.has(number));
      const readOn = async () => {
        while (lacking.length > 0) {
          const some = lacking.splice(0, AT_ONCE);
          const blocks = await database.read((tx) => this.#read(tx, some));
          for (const [number, block] of blocks) this.#blocks.set(number, block);
        }
      };
      // Two at a time, so that the database reads some blocks while this thread takes in others.
      await Promise.all([readOn(), readOn()]);
    };
    return (this.#loading ??= loadAll().finally(() => (this.#loading = undefined)));
  }

  /** The blocks as this transaction finds them. It reads those that were written since `load`, and lets go of the replaced. */
  async current(tx: Transaction): Promise<Block[]> {
    const blocks = await this.#read(tx, await this.#numbers(tx));
    this.#blocks = blocks;
    return [...blocks.values()];
  }

  async #numbers({ tables }: Transaction): Promise<number[]> {
    const { stretches } = await readDirectory(tables.search, this.#list);
    return stretches.flatMap(({ blocks }) => blocks[this.#section] ?? []);
  }

  /** Leaves out a block that has been replaced meanwhile. */
  async #read({ tables }: Transaction, numbers: readonly number[]): Promise<Map<number, Block>> {
    const reading = numbers.map(async (number) => {
      const block = this.#blocks.get(number) ?? (await tables.search.get([this.#list, 'block', number]));
      return block ? [[number, block] as const] : [];
    });
    return new Map((await Promise.all(reading)).flat());
  }
}

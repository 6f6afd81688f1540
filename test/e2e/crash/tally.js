// Counts the faults of a run, and words its progress.

const raise = (counts, name) => counts.set(name, (counts.get(name) ?? 0) + 1);

const inWords = (counts) =>
  [...counts]
    .map(([name, count]) => `${name} ${count}`)
    .sort()
    .join(', ');

export class Tally {
  faults = 0;
  #total;
  #kinds = new Map();
  /** For each kind of work, how many faults came at each moment. */
  #moments = new Map();
  #began = performance.now();
  #lastRound = { at: this.#began, faults: 0 };

  constructor(total) {
    this.#total = total;
  }

  count({ kind, work }, moment) {
    this.faults++;
    raise(this.#kinds, kind);
    if (!this.#moments.has(work)) this.#moments.set(work, new Map());
    raise(this.#moments.get(work), moment);
  }

  /** Gives a line of progress. */
  endRound() {
    const now = performance.now();
    const pace = Math.round((now - this.#lastRound.at) / (this.faults - this.#lastRound.faults));
    const minutesLeft = Math.round((((now - this.#began) / this.faults) * (this.#total - this.faults)) / 60_000);
    const memory = Math.round(process.memoryUsage.rss() / 2 ** 20);
    this.#lastRound = { at: now, faults: this.faults };
    return `${this.faults} of ${this.#total} faults, ${pace} ms each in this round, ${minutesLeft} min to go, ${memory} MiB in Node`;
  }

  summarise({ acknowledged, refused, files, repeated, failedLoads }) {
    const seconds = Math.round((performance.now() - this.#began) / 1000);
    return [
      `${this.faults} faults in ${seconds} s: ${inWords(this.#kinds)}.`,
      ...[...this.#moments].map(([work, moments]) => `  ${work}: ${inWords(moments)}`).sort(),
      `${acknowledged} answers acknowledged and ${refused} refused, ${files} files exchanged.`,
      `${repeated} calls repeated from a new tab, and ${failedLoads} because the worker's code could not be fetched.`,
    ].join('\n');
  }
}

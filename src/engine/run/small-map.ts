// A step indexes its state in some twenty collections, and most of them hold no entry or a few. A `Map` costs more
// to make, to hash a freshly parsed id for and to empty again than a short chain costs to search.

/** Past this many entries a `Map` takes over, so a wide fork stays linear. */
const LONGEST_CHAIN = 8;

interface Link<V> {
  readonly key: string;
  value: V;
  next: Link<V> | undefined;
}

/** Like a `Map` with text keys, and in the same order, but `values` gives a list that later changes leave alone. */
export class SmallMap<V> {
  private first: Link<V> | undefined = undefined;
  private links = 0;
  private large: Map<string, V> | undefined = undefined;

  get size(): number {
    return this.large ? this.large.size : this.links;
  }

  get(key: string): V | undefined {
    for (let link = this.first; link; link = link.next) if (link.key === key) return link.value;
    return this.large?.get(key);
  }

  /** No value may be undefined. */
  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  set(key: string, value: V): void {
    if (this.links === LONGEST_CHAIN) this.outgrowChain();
    if (this.large) return void this.large.set(key, value);
    let last: Link<V> | undefined;
    for (let link = this.first; link; last = link, link = link.next) {
      if (link.key !== key) continue;
      link.value = value;
      return;
    }
    const added = { key, value, next: undefined };
    if (last) last.next = added;
    else this.first = added;
    this.links++;
  }

  add(this: SmallSet, member: string): void {
    this.set(member, member);
  }

  /** The key's value, which is made and set if there is none yet. */
  obtain(key: string, make: () => V): V {
    let value = this.get(key);
    if (value === undefined) this.set(key, (value = make()));
    return value;
  }

  delete(key: string): boolean {
    let previous: Link<V> | undefined;
    for (let link = this.first; link; previous = link, link = link.next) {
      if (link.key !== key) continue;
      if (previous) previous.next = link.next;
      else this.first = link.next;
      this.links--;
      return true;
    }
    return this.large?.delete(key) ?? false;
  }

  clear(): void {
    this.first = undefined;
    this.links = 0;
    this.large = undefined;
  }

  values(): V[] {
    if (this.large) return [...this.large.values()];
    const values: V[] = [];
    for (let link = this.first; link; link = link.next) values.push(link.value);
    return values;
  }

  private outgrowChain(): void {
    const large = new Map<string, V>();
    for (let link = this.first; link; link = link.next) large.set(link.key, link.value);
    this.clear();
    this.large = large;
  }
}

/** Each member is its own key. A subclass would be slower to make, and give the methods two shapes to tell apart. */
export const SmallSet = SmallMap<string>;
export type SmallSet = SmallMap<string>;

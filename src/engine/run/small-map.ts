// A step indexes its state in some twenty collections, and most of them hold no entry or a few. A `Map` costs more
// to make, to hash a freshly parsed id for and to empty again than a short chain costs to search.

/** Past this many entries a `Map` takes over, so a wide fork stays linear. */
const LONGEST_CHAIN = 8;

interface Link<K, V> {
  readonly key: K;
  value: V;
  next: Link<K, V> | undefined;
}

/** Like a `Map`, in the order of insertion too, but `values` gives a list that later changes leave alone. */
export class SmallMap<K, V> {
  private first: Link<K, V> | undefined = undefined;
  private links = 0;
  private large: Map<K, V> | undefined = undefined;

  get size(): number {
    return this.large ? this.large.size : this.links;
  }

  get(key: K): V | undefined {
    for (let link = this.first; link; link = link.next) if (link.key === key) return link.value;
    return this.large?.get(key);
  }

  /** No value may be undefined. */
  has(key: K): boolean {
    return this.get(key) !== undefined;
  }

  set(key: K, value: V): void {
    if (this.links === LONGEST_CHAIN) this.outgrowChain();
    if (this.large) return void this.large.set(key, value);
    let last: Link<K, V> | undefined;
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

  /** The key's value, which is made and set if there is none yet. */
  obtain(key: K, make: () => V): V {
    let value = this.get(key);
    if (value === undefined) this.set(key, (value = make()));
    return value;
  }

  delete(key: K): boolean {
    let previous: Link<K, V> | undefined;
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
    const large = new Map<K, V>();
    for (let link = this.first; link; link = link.next) large.set(link.key, link.value);
    this.clear();
    this.large = large;
  }
}

export class SmallSet<T> extends SmallMap<T, T> {
  add(member: T): void {
    this.set(member, member);
  }
}

interface Link<T> {
  readonly item: T;
  next: Link<T> | undefined;
}

/** A queue whose front is cheap to take, which `Array.prototype.shift` is not when it is long. */
export class Fifo<T> {
  private first: Link<T> | undefined = undefined;
  private last: Link<T> | undefined = undefined;
  private length = 0;

  get size(): number {
    return this.length;
  }

  toArray(): T[] {
    const items: T[] = [];
    for (let link = this.first; link; link = link.next) items.push(link.item);
    return items;
  }

  push(item: T): void {
    const link = { item, next: undefined };
    if (this.last) this.last.next = link;
    else this.first = link;
    this.last = link;
    this.length++;
  }

  shift(): T | undefined {
    const link = this.first;
    if (!link) return undefined;
    this.first = link.next;
    if (!this.first) this.last = undefined;
    this.length--;
    return link.item;
  }
}

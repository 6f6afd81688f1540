/** A queue whose front is cheap to take, which `Array.prototype.shift` is not when it is long. */
export class Fifo<T> {
  private front: T[] = [];
  private back: T[] = [];

  get size(): number {
    return this.front.length + this.back.length;
  }

  toArray(): T[] {
    return this.front.toReversed().concat(this.back);
  }

  push(item: T): void {
    this.back.push(item);
  }

  shift(): T | undefined {
    if (this.front.length === 0 && this.back.length > 0) {
      this.front = this.back.toReversed();
      this.back = [];
    }
    return this.front.pop();
  }
}

/** Random choices that a seed decides. */
export class Dice {
  constructor(seed) {
    this.state = seed;
  }

  below(limit) {
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) % Math.max(1, limit);
  }

  oneIn = (odds) => this.below(odds) === 0;
  pick = (list) => list[this.below(list.length)];
  values = () => ({ go: this.oneIn(2), again: this.oneIn(2), vote: this.pick(['yes', 'yes', 'no', null]) });
}

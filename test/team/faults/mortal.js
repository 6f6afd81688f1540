// A device in this process that can be killed in mid-write, and started again on what it had stored.
import { memoryStore } from '../../../dist/lib/runtime/index.js';
import { openDevice } from '../../support/team.js';

export class Mortal {
  /** Its present life. */
  runtime;
  #team;
  #settings;
  #doom;
  #die;

  constructor(team, name, { store = memoryStore(), ...settings } = {}) {
    Object.assign(this, { name, store });
    this.#team = team;
    this.#settings = settings;
    this.#start();
  }

  /** Resolves once it has died in a later write, before or after the commit. Nothing that it does afterwards has any effect. */
  killInWrite({ skip, isCommitted }) {
    return new Promise((onDeath) => (this.#doom = { skip, isCommitted, onDeath }));
  }

  async restart() {
    this.#die();
    await this.runtime.close();
    this.#start();
  }

  #start() {
    let isDead = false;
    const dead = () => new Error('The device is dead.');
    const transact = async (mode, work) => {
      const isLast = mode === 'write' && this.#doom !== undefined && this.#doom.skip-- === 0;
      const doom = isLast ? this.#doom : undefined;
      const value = await this.store.transact(mode, async (tx) => {
        const result = isDead
          ? undefined
          : await work(tx).catch((error) => (doom ? (doom.isCommitted = false) : Promise.reject(error)));
        if (doom && !doom.isCommitted) this.#die();
        if (isDead) throw dead();
        return result;
      });
      if (doom) this.#die();
      if (isDead) throw dead();
      return value;
    };
    const store = { ...this.store, transact: (mode, work) => (isDead ? Promise.reject(dead()) : transact(mode, work)) };
    const runtime = (this.runtime = openDevice(this.#team, { ...this.#settings, store }));
    this.#die = () => {
      isDead = true;
      runtime.goOffline();
      this.#doom?.onDeath();
      this.#doom = undefined;
    };
  }
}

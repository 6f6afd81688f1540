// Brings one fault at a time on the browser, and ends each round with all work finished and deleted.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { expect } from 'chai';
import { until } from '../../support/until.js';
import { TABS } from './browser.js';
import { checkDevice } from './checks.js';
import { Ledger } from './ledger.js';
import { hashOf, Person } from './person.js';
import { WORK, workBeside } from './work.js';
import { WORKFLOW } from './workflow.js';
import { Workplace } from './workplace.js';

export class CrashRun {
  #browser;
  #peer;
  #commands = new Map();
  #browserLedger = new Ledger(this.#commands);
  #peerLedger = new Ledger(this.#commands);
  #place;

  /** `below(n)` draws the numbers that choose tasks and answers. */
  static async begin(browser, peer, below) {
    const run = new CrashRun();
    run.#browser = browser;
    run.#peer = peer;
    const person = run.#atTab(0);
    // The examples would only lengthen every audit and backup.
    for (const { id } of await person.ask('listWorkflows')) await person.ask('deleteWorkflow', id);
    const { hash } = await person.ask('publishWorkflow', WORKFLOW);
    await run.#atPeer().ask('publishWorkflow', WORKFLOW);
    run.#place = new Workplace(hash, below);
    return run;
  }

  get totals() {
    return { ...this.#place.totals, repeated: this.#browser.repeats, failedLoads: this.#browser.failedLoads };
  }

  /** Gives the moment at which the fault came: `replied`, if the call was over before the one that was planned. */
  async suffer(fault) {
    const { method, run } = WORK[fault.work];
    let struck;
    let fail;
    // A failed audit leaves the work waiting, so it must end the wait from outside.
    const failed = new Promise((_, reject) => (fail = reject));
    const call = (name, args) => {
      const send = () => this.#browser.call(fault.at, name, args);
      if (name !== method || struck) return send();
      const ready = this.#prepare(fault);
      const reply = ready.then(send);
      struck = ready.then((reached) => this.#strike(fault, reached, reply, args));
      struck.catch((error) => fail(error));
      return reply;
    };
    const scene = { ...this.#scene(fault.at), victim: new Person(call, this.#browserLedger) };
    // The work makes no such call if its instance has no task left to answer. A new one has.
    for (let needsNew = false; !struck; needsNew = true) await Promise.race([run({ ...scene, needsNew }), failed]);
    return struck;
  }

  /** Nothing may be stuck or lost: every instance completes, and both devices then hold and show the same. */
  async finishRound() {
    const people = [this.#atTab(0), this.#atPeer()];
    const sides = [people, people.toReversed()].flatMap(([home, copy]) => {
      const isShared = (id) => this.#place.homes.get(id) === home.ledger && copy.ledger.accounts.has(id);
      const ids = [...this.#place.homes.keys()].filter(isShared);
      return ids.length > 0 ? { ids, home, copy } : [];
    });
    for (const { ids, home, copy } of sides) await this.#place.send(ids, copy, home);
    await Promise.all(people.map((person) => this.#finishAtHome(person)));
    for (const { ids, home, copy } of sides) {
      await this.#place.send(ids, home, copy);
      const historiesOf = (person) => Promise.all(ids.map((id) => person.ask('listHistory', id)));
      expect(await historiesOf(copy), 'the copies’ histories').to.deep.equal(await historiesOf(home));
    }
    await this.#checkAndClear(people[0], this.#browser);
    await this.#checkAndClear(people[1], this.#peer);
    this.#commands.clear();
    this.#place.homes.clear();
  }

  /** Gives the way to wait for the fault's moment. */
  async #prepare({ moment, at, skip, delay }) {
    return moment === 'any' ? () => setTimeout(delay) : this.#browser.setTrap(at, { moment, skip });
  }

  /** The other tabs work until the moment has come, or else the `reply` to the call with these `args`. */
  async #strike({ kind, moment, at, work }, reached, reply, args) {
    const working = new AbortController();
    const others = Array.from({ length: WORK[work].alone ? 0 : TABS - 1 }, async (_, nth) => {
      const scene = this.#scene((at + 1 + nth) % TABS);
      while (!working.signal.aborted) await workBeside(scene);
    });
    const strike = async () => {
      const came = await Promise.race([reached().then(() => moment), reply.then(() => setImmediate('replied'))]);
      working.abort();
      const [ids] = came === 'packing' ? args : [[]];
      await this.#browser.strike(kind, at, (found) => checkDevice(this.#browserLedger, found, ids));
      return came;
    };
    const [came] = await Promise.all([strike(), ...others]);
    return came;
  }

  #finishAtHome(person) {
    return until(async () => {
      const { items } = await person.ask('listInstances', { status: 'waiting' });
      const waiting = items.filter(({ home }) => home);
      await Promise.all(waiting.map(({ id }) => this.#place.answerIn(person, id, { hasPhoto: false })));
      return waiting.length === 0;
    }, 'every instance to finish');
  }

  async #checkAndClear(person, device) {
    const found = await device.read();
    checkDevice(person.ledger, found);
    const { heads, bytes, log } = found.dump;
    for (const [id, { summary }] of heads) {
      expect([summary.status, found.statuses.get(id).pending], id).to.deep.equal(['completed', []]);
    }
    expect(
      log.filter(([, { command }]) => command.type === 'result'),
      'results',
    ).to.have.length(heads.length);
    const checkContent = async ([hash]) => expect(hashOf(await person.ask('getAttachment', hash))).to.equal(hash);
    await Promise.all(bytes.map(checkContent));

    await Promise.all(heads.map(([id]) => person.delete(id)));
    // With nothing in its ledger, a device must hold no instance and no bytes.
    person.ledger.accounts.clear();
    checkDevice(person.ledger, await device.read());
    // The marks of deleted instances would make each audit and backup longer than the last.
    await device.clearTombstones();
  }

  #scene(at) {
    return { place: this.#place, person: this.#atTab(at), peer: this.#atPeer() };
  }

  #atTab(at) {
    return new Person((method, args) => this.#browser.call(at, method, args), this.#browserLedger);
  }

  #atPeer() {
    const send = (method, args) => this.#browser.betweenAudits(() => this.#peer.call(method, args));
    return new Person(send, this.#peerLedger);
  }
}

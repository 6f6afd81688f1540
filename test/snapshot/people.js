// People who do what their screens ask, and no more. They read `deliveryStatus`, as the screens do.
import { expect } from 'chai';
import { leads } from '../../src/snapshot/lead.js';
import { Device } from './device.js';

const MOST_ROUNDS = 12;

/** A device, with what its owner knows and the app cannot: what became of the files that it wrote. */
export class Person extends Device {
  /** The file that was made when the screen asked for one to tell the copies. It gets to them all, but late. */
  announcement;
  #lastFile;
  /** The device that the screen named when that file was made. */
  #lastFileFor;
  #imported = new Set();

  async export(options) {
    const { unannounced, home } = this.status;
    const file = await super.export(options);
    if (file && unannounced) this.announcement = file;
    if (file) [this.#lastFile, this.#lastFileFor] = [file, home.device];
    return file;
  }

  import(texts, ...choices) {
    for (const text of [texts].flat()) this.#imported.add(text);
    return super.import(texts, ...choices);
  }

  /** People send a file again only if it missed the one that it was for, and that is still who must get it. */
  lastFileMissed(receiver) {
    return this.#lastFileFor === receiver.id && !receiver.#imported.has(this.#lastFile);
  }
}

/** Does what one screen asks. Gives whether a file got anywhere. */
async function act(person, people, met) {
  if (person.status.unannounced) {
    met.add('asked to tell the copies');
    await person.export();
  }
  const { announcement } = person;
  if (announcement) {
    person.announcement = undefined;
    for (const other of people) if (other !== person) await other.import(announcement);
    return true;
  }

  const { home, deliveries } = person.status;
  const has = (delivery) => [...deliveries.values()].includes(delivery);
  const receiver = home.place === 'elsewhere' && people.find(({ id }) => id === home.device);
  if (!receiver || !(has('to-send') || (has('exported') && person.lastFileMissed(receiver)))) return false;
  met.add(has('to-send') ? 'asked to send' : 'asked to send again');
  await receiver.import(await person.export());
  return true;
}

/** Goes on until no screen asks for anything that can be done. Gives the present home. */
export async function followScreens(devices, met) {
  const people = devices.filter(({ record }) => record);
  for (let round = 0; ; round++) {
    expect(round, 'rounds until no screen asks for more').to.be.below(MOST_ROUNDS);
    const leader = people.reduce((best, person) => (leads(person.record, best.record) ? person : best));
    const home = people.find(({ isHome, record }) => isHome && !leads(leader.record, record));
    // The latest home is lost, or its move was never taken up: just when the screen says to take over.
    if (!home) await leader.takeOver();
    let acted = false;
    for (const person of people) if (await act(person, people, met)) acted = true;
    if (home && !acted) return home;
  }
}

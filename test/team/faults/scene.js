// One team at work behind the proxy: three phones, an admin and an office, and a record of all that they were told.
import { createTeam } from '../../support/team.js';
import { action, all, join, sketch } from '../../support/sketch.js';
import { Mortal } from './mortal.js';

const PEOPLE = ['Ben', 'Cara', 'Dev'];

const outputs = [
  { name: 'note', type: 'string' },
  { name: 'photo', type: 'object', widget: 'photo' },
];
const task = (assignee, more) => ({ config: { assignee, outputs, ...more } });

/** Only `approve` can get two answers. Every other task is one person's, whose answer must count. */
const job = sketch(
  'start>split>left>both>order>mend>cool>approve>end split>right>both mend>approve',
  {
    split: all,
    left: task('Ben'),
    right: task('Cara'),
    both: join('wait_all'),
    order: action('order', { outputs: [{ name: 'number', type: 'number' }] }),
    mend: task('Dev', { timeout: 'PT5M' }),
    'mend>approve': { isTimeout: true },
    cool: { type: 'wait', config: { duration: 'PT10S' } },
    approve: task(undefined),
  },
  { id: 'job' },
);

export class Scene {
  /** The commands for which a phone was given a receipt. */
  acknowledged = [];
  /** Each run of the action. */
  orders = [];
  /** How many faults found nothing to strike. */
  misses = 0;
  #commands = 0;

  static async open(t, couch, proxy, random) {
    const team = await createTeam(t, { ...couch, url: proxy.url }, { workflows: [job] });
    const scene = Object.assign(new Scene(), { team, couch, proxy, random });
    scene.offices = [scene.openOffice()];
    scene.phones = PEOPLE.map((name) => new Mortal(team, name, { person: { name } }));
    const invitations = [await team.admin.inviteToTeam({ people: [], office: true })];
    for (const name of PEOPLE) invitations.push(await team.invite(name));
    await Promise.all(
      scene.mortals.map(async ({ runtime }, at) => {
        await runtime.joinTeam(invitations[at].code);
        await runtime.inState('in-step');
      }),
    );
    // Phones learn the office's action types from its list.
    for (const device of scene.devices) await device.syncTeam();
    return scene;
  }

  get mortals() {
    return [...this.offices, ...this.phones];
  }

  get devices() {
    return [...this.mortals.map(({ runtime }) => runtime), this.team.admin];
  }

  openOffice(store) {
    const order = ({ instanceId, key }) => ({ output: { number: this.orders.push({ instanceId, key }) } });
    return new Mortal(this.team, `office ${this.offices?.length ?? 0}`, { store, actions: { order } });
  }

  /** Moves every clock. A device that is dead, or whose store fails, sleeps on. */
  async passTime(milliseconds, woken = this.devices) {
    this.team.clock.offset += milliseconds;
    await Promise.allSettled(woken.map((device) => device.wake()));
  }

  /** Someone answers a task of theirs or, with none, starts an instance. A refusal or a dead phone gives no receipt. */
  async work({
    mayStart = true,
    withPhoto = this.random.below(5) === 0,
    phones = this.random.shuffle(this.phones),
  } = {}) {
    const id = `command-${this.#commands++}`;
    try {
      for (const { runtime, name } of phones) {
        const { items } = await runtime.listTasks({ view: 'open' });
        const own = items.filter(({ assignee }) => assignee === undefined || assignee === name);
        if (own.length > 0) return await this.#answer(runtime, id, own.at(-1), withPhoto);
      }
      const [{ runtime }] = phones;
      // A crew that only ever began work would finish none.
      if (!mayStart || this.random.below(1 + (await runtime.countInstances()).waiting) > 1) return;
      await runtime.start({ id, workflowId: 'job', by: runtime.person });
      this.acknowledged.push({ id, instanceId: id });
    } catch (error) {
      if (!['NOT_OPEN', 'DEADLINE_PASSED', 'UNAVAILABLE'].includes(error.code) && !/is dead/.test(error.message))
        throw error;
    }
  }

  async #answer(runtime, id, { instanceId, visit, nodeId }, withPhoto) {
    const blob = new Blob([`The photo of ${id}`]);
    const hash = withPhoto ? await runtime.putAttachment({ instanceId, visit }, blob) : undefined;
    const photo = hash && { photo: { hash, name: 'photo.jpg', type: 'image/jpeg', size: blob.size } };
    await runtime.answer({ id, instanceId, visit, output: { note: id, ...photo }, by: runtime.person });
    this.acknowledged.push({ id, instanceId, nodeId, hash });
  }
}

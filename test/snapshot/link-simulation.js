// The simulation, with some tasks sent by link: to people who answer late or twice, and whose replies go astray.
import { createECDH, createHash } from 'node:crypto';
import { expect } from 'chai';
import { setAsideOf } from '../../src/snapshot/receipt.js';
import { BASE, quoted } from '../links/codes.js';
import { Device } from './device.js';
import { Simulation } from './simulation.js';
import { DAY, HOUR } from './time.js';

/** A link's key is in the log, whose hash settles ties between homes. So a seed must decide the keys too. */
function seedKeys(seed) {
  const { subtle } = crypto;
  let made = 0;
  subtle.generateKey = async (algorithm, exportable, uses) => {
    const secret = createHash('sha256').update(`${seed} ${made++}`).digest();
    const curve = createECDH('prime256v1');
    curve.setPrivateKey(secret);
    const point = curve.getPublicKey();
    const [d, x, y] = [secret, point.subarray(1, 33), point.subarray(33)].map((part) => part.toString('base64url'));
    const own = uses.filter((use) => use !== 'verify');
    return {
      publicKey: await subtle.importKey('raw', point, algorithm, true, []),
      privateKey: await subtle.importKey('jwk', { kty: 'EC', crv: 'P-256', d, x, y }, algorithm, exportable, own),
    };
  };
}

export class LinkSimulation extends Simulation {
  links = [];
  replies = [];

  constructor(seed) {
    seedKeys(seed);
    super(seed);
    this.outsider = new Device('outsider', this.world, this.dice.pick([0, 0, HOUR, -3 * DAY]));
  }

  async letTimePass(device) {
    await this.sendLinks(device);
    super.letTimePass();
  }

  async post(device, move) {
    await this.sendLinks(device);
    await super.post(device, move);
  }

  async operate(device) {
    const out = device.record.state.activeBranches.filter(({ task }) => task?.links);
    const token = this.dice.oneIn(2) && this.dice.pick(out);
    if (token) await device.command({ type: 'revoke-link', visit: token.id, key: token.task.links[0].key });
    else await super.operate(device);
  }

  async answer(device) {
    if (this.links.length === 0 || this.dice.oneIn(3)) return super.answer(device);
    const link = this.dice.pick(this.links.slice(-4));
    const request = { id: `reply-${this.replies.length}`, name: 'outsider', output: this.dice.values() };
    await this.outsider.call(async (api) => {
      const taskId = await api.receiveLink(link);
      const refusal = await api.answerLinkTask({ ...request, taskId }).catch((error) => error);
      if (refusal) expect(refusal.code).to.equal('DEADLINE_PASSED');
      else this.replies.push((await api.writeReply(taskId, { base: BASE })).url);
    });
  }

  async receive(device) {
    if (!device.record || this.replies.length === 0 || this.dice.oneIn(3)) return super.receive(device);
    await this.takeReplies(this.devices.find(({ isHome }) => isHome && this.dice.oneIn(2)) ?? device);
  }

  async sendLinks(device) {
    if (!device.isHome) return;
    const instanceId = device.record.state.id;
    await device.call(async (api) => {
      await api.issueLinks(instanceId, { by: device.by });
      for (const { standing, key } of (await api.listLinks(instanceId)).rows) {
        if (standing === 'out')
          this.links.push((await api.writeLink({ instanceId, key }, { base: BASE, from: device.name })).url);
      }
    });
  }

  /** A device takes those that it has the keys for. From then on they are answers that must not be lost. */
  async takeReplies(device) {
    const thread = Array.from({ length: 3 }, () => quoted(this.dice.pick(this.replies.slice(-5)))).join('\n');
    const paste = () => device.call((api) => api.importFiles([new File([thread], 'thread')], { by: device.by }));
    const { files, items } = await paste();
    if (files[0].error) {
      expect(files[0].error.code).to.equal('NOT_HERE');
      return void this.met.add('reply on another device');
    }
    for (const { id, byLink, values, by, standing } of items[0].work) {
      if (!byLink) continue;
      this.answers.set(id, { output: values, by: { name: by } });
      this.met.add(`reply ${standing}`);
    }
    expect((await paste()).items[0].changes, 'pasting twice changes nothing').to.equal(false);
  }

  /** A link that was revoked, or whose task went to someone else, no longer holds its deadline. */
  checkDeadlines(home) {
    const { log } = home.record;
    const ended = new Set(
      log.flatMap(({ command }) => (['revoke-link', 'assign'].includes(command.type) ? command.visit : [])),
    );
    const held = log.filter(({ command }) => !command.link || !ended.has(command.visit));
    super.checkDeadlines({ graph: home.graph, record: { ...home.record, log: held } });
  }

  check() {
    delete crypto.subtle.generateKey;
    const record = super.check();
    const out = new Map();
    for (const { command } of record.log.filter((entry) => !setAsideOf(entry))) {
      if (command.type === 'link') out.set(command.key, command.visit);
      if (command.link)
        expect(out.get(command.link), 'a reply counts only while its link is out').to.equal(command.visit);
      if (command.link || command.type === 'revoke-link') out.delete(command.link ?? command.key);
    }
    return record;
  }
}

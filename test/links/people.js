// People who send and answer links, each on the library's runtime over a store in memory.
import { createRuntime } from '../../dist/lib/runtime/index.js';
import { all, join, sketch } from '../support/sketch.js';
import { BASE } from './codes.js';

export const HOUR = 3_600_000;

const CHOICE = {
  name: 'vote',
  label: 'Your vote',
  required: true,
  options: ['for', 'against', 'abstain'].map((value) => ({ value })),
};

export const ballot = (name, config) => ({
  config: { assignee: `'${name}'`, outputs: [{ ...CHOICE, contextKey: name }, { name: 'comment' }], ...config },
});

/** Ann and Ben each have a ballot, and the minutes follow. */
export function twoBallots(config = {}, more = {}) {
  return sketch('start>split split>ann split>ben ann>count ben>count count>minutes>end', {
    split: all,
    ann: ballot('Ann', config),
    ben: ballot('Ben', config),
    count: join('wait_all'),
    ...more,
  });
}

export const pasted = (text) => new File([text], 'pasted', { type: 'text/x-anabranch-pasted' });

export class Person {
  constructor(t, name, world = { now: Date.parse('2030-01-07T09:00:00Z') }) {
    Object.assign(this, { t, name, world, by: { name } });
    this.runtime = createRuntime({ now: () => world.now, timeZone: 'UTC', setAlarm: () => () => undefined });
    t.after(() => this.runtime.close());
  }

  meet(name) {
    return new Person(this.t, name, this.world);
  }

  async start(workflow, inputs = {}) {
    const { hash } = await this.runtime.publishWorkflow(workflow);
    this.instanceId = (await this.runtime.start({ workflowHash: hash, inputs, by: this.by })).instanceId;
    return this;
  }

  async rows() {
    return (await this.runtime.listLinks(this.instanceId)).rows;
  }

  /** By its addressee or its title. */
  async row(name) {
    return (await this.rows()).find(({ addressee, title }) => addressee === name || title === name);
  }

  async ref(name) {
    return { instanceId: this.instanceId, key: (await this.row(name)).key };
  }

  async linkFor(name) {
    await this.runtime.issueLinks(this.instanceId, { by: this.by });
    return this.runtime.writeLink(await this.ref(name), { base: BASE, from: this.name });
  }

  /** Opens a link, answers it, and gives the reply: an address, or a file. */
  async replyTo({ url }, output) {
    return this.answer(await this.runtime.receiveLink(url), output);
  }

  async answer(taskId, output) {
    await this.runtime.answerLinkTask({ id: crypto.randomUUID(), taskId, name: this.name, output });
    const { url, file } = await this.runtime.writeReply(taskId, { base: BASE });
    return url ?? new File([file], 'reply.txt');
  }

  /** Imports texts as one paste, or files. */
  takeIn(...texts) {
    const files = texts[0] instanceof Blob ? texts : [pasted(texts.join('\n'))];
    return this.runtime.importFiles(files, { by: this.by });
  }

  async export(options) {
    return new File(
      [(await this.runtime.exportInstances([this.instanceId], { by: this.by, ...options })).blob],
      'sent',
    );
  }

  instance() {
    return this.runtime.getInstance(this.instanceId);
  }
}

/** Each answer's author and fate, as an import reports them. */
export const fates = ({ items }) => items[0].work.map(({ by, standing, reason }) => [by, reason?.code ?? standing]);

// The instances of a round, on the browser and the peer, and the steps that all kinds of work are made of.
import { WORKFLOW } from './workflow.js';

const OPEN_TASKS = 5;
/** Answers in several instances have this photo, so its bytes must outlast any one of its uses. */
const SHARED_PHOTO = 'The site plan';

export class Workplace {
  /** The ledger of each instance's home, by the instance's id. */
  homes = new Map();
  totals = { acknowledged: 0, refused: 0, files: 0 };
  /** Instances whose files are on their way, and forms that are being filled. Each is one person's at a time. */
  #taken = new Set();
  #ids = 0;

  /** `below(n)` draws a number. */
  constructor(workflowHash, below) {
    this.workflowHash = workflowHash;
    this.below = below;
  }

  /** Has an instance with open tasks, which is at home on the device of `owner`, to itself during `work(id)`. */
  async withInstance(owner, work, needsNew = false) {
    const { items } = needsNew ? { items: [] } : await owner.ask('listInstances', { status: 'waiting' });
    const isFree = ({ id, openTasks, attention }) =>
      openTasks > 0 && attention.held === 0 && this.homes.get(id) === owner.ledger && !this.#taken.has(id);
    const id = this.#pick(items.filter(isFree))?.id ?? this.#newId();
    return this.#holding(id, async () => {
      if (!this.homes.has(id)) await this.start(owner, { id });
      return work(id);
    });
  }

  async start(person, { id = this.#newId(), hasPhoto = false } = {}) {
    await person.start(id, this.workflowHash, hasPhoto ? `The photo of ${id}` : undefined);
    this.homes.set(id, person.ledger);
  }

  /** Answers one of the oldest tasks, perhaps the same as another tab. With few open, it starts an instance instead. */
  async answerAny(person) {
    const { items } = await person.ask('listTasks', { view: 'open', sort: 'age', limit: OPEN_TASKS });
    if (items.length < OPEN_TASKS) return this.start(person);
    const task = this.#pick(items);
    return task && this.#answer(person, task, {});
  }

  /** Answers a task of the instance, if it has one. `how` is `{ hasPhoto, abandoned }`. */
  async answerIn(person, instanceId, how = {}) {
    const task = this.#pick((await person.ask('getInstance', instanceId)).tasks);
    if (task) await this.#answer(person, task, how);
  }

  /** Exports instances, hands their file over and imports it. If they cannot leave just now, it asks until they can. */
  async send(ids, from, to, options) {
    let file;
    while (!file) file = await from.export(ids, options);
    await from.handOver(file);
    await to.import(file);
    if (options?.move) for (const id of ids) this.homes.set(id, to.ledger);
    this.totals.files++;
  }

  /** Gives `other` a fresh copy, unless it has one with a task to answer. */
  async share(id, home, other) {
    if (!(await other.ask('getInstance', id))?.tasks.length) await this.send([id], home, other);
  }

  async #answer(person, task, { hasPhoto = this.below(4) === 0, abandoned = false }) {
    const { instanceId, visit } = task;
    const id = this.#newId();
    if (task.held && task.home) return person.closeDeadline(task, id);
    const form = { instanceId, visit };
    const fill = async (how) => {
      const isTaken = await person.answer(form, id, { yes: this.below(3) > 0, abandoned, ...how });
      if (!abandoned) this.totals[isTaken ? 'acknowledged' : 'refused']++;
    };
    // Submitting a form frees the photos that no draft of its task has yet, so a second tab only races with a bare answer.
    const key = `${instanceId} ${visit}`;
    if (this.#taken.has(key)) return fill({});
    const hasDraft = abandoned || this.below(3) === 0;
    const photoText = hasDraft || this.below(3) > 0 ? `The photo of ${id}` : SHARED_PHOTO;
    return this.#holding(key, () => fill({ hasDraft, photoText: hasPhoto ? photoText : undefined }));
  }

  async #holding(key, work) {
    this.#taken.add(key);
    const result = await work();
    this.#taken.delete(key);
    return result;
  }

  #pick(items) {
    return items.length > 0 ? items[this.below(items.length)] : undefined;
  }

  #newId() {
    return `${WORKFLOW.id}-${this.#ids++}`;
  }
}

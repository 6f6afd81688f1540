// Someone at one tab, or at the peer, who does what the screens do and notes every call in the device's ledger.
import { createHash } from 'node:crypto';
import { expect } from 'chai';
import { contentsOf, EXPORTER } from './ledger.js';

/** Another tab, a join or a timer got to the task first. */
const TOO_LATE = ['NOT_OPEN', 'FINISHED', 'DEADLINE_PASSED'];
/** An action is under way, or the instance went on each time that its file was written. */
const CANNOT_LEAVE_NOW = /is being sent|kept changing/;

export const hashOf = (text) => createHash('sha256').update(text).digest('hex');

export class Person {
  #call;

  /** `call(method, args)` gives `{ value }` or `{ code, message }`. */
  constructor(call, ledger) {
    this.#call = call;
    this.ledger = ledger;
  }

  /** The call must succeed. */
  async ask(method, ...args) {
    const { value, code, message } = await this.#call(method, args);
    if (code) expect.fail(`${method}: ${code}, ${message}`);
    return value;
  }

  async start(id, workflowHash, photoText) {
    await this.#withPhoto({ workflowId: 'crash' }, photoText, async (photo) => {
      const request = { id, workflowHash, inputs: photo };
      const noteReply = this.ledger.giving(request);
      await this.ask('start', request);
      noteReply(true);
    });
  }

  /** Gives whether the answer was taken. One that is refused or `abandoned` is discarded, with its draft and photo. */
  answer(form, id, { yes, photoText, hasDraft, abandoned }) {
    return this.#withPhoto(form, photoText, async (photo, beforeFreeing) => {
      const output = { yes, note: id, ...photo };
      if (hasDraft) await this.ask('saveDraft', form, { formId: id, values: output });
      if (!abandoned && (await this.#give({ id, ...form, output }))) return true;
      beforeFreeing();
      if (hasDraft || photoText) await this.ask('discardDraft', form, [id]);
      return false;
    });
  }

  async closeDeadline({ instanceId, visit }, id) {
    const { code, message } = await this.#call('operate', [{ type: 'expire', id, instanceId, subject: visit }]);
    if (code) expect([...TOO_LATE, 'HOME_ONLY'], message).to.include(code);
  }

  /** Gives the file, or nothing if an instance cannot leave just now. */
  async export(ids, { move = false } = {}) {
    const noteReply = this.ledger.exporting(ids, move);
    const { value, code, message } = await this.#call('exportInstances', [ids, { move, by: { name: EXPORTER } }]);
    if (code) expect(message).to.match(CANNOT_LEAVE_NOW);
    noteReply(value);
    return value;
  }

  /** The file has been downloaded. */
  async handOver(file) {
    const noteReply = this.ledger.handingOver(file);
    if (file.marks) await this.ask('exportFinished', file.marks);
    noteReply();
  }

  /** Becomes home of what the file moves. */
  import(file) {
    const moved = contentsOf(file).instances.filter(({ move }) => move);
    const choices = Object.fromEntries(moved.map(({ state }) => [`instance:${state.id}`, ['become-home']]));
    return this.#import(file, choices, ({ move }) => move);
  }

  /** Brings back what was deleted, and takes over what was at home here. */
  restore(backup) {
    const [{ exportedOn }] = JSON.parse(backup.fileText);
    return this.#import(backup, { [`backup:${exportedOn}`]: ['revive', 'take-over'] }, ({ home }) => home);
  }

  async delete(id) {
    const noteReply = this.ledger.deleting(id);
    await this.ask('deleteInstance', id);
    noteReply();
  }

  async #give(request) {
    const noteReply = this.ledger.giving(request);
    const { code, message } = await this.#call('answer', [request]);
    if (code) expect(TOO_LATE, message).to.include(code);
    noteReply(!code);
    return !code;
  }

  /** `fill` gets the form's values so far, and a function to call before anything that may free the bytes. */
  async #withPhoto(form, text, fill) {
    if (!text) return fill({}, () => undefined);
    const open = { hash: hashOf(text), isStored: false };
    this.ledger.openPhotos.add(open);
    expect(await this.ask('putAttachment', form, { fileText: text })).to.equal(open.hash);
    open.isStored = true;
    const photo = { hash: open.hash, name: 'photo.png', type: 'image/png', size: text.length };
    const result = await fill({ photo }, () => (open.isStored = false));
    this.ledger.openPhotos.delete(open);
    return result;
  }

  async #import(file, choices, takesOver) {
    const noteReply = this.ledger.importing(file, takesOver);
    const { files } = await this.ask('importFiles', [file], { choices, by: { name: 'Importer' } });
    expect(files[0].error, 'why a file was refused').to.equal(undefined);
    noteReply();
  }
}

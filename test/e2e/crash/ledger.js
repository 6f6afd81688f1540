// What the tabs sent and were told, kept outside the browser and held against what it stored.
import { expect } from 'chai';

/** Another tab, a join or a timer got to the task first. */
const FAIR_REFUSALS = ['NOT_OPEN', 'FINISHED', 'DEADLINE_PASSED'];

export class Ledger {
  totals = { acknowledged: 0, refused: 0, unanswered: 0 };
  #commands = new Map();
  #unanswered = [];

  /** Has a tab send a `start` or an `answer`, and notes what came of it. */
  async send(tab, method, request) {
    const { lost, code, message } = await tab.call(method, request);
    if (code) expect(FAIR_REFUSALS, message).to.include(code);
    const standing = lost ? 'unanswered' : code ? 'refused' : 'acknowledged';
    this.#commands.set(request.id, { ...this.#commands.get(request.id), method, request, standing });
    if (lost) this.#unanswered.push([method, request]);
    if (method === 'answer') this.totals[standing]++;
  }

  /** A command whose tab went before the reply came, as the arguments to send it again with. */
  takeUnanswered() {
    return this.#unanswered.shift();
  }

  check(dump) {
    const logged = dump.log.map(([, { command }]) => command);
    const history = dump.history.flatMap(([, leaf]) => leaf);
    const unsent = logged.filter(({ type, id }) => ['start', 'answer'].includes(type) && !this.#commands.has(id));
    expect(unsent, 'commands that no tab sent').to.deep.equal([]);

    for (const [id, command] of this.#commands) {
      const { method, request, standing } = command;
      const what = `${method} ${id}, ${standing}`;
      const times = logged.filter((found) => found.id === id).length;
      // With no reply it may be there or not, but what was once seen stays.
      const expected = { acknowledged: 1, refused: 0, unanswered: Math.min(times, 1) }[standing];
      expect(times, `${what}: times in the log`).to.equal(command.seen ? 1 : expected);
      command.seen = times === 1;
      if (method !== 'answer') continue;
      expect(
        history.filter(({ commandId }) => commandId === id).map((entry) => [entry.id, entry.output]),
        `${what}: in the history`,
      ).to.deep.equal(command.seen ? [[request.visit, request.output]] : []);
      const drafted = dump.drafts.some(([, { draft }]) => draft.formId === id);
      expect(command.seen && drafted, `${what}: a draft beside the answer`).to.equal(false);
    }

    expect(
      dump.notices.map(([key]) => key),
      'one notice for each finished notify step',
    ).to.have.deep.members(
      dump.history.flatMap(([[instanceId], leaf]) =>
        leaf.filter(({ nodeId, completedOn }) => nodeId === 'tell' && completedOn).map(({ id }) => [instanceId, id]),
      ),
    );
  }

  /** For when the instances have been deleted. */
  clear() {
    this.#commands.clear();
  }
}

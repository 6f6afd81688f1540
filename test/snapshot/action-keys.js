// An action must have the same idempotency key on every home that runs it, or a take-over would repeat its effect.
// A key is its visit's id. Two homes seldom reach one action separately, so the ids of all visits are compared.
import { expect } from 'chai';
import { isVisit } from '../../src/engine/history.js';

/**
 * Names each visit by every step that led to it from the start. No id may be part of a name: two devices that
 * disagreed on that id would then never be compared.
 */
function namesOf(graph, history) {
  const names = new Map();
  for (const { id, nodeId, edgeId, from = [], dueOn, join, item, within, pressId } of history.filter(isVisit)) {
    // A join's token stands for its whole pass, whichever branches arrived.
    const parent = history[from[0]];
    const edge = graph.edges.get(edgeId);
    const timer = edge?.def.timer;
    if (join) {
      names.set(id, `${names.get(join.pass)}, join ${nodeId}`);
    } else if (timer) {
      const repeat = timer.every ? Date.parse(dueOn) - Date.parse(parent.dueOn ?? parent.enteredOn) : 0;
      names.set(id, `${names.get(parent.id)}, timer ${edgeId} ${repeat}`);
    } else if (edge?.isSide) {
      // Such an edge sends a branch for each command that it catches, and the history names only a press.
      names.set(id, `${names.get(parent.id)}, caught ${edgeId} ${pressId ?? id}`);
    } else if (item?.value !== undefined) {
      names.set(id, `${names.get(history[within].id)}, item ${item.index}`);
    } else {
      names.set(id, parent ? `${names.get(parent.id)}, edge ${edgeId ?? nodeId}` : 'start');
    }
  }
  return names;
}

export class ActionKeys {
  /** By what two devices each came to one visit on their own: 'timer', 'join' and 'edge'. */
  compared = new Set();
  #byName = new Map();
  #keys = new Set();

  /** Checks the visits that a device shows against those of every device so far. */
  check({ graph, view: { history } }) {
    const names = namesOf(graph, history);
    for (const { id, enteredOn } of history.filter(isVisit)) {
      const name = names.get(id);
      const first = this.#byName.get(name) ?? { id, enteredOn };
      if (id !== first.id) expect.fail(`Two devices have different keys for the visit after ${name}`);
      this.#byName.set(name, first);
      this.#keys.add(id);
      // A visit that came in a file has the time at which it was first entered.
      if (first.enteredOn !== enteredOn) this.compared.add(name.split(', ').at(-1).split(' ')[0]);
    }
  }

  /** Checks the key that the outbox has given to an action. */
  checkSent(key) {
    expect(this.#keys.has(key), 'the key that is sent is one that was compared').to.equal(true);
  }
}

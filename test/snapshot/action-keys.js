// An action must have the same idempotency key on every home that runs it, or a take-over would repeat its effect.
import { expect } from 'chai';
import { isVisit } from '../../src/engine/history.js';
import { pendingEffects } from '../../src/engine/queries.js';

/**
 * Names a visit by every step that led to it from the start. Keys are made from the ids of visits, so no id may be
 * part of the name: two homes that disagreed on an id would then never be compared.
 */
function nameOf(graph, history, visit) {
  const steps = [];
  for (let at = visit; at; ) {
    const { nodeId, edgeId, from = [], dueOn, join } = at;
    // A join's token stands for its whole pass, whichever branches arrived.
    const parent = join ? history.find((entry) => isVisit(entry) && entry.id === join.pass) : history[from[0]];
    const timer = join ? undefined : graph.edges.get(edgeId)?.def.timer;
    const repeat = timer?.every ? Date.parse(dueOn) - Date.parse(parent.dueOn ?? parent.enteredOn) : 0;
    if (join) steps.push(`join ${nodeId}`);
    else steps.push(timer ? `timer ${edgeId} ${repeat}` : `edge ${edgeId ?? nodeId}`);
    at = parent;
  }
  return steps.toReversed().join(', ');
}

export class ActionKeys {
  /** What lay before the actions whose keys were compared between two homes: 'timer', 'join' and 'edge'. */
  compared = new Set();
  #byName = new Map();
  #names = new Map();

  /** Checks the actions that a home is about to run against those of every home so far. */
  check({ name: home, graph, record: { state, history } }) {
    for (const { visit, key = visit } of pendingEffects(graph, state)) {
      const name = nameOf(
        graph,
        history,
        history.find(({ id }) => id === visit),
      );
      const first = this.#byName.get(name) ?? { key, home };
      expect(key, `one key on every home for the action after ${name}`).to.equal(first.key);
      expect(this.#names.get(key) ?? name, 'no two actions share a key').to.equal(name);
      this.#byName.set(name, first);
      this.#names.set(key, name);
      if (first.home !== home) for (const step of name.split(', ')) this.compared.add(step.split(' ')[0]);
    }
  }

  /** Checks the key that the outbox has given to an action. */
  checkSent(key) {
    expect(this.#names.has(key), 'the key that is sent is the one that was compared').to.equal(true);
  }
}

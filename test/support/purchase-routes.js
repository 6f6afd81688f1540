// Plays every combination of answers through a purchase approval, and holds each run to what its author meant.
// It knows the steps only by their names, and nothing of how the workflow is drawn.
import { expect } from 'chai';

const RULES = {
  all: (answers) => answers.every(Boolean),
  any: (answers) => answers.some(Boolean),
  most: (answers) => answers.filter(Boolean).length > answers.length / 2,
};

const combinations = (length) =>
  Array.from({ length: 2 ** length }, (_, bits) => Array.from({ length }, (_, place) => ((bits >> place) & 1) === 1));

/**
 * `approvers` are always asked, under `rule`; `director` must approve as well above 1,000. A refusal opens `rework`, or
 * ends the instance at `refusedAt`, and an approval opens Pay. With `withdraws`, nobody is asked once a refusal is certain.
 * Gives the number of rounds that it played.
 */
export async function expectRightRoutes(engine, workflow, meaning) {
  const { approvers, director, rule = 'all', rework = 'Request', refusedAt, withdraws = true, rounds = 2 } = meaning;
  const { amounts = [1000, 1000.01] } = meaning;
  const nodeOf = (wanted) => workflow.nodes.find(({ id, name }) => id === wanted || name === wanted);
  const open = (instance) => instance.activeBranches.map(({ nodeId }) => nodeOf(nodeId).name);
  const valuesFor = (fields, { amount, yes }) => {
    const values = { number: amount, boolean: yes, string: yes === false ? 'Too dear' : undefined };
    const given = fields.map(({ name, type = 'string' }) => [name, values[type]]);
    return Object.fromEntries(given.filter(([, value]) => value !== undefined));
  };
  const answer = (instance, name, what) => {
    const { id, config } = nodeOf(name);
    const result = { status: 'completed', output: valuesFor(config.outputs, what) };
    const by = { name: config.assignee ?? name, groups: config.candidateGroups };
    return engine.completeNode(workflow, instance, id, result, { by });
  };
  const request = async (before, amount) => {
    const inputs = workflow.nodes.find(({ type }) => type === 'start').config?.inputs ?? [];
    let instance = before ?? (await engine.startWorkflow(workflow, valuesFor(inputs, { amount })));
    for (const name of new Set([rework, 'Request'])) {
      if (open(instance).includes(name)) instance = await answer(instance, name, { amount });
    }
    return instance;
  };
  const everyone = [...approvers, ...(director ? [director] : [])];
  let played = 0;

  async function play(before, earlier, { amount, answers, order }) {
    const story = `${earlier}${amount}: ${order.map((name) => `${name} ${answers.get(name) ? 'Yes' : 'No'}`).join(', ')}`;
    const needsDirector = director !== undefined && (amount === undefined || amount > 1000);
    const verdict = (says) =>
      (approvers.length === 0 || RULES[rule](approvers.map(says))) && (!needsDirector || says(director));
    const asked = new Set();
    let instance = await request(before, amount);
    for (let next; (next = order.find((name) => open(instance).includes(name))); ) {
      expect(everyone, story).to.include.members(open(instance));
      expect(asked.has(next), `${story}: asked twice`).to.equal(false);
      if (!needsDirector) expect(open(instance), story).not.to.include(director);
      const canStillPass = verdict((name) => !asked.has(name) || answers.get(name));
      if (withdraws) expect(canStillPass, `${story}: ${next} is asked after a refusal`).to.equal(true);
      asked.add(next);
      instance = await answer(instance, next, { yes: answers.get(next) });
    }
    played++;
    expect(instance.incidents, story).to.deep.equal([]);
    if (verdict((name) => answers.get(name))) {
      expect(open(instance), story).to.deep.equal(['Pay']);
      expect(
        verdict((name) => asked.has(name) && answers.get(name)),
        `${story}: paid unasked`,
      ).to.equal(true);
      return undefined;
    }
    expect(open(instance), story).to.deep.equal(refusedAt ? [] : [rework]);
    if (refusedAt)
      expect([instance.status, instance.history.at(-1).nodeName], story).to.deep.equal(['completed', refusedAt]);
    return refusedAt ? undefined : { instance, story };
  }

  const cases = amounts.flatMap((amount) =>
    combinations(everyone.length).flatMap((says) =>
      [everyone, everyone.toReversed()].map((order) => ({
        amount,
        order,
        answers: new Map(everyone.map((name, place) => [name, says[place]])),
      })),
    ),
  );
  async function playAll(before, earlier, round) {
    for (const each of cases) {
      const refused = await play(before, earlier, each);
      if (refused && round < rounds) await playAll(refused.instance, `${refused.story}; then `, round + 1);
    }
  }
  await playAll(undefined, '', 1);
  return played;
}

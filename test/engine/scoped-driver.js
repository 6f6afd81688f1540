import { expect } from 'chai';
import * as v from 'valibot';
import { applyHistory } from '../../src/engine/history.js';
import { step } from '../../src/engine/step.js';
import { findMisfit } from '../../src/snapshot/fit.js';
import { pastSchema } from '../../src/snapshot/schema/instance.js';
import { compileWorkflow } from '../../src/workflow/compile.js';
import { copyJson, deepFreeze } from '../../src/workflow/json.js';
import { DAY } from '../support/time.js';
import { begin, refusalOf } from './driver.js';

/** A step that runs for each of `context.list`, and is titled by its item. */
export const each = (forEach, config, more) => ({
  forEach: { in: 'context.list', ...forEach },
  config: { title: 'each.item', ...config },
  ...more,
});
export const over = (node, forEach) => ({ ...node, forEach: { in: 'context.list', ...forEach } });
export const collect = (contextKey, expression) => ({ collect: [{ contextKey, expression }] });
export const asks = (...names) => ({ config: { outputs: names.map((name) => ({ name })) } });

export function graphOf(workflow) {
  const { graph, problems } = compileWorkflow(workflow);
  expect(graph, JSON.stringify(problems)).not.to.equal(undefined);
  return graph;
}

/** A file would hold all of the instance, and another device would take it. */
function expectPortable(graph, { history, ...state }) {
  delete state.currentNodeId;
  delete state.joinArrivals;
  expect(v.parse(pastSchema, { state, history })).to.deep.equal({ state, history });
  expect(findMisfit(graph, state, history)).to.equal(undefined);
}

/** `begin`, for instances with items, buttons and moves. Every instance on the way must be portable. */
export async function drive(first, context, options, who) {
  const run = await begin(first, context, options, who);
  let workflow = first;
  run.ask = (method, ...args) => run.engine[method](workflow, run.instance, ...args);
  run.call = async (method, ...args) => {
    run.instance = deepFreeze(copyJson(await run.ask(method, ...args)));
    if (method === 'migrate') [workflow] = args;
    expectPortable(graphOf(workflow), run.instance);
  };
  const titleOf = ({ seq }) => run.instance.history[seq].title;
  return Object.assign(run, {
    titles: () => run.instance.activeBranches.map(titleOf).toSorted(),
    titled: (title) => run.instance.activeBranches.find((token) => titleOf(token) === title).id,
    answer: (title, output, by) => run.complete(run.titled(title), output, by && { by }),
    press: (...args) => run.call('press', ...args),
    migrate: (...args) => run.call('migrate', ...args),
    refusal: async (...args) => refusalOf(run.ask(...args)),
  });
}

/** Drives the step as a device does, with command ids. The state goes through JSON unless `restarts` is false. */
export function device(workflow, context = {}, { restarts = true } = {}) {
  const it = {
    graph: graphOf(workflow),
    history: [],
    day: 0,
    take(instruction, options) {
      const command = { id: `command ${it.history.length}`, at: it.day * DAY, ...instruction };
      const result = step(it.graph, it.state, command, options);
      if (result.refusal) return result;
      it.state = restarts ? deepFreeze(copyJson(result.state)) : result.state;
      applyHistory(it.history, result.history);
      return result;
    },
    /** By its task's title, which is its node's id unless the step has one. */
    token: (title) => it.state.activeBranches.find(({ seq }) => it.history[seq].title === title),
    answer: (title, output = {}, more) => it.take({ type: 'answer', visit: it.token(title).id, output, ...more }),
    press(edgeId, more) {
      const { id } = it.graph.edges.get(edgeId).source;
      const visit = it.history.findLast(({ nodeId, item }) => nodeId === id && !item).id;
      return it.take({ type: 'press', visit, edgeId, output: {}, ...more });
    },
    tickOn: (day) => Object.assign(it, { day }).take({ type: 'tick' }),
    open: () => it.state.activeBranches.map(({ nodeId }) => nodeId).toSorted(),
  };
  it.take({ type: 'start', instanceId: 'instance', context });
  return it;
}

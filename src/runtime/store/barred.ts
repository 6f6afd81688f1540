// Whom a task's row keeps out of “mine”: those whom `distinctFrom`, or a `distinct` list, would refuse.
import { authorsOf, foldName, sameName } from '../../engine/audience.js';
import { countBeside, indexPasses, isItemScope, type ScopePass, scopesAround } from '../../engine/scopes/around.js';
import type { Answerer, State, Token } from '../../engine/state.js';
import type { Barred } from '../../protocol/tasks.js';
import type { Graph } from '../../workflow/graph/graph.js';
import { sameJson } from '../../workflow/json.js';
import { oncePer } from '../../workflow/once.js';

/** An answer rewrites the row of each item that it bars its author from. In a longer list, only the task refuses them. */
const LONGEST_LIST = 100;

/** Those who have answered the other items of the `distinct` lists around a task that is not one person's. */
function otherAnswerers({ answerers = [], passes }: State, { task }: Token, scopes: readonly ScopePass[]): Answerer[] {
  if (answerers.length === 0 || task?.assignee !== undefined) return [];
  return scopes
    .filter(isItemScope)
    .filter((item) => countBeside(indexPasses(passes), item) <= LONGEST_LIST)
    .flatMap(({ pass, scope }) => answerers.filter(({ list, index }) => list === pass && index !== scope.index));
}

/** The people who may not answer the task, if there are any. */
export function barredFrom(graph: Graph, state: State, token: Token): Barred | undefined {
  const { distinctFrom = [], parent } = graph.nodes.get(token.nodeId) ?? {};
  const needsScopes = Boolean(state.answerers?.length) || (parent !== undefined && distinctFrom.length > 0);
  const scopes = needsScopes ? scopesAround(indexPasses(state.passes), token) : [];
  const authors = distinctFrom.flatMap((step) => authorsOf(step, state, scopes));
  const answerers = otherAnswerers(state, token, scopes);
  if (authors.length + answerers.length === 0) return undefined;
  return {
    names: [...new Set([...authors, ...answerers.map(({ name }) => name)].map(foldName))].sort(),
    profiles: [
      ...(state.authorIds ?? []).filter((profile) => authors.some((name) => sameName(name, profile.name))),
      ...answerers.flatMap(({ name, id }) => (id === undefined ? [] : { name, id })),
    ],
  };
}

/** Who answered a step inside an item is kept with that item, among the passes. */
const tiesInnerSteps = oncePer((graph: Graph) =>
  [...graph.nodes.values()].some(({ parent, distinctFrom }) => parent && distinctFrom.length > 0),
);

/** The open tasks that bar other people than they did before a step. */
export function barredAnew(graph: Graph, before: State, after: State): Token[] {
  const isSame =
    before.authors === after.authors &&
    before.authorIds === after.authorIds &&
    before.answerers === after.answerers &&
    !tiesInnerSteps(graph);
  if (isSame) return [];
  return after.activeBranches.filter(
    (token) => token.task && !sameJson(barredFrom(graph, before, token), barredFrom(graph, after, token)),
  );
}

/**
 * A workflow from a few words: `sketch('start>a start>b a>j b>j j>end', { j: { join } })`.
 * `start` is the start, a name that begins with `end` is an end, and any other is a human task unless
 * its members say otherwise. Members are keyed by a node's name, or by an edge as it is written.
 */
export function sketch(text, members = {}, more = {}) {
  const pairs = text
    .split(/\s+/)
    .filter(Boolean)
    .flatMap((chain) => {
      const names = chain.split('>');
      return names.slice(1).map((target, i) => [names[i], target]);
    });
  const typeOf = (id) => (id === 'start' ? 'start' : id.startsWith('end') ? 'end' : 'human-task');
  return {
    id: 'sketch',
    name: 'Sketch',
    ...more,
    nodes: [...new Set(pairs.flat())].map((id) => ({ id, name: id, type: typeOf(id), ...members[id] })),
    edges: pairs.map(([source, target], priority) => ({
      id: `${source}-${target}`,
      source,
      target,
      priority,
      ...members[`${source}>${target}`],
    })),
  };
}

export const all = { type: 'gateway', split: 'all' };
export const otherwise = { isDefault: true };
export const when = (condition) => ({ condition });
export const join = (kind, settings) => ({ type: 'gateway', join: { kind, ...settings } });
export const vote = (settings) =>
  join('quorum', { condition: "branch.vote == 'yes'", resultKey: 'result', ...settings });
export const action = (actionType, config, more) => ({ type: 'action', config: { actionType, ...config }, ...more });

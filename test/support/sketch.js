/**
 * A workflow from a few words: `sketch('start>a start>b a>j b>j j>end', { j: { join } })`.
 * A name that begins with `start` or `end` is one, and any other is a human task unless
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
  const typeOf = (id) => (id.startsWith('start') ? 'start' : id.startsWith('end') ? 'end' : 'human-task');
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
export const button = (label, more) => ({ on: { button: label, ...more } });
export const call = (id, config) => ({ type: 'subflow', config: { call: id, ...config } });

/** A subflow step, sketched like a workflow. */
export function drawn(text, members, config) {
  const { nodes, edges } = sketch(text, members);
  return { type: 'subflow', config: { workflow: { nodes, edges }, ...config } };
}

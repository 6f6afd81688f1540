// Workflows for the designer's and the diagram's tests, written as arrows.
import { paletteSteps } from '../../../src/app/designer/kinds/node-types.js';

/** The step that the palette adds under this id. */
export const newStep = (id) => paletteSteps().find(({ node }) => node.id === id).node;

/**
 * `sketch(['start > a > end', 'a > b > end'])`. A node is a task unless its id begins with the name of another
 * kind of step; `members` adds to a node by its id, or to an edge by `source>target`. Steps are as the designer
 * makes them and so bring no warning, where those of `support/sketch.js` are bare.
 */
export function sketch(lines, members = {}) {
  const chains = [lines].flat().map((line) => line.split(' > '));
  const nodes = [...new Set(chains.flat())].map((id) => {
    const kind = /^(start|end|choice|parallel|join|action|wait|event)/.exec(id)?.[0] ?? 'task';
    const own = Object.hasOwn(members, id) ? members[id] : {};
    const step = newStep(kind);
    return { ...step, id, name: id, ...own, ...(own.config && { config: { ...step.config, ...own.config } }) };
  });
  const edges = chains
    .flatMap((chain) =>
      chain.slice(1).map((target, index) => ({ id: `${chain[index]}>${target}`, source: chain[index], target })),
    )
    .map((edge, priority) => ({ ...edge, priority, ...members[edge.id] }));
  return { id: 'sketch', name: 'Sketch', defaults: { onError: 'incident' }, nodes, edges };
}

export const nodeOf = (workflow, id) => workflow.nodes.find((node) => node.id === id);

export const edgeOf = (workflow, source, target) =>
  workflow.edges.find((edge) => edge.source === source && edge.target === target);

export const arrows = (workflow) => workflow.edges.map(({ source, target }) => `${source}>${target}`);

export const yesNo = (name) => ({ config: { outputs: [{ name, label: name, type: 'boolean', required: true }] } });

export const VOTE = sketch(['start > parallel > a > join > end', 'parallel > b > join', 'parallel > c > join'], {
  a: yesNo('agree'),
  b: yesNo('agree'),
  c: yesNo('agree'),
  join: {
    join: { kind: 'quorum', count: 2, condition: 'branch.agree', resultKey: 'result', timeout: { after: 'P2D' } },
  },
});

/** A `wait_all` behind a choice that can lead away. */
export const STALL = sketch(['start > parallel > a > choice > join > end', 'parallel > b > join', 'choice > end2'], {
  a: yesNo('stay'),
  'choice>join': { condition: 'context.stay' },
  'choice>end2': { isDefault: true },
});

export const chain = (length) =>
  sketch(['start', ...Array.from({ length }, (_, index) => `t${index}`), 'end'].join(' > '));

export const fork = (width) =>
  sketch([
    'start > parallel',
    ...Array.from({ length: width }, (_, index) => `parallel > t${index} > join`),
    'join > end',
  ]);

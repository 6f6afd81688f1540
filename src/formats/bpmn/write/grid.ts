// Sets a process's elements in columns and rows. Each flow has a row to itself, so none runs through an element.
import { append } from '../../../workflow/collections.js';
import type { Element } from '../model.js';
import { startsOf, structureOf } from '../read/structure.js';

export interface Cell {
  readonly column: number;
  readonly row: number;
}

export interface Grid {
  readonly cells: ReadonlyMap<Element, Cell>;
  /** The row along which each flow runs. One that goes back has none. */
  readonly rows: ReadonlyMap<Element, number>;
}

interface Link {
  readonly flow: Element;
  readonly target: Element;
}

/** The nodes, each before all that it leads to, and the flows that lead forward in that order. */
function ordered(container: Element) {
  const structure = structureOf(container);
  const linksOf = (node: Element): Link[] =>
    [node, ...structure.boundaries(node)]
      .flatMap((source) => structure.outgoing(source))
      .flatMap((flow) => (flow.targetRef ? { flow, target: flow.targetRef } : []));
  const seen = new Set<Element>();
  const finished = new Set<Element>();
  const forward = new Map<Element, Link[]>();
  const stack: { node: Element; links: Link[] }[] = [];
  const visit = (node: Element) => {
    if (seen.has(node)) return;
    seen.add(node);
    stack.push({ node, links: linksOf(node).reverse() });
  };
  for (const root of [...startsOf(container), ...structure.nodes]) {
    visit(root);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const link = top.links.pop();
      if (!link) {
        finished.add(top.node);
        stack.pop();
      } else if (!seen.has(link.target) || finished.has(link.target)) {
        append(forward, top.node, link);
        visit(link.target);
      }
    }
  }
  return { nodes: [...finished].reverse(), forward: (node: Element) => forward.get(node) ?? [] };
}

export function gridOf(container: Element): Grid {
  const { nodes, forward } = ordered(container);
  const [columns, lengths] = [new Map<Element, number>(), new Map<Element, number>()];
  const columnOf = (node: Element) => columns.get(node) ?? 0;
  const lengthBehind = ({ target }: Link) => lengths.get(target) ?? 0;
  for (const node of nodes) {
    for (const { target } of forward(node)) columns.set(target, Math.max(columnOf(target), columnOf(node) + 1));
  }
  for (const node of nodes.toReversed()) {
    lengths.set(node, 1 + forward(node).reduce((most, link) => Math.max(most, lengthBehind(link)), 0));
  }

  /** For each row, the last column in which it is in use. */
  const usedUntil: number[] = [];
  const freeRow = (first: number, column: number) => {
    let row = first;
    while ((usedUntil[row] ?? -1) >= column) row++;
    return row;
  };
  const cells = new Map<Element, Cell>();
  const rows = new Map<Element, number>();
  const highestArrival = new Map<Element, number>();
  for (const node of nodes.toSorted((a, b) => columnOf(a) - columnOf(b))) {
    const column = columnOf(node);
    const row = highestArrival.get(node) ?? freeRow(0, column);
    cells.set(node, { column, row });
    usedUntil[row] = column;
    // The longest way goes straight on. Each other one drops to a free row.
    const links = forward(node).toSorted((a, b) => lengthBehind(b) - lengthBehind(a));
    const straight = links.find(({ flow }) => flow.sourceRef === node);
    let lowest = row;
    for (const link of links) {
      if (link !== straight) lowest = freeRow(lowest + 1, column);
      const taken = link === straight ? row : lowest;
      rows.set(link.flow, taken);
      usedUntil[taken] = columnOf(link.target);
      highestArrival.set(link.target, Math.min(taken, highestArrival.get(link.target) ?? taken));
    }
  }
  return { cells, rows };
}

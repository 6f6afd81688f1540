// Whether an answer can have been given by the time that it is read.
import { keysRead } from '../../expression/index.js';
import { answersByKey, isInReach, keysReadBy, type Saved } from '../answers.js';
import type { Checker } from '../checks/checker.js';
import { append, reach } from '../collections.js';
import { type ExpressionSite, expressionsOf } from '../expressions.js';
import { type GraphEdge, type GraphNode, isReachable } from '../graph/graph.js';
import { within } from '../graph/analysis-budget.js';
import { referenceOf } from '../references.js';
import { clip } from '../report.js';
import { SEARCH_STEPS } from './budget.js';
import { drawnBody, nodesAfter, nodesBefore } from './neighbours.js';
import { isEvaluated, reportAt, spotOf } from './places.js';

export function checkAnswerOrder(checker: Checker, nodes: readonly GraphNode[]): void {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const readers = new Map<string, ExpressionSite[]>();
  for (const site of expressionsOf(checker.workflow).filter(isEvaluated)) {
    for (const key of new Set(keysReadBy(site))) append(readers, key, site);
  }

  within(SEARCH_STEPS, (budget) => {
    const spread = (from: readonly GraphNode[], next: (node: GraphNode) => GraphNode[]) => {
      const reached = reach(from.flatMap(next), next);
      budget.spend(reached.size);
      return reached;
    };
    for (const [key, sites] of readers) {
      const savers = answersByKey(checker.workflow).get(key) ?? [];
      const steps = new Set(savers.flatMap(({ node }) => byId.get(node.id) ?? []));
      if (steps.size === 0 || [...steps].some(({ def, parent }) => def.type === 'start' && !parent)) continue;
      // A step that only corrects an answer on the way back cannot stand in for the one that first asked for it.
      const countsLoops = !savers.every(onlyCorrects);
      // The steps inside a subflow can read what its join saved.
      const inner = savers.flatMap(({ node, edge }) => {
        const step = node.join && !edge ? byId.get(node.id) : undefined;
        return (step && drawnBody(step)?.start) ?? [];
      });
      const sameRound = spread([...steps, ...inner], (node) => nodesAfter(node, isForward));
      const anyRound = spread([...steps, ...inner], (node) => nodesAfter(node));
      const earlier = spread([...steps], nodesBefore);

      for (const site of sites) {
        const at = byId.get(site.node?.id ?? site.edge?.source ?? '');
        if (!at || !isReachable(at) || (countsLoops || !site.edge ? anyRound : sameRound).has(at)) continue;
        if ((steps.has(at) && canReadOwn(site, savers)) || !savers.some((saved) => isInReach(saved, site))) continue;
        const isNever = earlier.has(at) || steps.has(at) || !keysRead(site.text, 'context').includes(key);
        const use = { answer: clip(referenceOf(savers).name), spot: spotOf(site) };
        if (isNever) reportAt(checker, site).error('ANSWER_NOT_YET_GIVEN', 'use.askedLater', use);
        else reportAt(checker, site).warning('ANSWER_NOT_YET_GIVEN', 'use.askedElsewhere', use);
      }
    }
  });
}

function isForward({ source, target }: GraphEdge): boolean {
  return target.finished < source.finished;
}

function onlyCorrects({ key, field }: Saved): boolean {
  return keysReadBy({ text: field?.defaultFrom ?? '' }).includes(key);
}

/** A step's paths see its answers, as does the join of its items. A prefill or a computed value may build on its own last one, and start from blank. */
function canReadOwn({ edge, node, place, lists }: ExpressionSite, savers: readonly Saved[]): boolean {
  if ((place === 'vote' || place === 'collect') && lists.at(-1) === node) return true;
  if (edge || place === 'defaultFrom') return true;
  return place !== 'vote' && savers.some((saved) => saved.node === node && saved.source !== 'field');
}

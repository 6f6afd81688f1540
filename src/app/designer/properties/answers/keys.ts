// Edits of the keys that answers are saved under. Whatever reads an answer follows it to its new key.
import { answersByKey, answersOf, groupByKey, keyMaker, keysReadBy } from '../../../../workflow/answers.js';
import { reach } from '../../../../workflow/collections.js';
import { type ExpressionSite, expressionsOf, rewriteExpressions } from '../../../../workflow/expressions.js';
import { type Field, keyOf } from '../../../../workflow/fields/field.js';
import type { JoinSettings, Mapping, Workflow, WorkflowNode } from '../../../../workflow/format.js';
import { oncePer } from '../../../../workflow/once.js';
import { declaredFields, fieldsMemberOf } from '../../../../workflow/reading.js';
import { linksOf } from '../../../diagram/links.js';
import { keysFor } from '../../edits/create.js';
import { mapNodes, patched, withConfig } from '../../edits/members.js';
import { type MemberTest, withMemberRenamed } from './respell.js';

type Part = Pick<Workflow, 'nodes' | 'edges'>;

export function isKey(wanted: string): MemberTest {
  return ({ owner, isOfRoot, key }) => key === wanted && isOfRoot && (owner === 'context' || owner === 'branch');
}

/** What a step brings back from another workflow is read from that workflow's answers. */
export function readsOwnAnswers({ place }: ExpressionSite): boolean {
  return place !== 'callOutput';
}

export function withFields(node: WorkflowNode, fields: readonly Field[]): WorkflowNode {
  return withConfig(node, fieldsMemberOf(node.type) === 'inputs' ? { inputs: fields } : { outputs: fields });
}

export function savedAs(field: Field, key: string): Field {
  return patched(field, { contextKey: key === field.name ? undefined : key });
}

/** The node, with whatever it saved under one key saved under another. */
function savingAs(node: WorkflowNode, from: string, to: string): WorkflowNode {
  const moved = (mapping: Mapping) => (mapping.contextKey === from ? { ...mapping, contextKey: to } : mapping);
  let next = node;
  if (declaredFields(node).some((field) => keyOf(field) === from)) {
    next = withFields(
      node,
      declaredFields(node).map((field) => (keyOf(field) === from ? savedAs(field, to) : field)),
    );
  }
  if ((node.type === 'receive-event' || node.type === 'subflow') && node.config?.outputs) {
    next = withConfig(node, { outputs: node.config.outputs.map(moved) });
  }
  const saving = (join: JoinSettings) =>
    patched(join, { resultKey: join.resultKey === from ? to : join.resultKey, collect: join.collect?.map(moved) });
  const { join, forEach } = node;
  const items = forEach && {
    ...forEach,
    ...(forEach.join && { join: saving(forEach.join) }),
    ...(forEach.addedKey === from && { addedKey: to }),
  };
  return {
    ...next,
    ...(join && { join: saving(join) }),
    ...(items && { forEach: items }),
  };
}

export function readingAs<T extends Part>(
  part: T,
  from: string,
  to: string,
  where: (site: ExpressionSite) => boolean = () => true,
): T {
  return rewriteExpressions(part, (site) =>
    readsOwnAnswers(site) && where(site) ? withMemberRenamed(site.text, isKey(from), to) : site.text,
  );
}

/** Renames a key in every step that saves it, and everywhere that it is read. */
export function withKeyRenamed(workflow: Workflow, from: string, to: string): Workflow {
  const savers = new Set(
    answersByKey(workflow)
      .get(from)
      ?.map(({ node }) => node),
  );
  return readingAs(
    mapNodes(workflow, (node) => (savers.has(node) ? savingAs(node, from, to) : node)),
    from,
    to,
  );
}

/** The steps whose value of a key an expression can find: the last to save it on each way there. */
function sourcesOf(workflow: Workflow, key: string, { node, edge }: ExpressionSite): string[] {
  const savers = new Set(
    answersByKey(workflow)
      .get(key)
      ?.map((saved) => saved.node.id),
  );
  const before = (id: string) =>
    linksOf(workflow)
      .nodes.get(id)
      ?.incoming.map(({ source }) => source) ?? [];
  const behind = reach(edge ? [edge.source] : before(node?.id ?? ''), (id) => (savers.has(id) ? [] : before(id)));
  return [...behind].filter((id) => savers.has(id));
}

/** Whether it is plain, for everything that reads a shared key, if it means this step's answer or another's. */
export function canPart(workflow: Workflow, nodeId: string, key: string): boolean {
  return expressionsOf(workflow)
    .filter((site) => keysReadBy(site).includes(key))
    .map((site) => sourcesOf(workflow, key, site))
    .every((sources) => sources.length === 1 || !sources.includes(nodeId));
}

/** Moves one step's answer to another key, by default a new one. What could only mean that step's answer follows. */
export function withAnswerMoved(workflow: Workflow, nodeId: string, from: string, to = keysFor(workflow)(from)) {
  const isShared = (answersByKey(workflow).get(from)?.length ?? 0) > 1;
  const follows = (site: ExpressionSite) => {
    const sources = isShared && keysReadBy(site).includes(from) ? sourcesOf(workflow, from, site) : [nodeId];
    return sources.length === 1 && sources[0] === nodeId;
  };
  const reread = readingAs(workflow, from, to, follows);
  return mapNodes(reread, (node) => (node.id === nodeId ? savingAs(node, from, to) : node));
}

/** The keys that joins read from each arriving branch. The branches of such a join share them on purpose. */
export const ballotKeys = oncePer((part: Workflow): ReadonlySet<string> => {
  const atJoins = expressionsOf(part).filter(({ place }) => place === 'vote' || place === 'collect');
  return new Set(atJoins.flatMap(keysReadBy));
});

/** A vote that tests nothing else expects this key from every voter, even while only one is asked. */
function isOnlyQuestion({ nodes }: Workflow, key: string): boolean {
  return nodes.some(({ join }) => keysReadBy({ text: join?.condition ?? '' }).join() === key);
}

/**
 * Steps that are about to be added, with new keys in place of those that the workflow already saves. One more voter
 * keeps the key of the ballot, unless the join is copied too. So does an action that works out values, whose names are chosen by hand.
 */
export function withOwnKeys<T extends Part>(workflow: Workflow, part: T): T {
  const [taken, added] = [answersByKey(workflow), { ...workflow, nodes: part.nodes, edges: part.edges }];
  const [ballots, ownBallots] = [ballotKeys(workflow), ballotKeys(added)];
  const fresh = keyMaker({ ...workflow, nodes: [...workflow.nodes, ...part.nodes] });
  const ids = new Set(part.nodes.map(({ id }) => id));
  const isInside = ({ edge }: ExpressionSite) => !edge || ids.has(edge.source);
  let next = part;
  for (const [key, savers] of groupByKey(part.nodes)) {
    const others = taken.get(key)?.length ?? 0;
    const isBallot = ballots.has(key) && !ownBallots.has(key) && (others > 1 || isOnlyQuestion(workflow, key));
    if (others === 0 || isBallot || savers.some(({ source }) => source === 'computed')) continue;
    const to = fresh(key.replace(/(?<=\D)\d+$/, ''));
    const nodes = next.nodes.map((node) =>
      answersOf(node).some((saved) => saved.key === key) ? savingAs(node, key, to) : node,
    );
    next = readingAs({ ...next, nodes }, key, to, isInside);
  }
  return next;
}

// Finds a path that leaves a decision without asking how it went, and goes on where only an approval should.
// A shortcut for small amounts, drawn from the count of the approvals, would also pay a refused request.
import { keysReadBy, savedByJoin } from '../../../workflow/answers.js';
import { readRule } from '../../../workflow/clauses.js';
import { reach } from '../../../workflow/collections.js';
import type { Workflow, WorkflowEdge } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import { splitModeOf } from '../../../workflow/reading.js';
import { writePath } from '../../../workflow/source.js';
import { type LinkedNode, type Links, linksOf } from '../../diagram/links.js';
import { inOrder } from '../edits/edges.js';
import { updateEdge } from '../edits/members.js';
import { forwardTargets, goesOn, onlyReturns } from './branches.js';
import { notesRefusal } from './gather-refusals.js';
import { readYesNo } from './questions.js';

/** A path that is taken only for a Yes, or only for a No, to one answer or to a vote. */
interface DecisionTest {
  readonly edge: WorkflowEdge;
  readonly key: string;
  readonly yes: boolean;
}

export interface Bypass {
  readonly edge: WorkflowEdge;
  readonly approved: WorkflowEdge;
  /** The condition that holds for an approval. */
  readonly approval: string;
}

function decisionTestOf({ node }: LinkedNode, edge: WorkflowEdge): DecisionTest | undefined {
  const simple = readYesNo(edge.condition);
  if (simple) return { edge, ...simple };
  const clauses = readRule(edge.condition ?? '')?.clauses ?? [];
  if (clauses.slice(1).some(({ joiner }) => joiner === '||')) return undefined;
  for (const { path, test, value } of clauses.filter(({ other }) => other === undefined)) {
    const [key] = keysReadBy({ text: path });
    const isDecision = typeof value === 'boolean' || key === node.join?.resultKey;
    if (key === undefined || !isDecision || (test !== '==' && test !== '!=')) continue;
    return { edge, key, yes: (value === true || value === 'reached') === (test === '==') };
  }
  return undefined;
}

/** The steps that the path leads to without going back. */
function behind(links: Links, edge: WorkflowEdge): ReadonlySet<string> {
  return reach(goesOn(links, edge) ? [edge.target] : [], (id) => forwardTargets(links, id));
}

function isPlainlyRefusal(links: Links, edge: WorkflowEdge): boolean {
  const target = links.nodes.get(edge.target)?.node;
  return (
    onlyReturns(links, edge) ||
    notesRefusal(links, edge.target) ||
    (target?.type === 'end' && (target.config?.good === false || hasText(target.config?.error)))
  );
}

export function bypassAt(links: Links, from: LinkedNode): Bypass | undefined {
  const { node, flows } = from;
  if (flows.length < 3) return undefined;
  const tests = flows.flatMap((edge) => decisionTestOf(from, edge) ?? []);
  const otherwise = flows.find(({ isDefault }) => isDefault);
  for (const key of new Set(tests.map((test) => test.key))) {
    const [onYes, onNo] = [true, false].map((yes) => tests.find((test) => test.key === key && test.yes === yes)?.edge);
    const [approved, refused] = [onYes ?? otherwise, onNo ?? otherwise];
    const isVote = key === node.join?.resultKey;
    if (!approved || !refused || !(isVote || isPlainlyRefusal(links, refused))) continue;

    const [ifApproved, ifRefused] = [
      behind(links, approved),
      notesRefusal(links, refused.target) ? new Set() : behind(links, refused),
    ];
    const deciding = new Set([
      key,
      ...savedByJoin(node).map((saved) => saved.key),
      ...keysReadBy({ text: node.join?.condition ?? '' }),
    ]);
    // A path that is tried after the one for a No is never taken for a No.
    const exposed = onNo && splitModeOf(node, flows) === 'first' ? flows.slice(0, flows.indexOf(onNo)) : flows;
    const edge = exposed.find(
      (each) =>
        !each.isDefault &&
        hasText(each.condition) &&
        !keysReadBy({ text: each.condition }).some((read) => deciding.has(read)) &&
        [...behind(links, each)].some((id) => ifApproved.has(id) && !ifRefused.has(id)),
    );
    if (edge) return { edge, approved, approval: `${writePath('context', key)} == ${isVote ? "'reached'" : true}` };
  }
  return undefined;
}

/** Makes the path need an approval too. It is then tried before the path for any approval, which would hide it. */
export function withBypassClosed(workflow: Workflow, { edge, approved, approval }: Bypass): Workflow {
  const others =
    linksOf(workflow)
      .nodes.get(edge.source)
      ?.outgoing.filter((other) => other !== edge) ?? [];
  const ordered = inOrder(workflow, others.toSpliced(others.indexOf(approved), 0, edge));
  const own = /\|\||\bor\b|\?/.test(edge.condition ?? '') ? `(${edge.condition})` : edge.condition;
  return updateEdge(ordered, edge.id, { condition: `${approval} && ${own}` });
}

// Every step has answers of its own, until a join reads one question from each branch. Then those branches share its key.
import { answersByKey, answersOf, keysReadBy, keysReadIn, type Saved } from '../../../../workflow/answers.js';
import { expressionsAt, expressionsOf } from '../../../../workflow/expressions.js';
import { keysRead } from '../../../../expression/index.js';
import { type Field, kindOf, labelOf } from '../../../../workflow/fields/field.js';
import type { Workflow, WorkflowNode } from '../../../../workflow/format.js';
import { linksOf } from '../../../diagram/links.js';
import { branchSteps } from '../vocabulary/vocabulary.js';
import { withAnswerMoved } from './keys.js';

function isLabelled(field: Field | undefined, label: string): boolean {
  const plain = (text: string) => text.trim().toLowerCase();
  return field !== undefined && plain(labelOf(field)) === plain(label);
}

/** For each expression of a join, the keys that it reads from a branch. */
function keysAsked(join: WorkflowNode | undefined): (readonly string[])[] {
  const sites = join ? expressionsAt(join).filter(({ place }) => place === 'vote' || place === 'collect') : [];
  return sites.map(({ text }) => keysRead(text, 'branch'));
}

/** Each question that the join reads, with the answers of each branch on which it is not asked. */
function gapsAt(workflow: Workflow, joinId: string): { ballot: Saved; branch: readonly Saved[]; steps: string[] }[] {
  const links = linksOf(workflow);
  const asked = keysAsked(links.nodes.get(joinId)?.node);
  const branches = asked.length > 0 ? branchSteps(links, joinId) : [];
  const all = branches.flat().flatMap(answersOf);
  return asked.flatMap((keys) => {
    const ballot = all.find(({ key, source }) => source === 'field' && keys.includes(key));
    return branches.flatMap((nodes) => {
      const branch = nodes.flatMap(answersOf);
      const isAsked = branch.some(({ key }) => keys.includes(key));
      return ballot && !isAsked ? { ballot, branch, steps: nodes.map(({ id }) => id) } : [];
    });
  });
}

/** The key that a field with this label takes on a voter's step, if a join is waiting for that question from it. */
export function ballotKeyFor(workflow: Workflow, nodeId: string, label: string): string | undefined {
  return workflow.nodes
    .flatMap(({ id, join }) => (join ? gapsAt(workflow, id) : []))
    .find(
      ({ ballot, steps }) =>
        steps.includes(nodeId) && isLabelled(ballot.field, label) && !isReadAlone(workflow, ballot.key),
    )?.ballot.key;
}

/** Something outside a join means one step's answer by this key, so no other step may write it. */
function isReadAlone(workflow: Workflow, key: string): boolean {
  if (answersByKey(workflow).get(key)?.length !== 1) return false;
  return expressionsOf(workflow).some(
    (site) => site.place !== 'vote' && site.place !== 'collect' && keysReadBy(site).includes(key),
  );
}

/** After a change to a join: its branches share the questions that it now reads, and no longer those that it has dropped. */
export function withBallotsSettled(before: Workflow, after: Workflow, joinId: string): Workflow {
  let next = after;
  const voters = new Set(branchSteps(linksOf(after), joinId).flatMap((branch) => branch.map(({ id }) => id)));
  for (const key of new Set(keysAsked(linksOf(before).nodes.get(joinId)?.node).flat())) {
    const savers = keysReadIn(after).has(key) ? [] : (answersByKey(after).get(key) ?? []);
    for (const { node } of savers.filter((saved) => voters.has(saved.node.id)).slice(1)) {
      next = withAnswerMoved(next, node.id, key);
    }
  }
  for (const { ballot, branch } of gapsAt(next, joinId)) {
    const { field, key } = ballot;
    const twin =
      field &&
      branch.find(
        (saved) => saved.field && isLabelled(saved.field, labelOf(field)) && kindOf(saved.field) === kindOf(field),
      );
    if (twin && !keysReadIn(next).has(twin.key) && !isReadAlone(next, key)) {
      next = withAnswerMoved(next, twin.node.id, twin.key, key);
    }
  }
  return next;
}

/** The answers of each branch into a join on which its question is not asked. */
export function unaskedBranches(workflow: Workflow, joinId: string): (readonly Saved[])[] {
  return gapsAt(workflow, joinId).map(({ branch }) => branch);
}

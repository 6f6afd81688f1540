// Finds a yes-or-no answer that decides nothing, while the same question decides the way at another step.
// That is what a duplicated approval looks like before its answer has been added to the choice.
import { keysRead } from '../../../expression/index.js';
import { type Field, keyOf, labelOf } from '../../../workflow/fields/field.js';
import type { Workflow, WorkflowNode } from '../../../workflow/format.js';
import { oncePer } from '../../../workflow/once.js';
import { hasText } from '../../../workflow/optional.js';
import { type Links, linksOf } from '../../diagram/links.js';
import { mapEdges } from '../edits/members.js';
import { openSplits } from './branches.js';
import { answeredWith, yesNoQuestions } from './questions.js';

interface AskedField {
  readonly node: WorkflowNode;
  readonly field: Field;
}

export interface IgnoredAnswer extends AskedField {
  /** The same question at the step where it does decide: one in a branch of the same split, if there is one. */
  readonly twin: AskedField;
}

export const ignoredAnswersIn = oncePer((links: Links): IgnoredAnswer[] => {
  const nodes = [...links.nodes.values()].map(({ node }) => node);
  const conditions = [...links.edges.values(), ...nodes.map(({ join }) => join)].map((part) => part?.condition);
  const collected = nodes.flatMap(({ join }) => join?.collect?.map(({ expression }) => expression) ?? []);
  const computed = nodes.flatMap((node) => (node.type === 'action' ? Object.values(node.config?.inputs ?? {}) : []));
  const keysIn = (texts: readonly unknown[]) =>
    new Set(
      texts.flatMap((text) =>
        typeof text === 'string' ? ['context', 'branch'].flatMap((root) => keysRead(text, root)) : [],
      ),
    );
  const [deciding, used] = [keysIn(conditions), keysIn([...collected, ...computed])];
  const questions = nodes.flatMap((node) =>
    node.type === 'human-task'
      ? yesNoQuestions(node).flatMap((field) => (hasText(field.label) ? { node, field } : []))
      : [],
  );
  const splits = openSplits(links);
  const beside = ({ node, field }: AskedField) => JSON.stringify([labelOf(field), splits.get(node.id)]);
  const deciders = questions.filter(({ field }) => deciding.has(keyOf(field)));
  const twinsBeside = new Map(deciders.map((twin) => [beside(twin), twin]));
  const twinsAnywhere = new Map(deciders.map((twin) => [labelOf(twin.field), twin]));
  return questions.flatMap(({ node, field }) => {
    const twin = twinsBeside.get(beside({ node, field })) ?? twinsAnywhere.get(labelOf(field));
    const isUsed = deciding.has(keyOf(field)) || used.has(keyOf(field));
    return twin && twin.node !== node && !isUsed ? { node, field, twin } : [];
  });
});

/** The edit that has a No count like the twin's. It exists where the two are asked side by side and tested afterwards. */
export function countingLikeTwin(
  workflow: Workflow,
  { node, field, twin }: IgnoredAnswer,
): (() => Workflow) | undefined {
  const splits = openSplits(linksOf(workflow));
  const split = splits.get(node.id);
  if (split === undefined || split !== splits.get(twin.node.id)) return undefined;
  const widened = (condition: string, yes: boolean) => {
    const [test, joiner, other] = yes
      ? [answeredWith(twin.field, true), '&&', '||']
      : [answeredWith(twin.field, false), '||', '&&'];
    const both = `${test} ${joiner} ${answeredWith(field, yes)}`;
    const standsAlone = !condition.includes(other) && !/[!(]|\b(?:and|or|not)\b/.test(condition);
    return condition.replaceAll(test, () => (standsAlone ? both : `(${both})`));
  };
  const readers = workflow.edges.filter(({ condition }) =>
    keysRead(condition ?? '', 'context').includes(keyOf(twin.field)),
  );
  const changed = new Map(readers.map((edge) => [edge, widened(widened(edge.condition ?? '', true), false)]));
  const fits = [...changed].every(
    ([edge, condition]) => condition !== edge.condition && splits.get(edge.source) !== split,
  );
  if (readers.length === 0 || !fits) return undefined;
  return () => mapEdges(workflow, (edge) => (changed.has(edge) ? { ...edge, condition: changed.get(edge) } : edge));
}

// Edits of a field's label and name, with all that depends on them.
import { syntaxOf } from '../../../../expression/index.js';
import { answersByKey, keysReadBy, keysReadIn, type Saved } from '../../../../workflow/answers.js';
import { type ExpressionSite, expressionsOf, rewriteExpressions } from '../../../../workflow/expressions.js';
import { isFailureList } from '../../../../workflow/fields/checklist.js';
import { type Field, keyOf, labelOf } from '../../../../workflow/fields/field.js';
import type { Workflow, WorkflowNode } from '../../../../workflow/format.js';
import { hasText } from '../../../../workflow/optional.js';
import { declaredFields } from '../../../../workflow/reading.js';
import { partsOfPath } from '../../../../workflow/source.js';
import { buttonOfForm } from '../../../diagram/every-step.js';
import { type Item, itemsAt } from '../../../diagram/items.js';
import { levelWith } from '../../../diagram/levels.js';
import { linksOf } from '../../../diagram/links.js';
import { namer } from '../../edits/create.js';
import { mapNodes, withConfig } from '../../edits/members.js';
import { nameFor } from '../form-builder/naming.js';
import { ballotKeyFor } from './ballots.js';
import { ballotKeys, canPart, isKey, readingAs, savedAs, withAnswerMoved, withFields } from './keys.js';
import { type MemberTest, readsMember, withMemberRenamed } from './respell.js';

/** A field of a workflow as it stands, with where to find it again once the workflow has changed. */
export interface FieldSite {
  readonly workflow: Workflow;
  readonly nodeId: string;
  readonly field: Field;
  readonly siblings: readonly Field[];
  /** The repeating groups around it, outermost first. */
  readonly groups: readonly Field[];
  /** Its position in its list, after those of the groups around it. */
  readonly route: readonly number[];
}

export function withField(workflow: Workflow, { nodeId, route }: FieldSite, change: (field: Field) => Field): Workflow {
  const descend = (fields: readonly Field[], depth: number): Field[] =>
    fields.map((field, index) => {
      if (index !== route[depth]) return field;
      return depth === route.length - 1 ? change(field) : { ...field, fields: descend(field.fields ?? [], depth + 1) };
    });
  return mapNodes(workflow, (node) => (node.id === nodeId ? withFields(node, descend(declaredFields(node), 0)) : node));
}

/** The words under `each` by which an expression reads the items of this list. */
export function itemWordsOf(
  workflow: Workflow,
  { node, edge, text }: ExpressionSite,
  list: Field | undefined,
): string[] {
  if (!list || !text.includes('each')) return [];
  const level = levelWith(workflow, { nodeId: node?.id, edgeId: edge?.id ?? (node && buttonOfForm(node)) });
  const items = level
    ? itemsAt(
        level,
        level.nodes.find(({ id }) => id === node?.id),
      )
    : [];
  // A checklist's list is its `failures`.
  const keyOfList = ({ node: step, list: read }: Item) =>
    read && (isFailureList(read) ? partsOfPath(syntaxOf(step.forEach?.in ?? ''))?.at(-2) : keyOf(read));
  return items.flatMap((item) => (keyOfList(item) === keyOf(list) ? item.word : []));
}

/** Tells the places where one expression reads the field by its name, as opposed to its key. */
export function isNamedIn({ workflow, nodeId, field, groups }: FieldSite, site: ExpressionSite): MemberTest {
  const isOwnForm = site.node?.id === nodeId && site.field !== undefined;
  const [outermost] = groups;
  const namesOf = (fields: readonly Field[]) => JSON.stringify(fields.map(({ name }) => name));
  return ({ owner, isOfRoot, key }) => {
    if (key !== field.name) return false;
    if (!outermost) return isOwnForm && isOfRoot && owner === 'form';
    if (isOfRoot && owner === 'item' && site.roots.includes('item')) {
      return isOwnForm && namesOf(site.groups) === namesOf(groups);
    }
    if (isOfRoot && owner === 'parent' && site.roots.includes('parent')) {
      return isOwnForm && namesOf(site.groups.slice(0, -1)) === namesOf(groups);
    }
    if (isOfRoot && site.roots.includes(owner)) return false;
    if (!isOfRoot && itemWordsOf(workflow, site, groups.at(-1)).includes(owner)) return true;
    // Anything else is an entry that the expression has taken from the group.
    const isGroup: MemberTest = (member) =>
      isKey(keyOf(outermost))(member) || (isOwnForm && member.key === groups.at(-1)?.name);
    return readsMember(site.text, isGroup);
  };
}

export function isShared({ workflow, field, groups }: FieldSite): boolean {
  return groups.length === 0 && (answersByKey(workflow).get(keyOf(field))?.length ?? 0) > 1;
}

function isSavedElsewhere({ workflow, field }: FieldSite, key: string): boolean {
  return (answersByKey(workflow).get(key) ?? []).some((saved) => saved.field !== field);
}

/** A name follows its label until something relies on it, since programs and exported files know an answer by its key. */
function followsLabel(question: FieldSite): boolean {
  const { workflow, field, groups } = question;
  const stem = nameFor(field.label ?? '', []).replace(/\d+$/, '');
  if (![field.name, keyOf(field)].every((name) => name.replace(/\d+$/, '') === stem) || isShared(question))
    return false;
  if (groups.length === 0 && keysReadIn(workflow).has(keyOf(field))) return false;
  return !expressionsOf(workflow).some((site) => readsMember(site.text, isNamedIn(question, site)));
}

/** Whether something shows that the steps which save this key are meant to share it: a vote, a prefill, or a key written out. */
export function isMeantToBeShared(workflow: Workflow, key: string): boolean {
  const isDeliberate = ({ field }: Saved) =>
    hasText(field?.contextKey) || keysReadBy({ text: field?.defaultFrom ?? '' }).includes(key);
  return ballotKeys(workflow).has(key) || (answersByKey(workflow).get(key) ?? []).some(isDeliberate);
}

/** Two steps only happen to use one name, as files can have them, and it is plain which of them each reader means. */
export function isSharedByChance(workflow: Workflow, nodeId: string, field: Field): boolean {
  const key = keyOf(field);
  const hasSharers = (answersByKey(workflow).get(key)?.length ?? 0) > 1;
  return hasSharers && !isMeantToBeShared(workflow, key) && canPart(workflow, nodeId, key);
}

export function withLabel(question: FieldSite, label: string): Workflow {
  const { workflow, nodeId, field, siblings, groups } = question;
  if (followsLabel(question)) {
    const name = nameFor(
      label,
      siblings.map((each) => each.name),
    );
    if (groups.length > 0) return withField(workflow, question, () => ({ ...field, name, label }));
    const taken = [...answersByKey(workflow).keys()].filter((key) => key !== keyOf(field));
    const key = ballotKeyFor(workflow, nodeId, label) ?? namer(taken, '')(name);
    return withField(workflow, question, () => savedAs({ ...field, name, label }, key));
  }
  if (groups.length > 0) return withField(workflow, question, () => ({ ...field, label }));
  const parts = isSharedByChance(workflow, nodeId, field);
  const parted = parts ? withAnswerMoved(workflow, nodeId, keyOf(field)) : workflow;
  const node = linksOf(parted).nodes.get(nodeId)?.node;
  const key = keyOf((node && declaredFields(node)[question.route[0] ?? 0]) ?? field);
  const labelled = withField(parted, question, (each) => ({ ...each, label }));
  return mapNodes(labelled, (each) => withCaption(each, key, labelOf(field), label.trim()));
}

/** A value that a task shows under the label of its question keeps up with that label. */
function withCaption(node: WorkflowNode, key: string, from: string, to: string): WorkflowNode {
  const inputs = node.type === 'human-task' ? node.config?.inputs : undefined;
  const shown = inputs && Object.hasOwn(inputs, from) ? inputs[from] : undefined;
  const path = typeof shown === 'string' ? partsOfPath(syntaxOf(shown)) : undefined;
  if (!inputs || path?.length !== 2 || path[1] !== key || to === '' || Object.hasOwn(inputs, to)) return node;
  const entries = Object.entries(inputs).map(([caption, value]) => [caption === from ? to : caption, value] as const);
  return withConfig(node, { inputs: Object.fromEntries(entries) });
}

/** The key goes along with the name where the two were one, unless another step saves either. */
export function withName(question: FieldSite, name: string): Workflow {
  const { workflow, field, groups } = question;
  const reread = rewriteExpressions(workflow, (site) => withMemberRenamed(site.text, isNamedIn(question, site), name));
  if (groups.length > 0) return withField(reread, question, (each) => ({ ...each, name }));
  const keepsKey = hasText(field.contextKey) || isShared(question) || isSavedElsewhere(question, name);
  const key = keepsKey ? keyOf(field) : name;
  return withField(readingAs(reread, keyOf(field), key), question, (each) => savedAs({ ...each, name }, key));
}

// Has a step run once for each item of a list, and says when it is done.
import { syntaxOf } from '../../../expression/index.js';
import { t } from '../../../messages/t.js';
import { writeRule } from '../../../workflow/clauses.js';
import { reach } from '../../../workflow/collections.js';
import { CHECKLIST_PART_NAMES } from '../../../messages/en/controls.js';
import { isFailureList } from '../../../workflow/fields/checklist.js';
import { type Field, kindOf } from '../../../workflow/fields/field.js';
import type { JoinSettings, Workflow, WorkflowNode } from '../../../workflow/format.js';
import { hasText, type Optional } from '../../../workflow/optional.js';
import { declaredFields, itemNameOf, itemsJoinOf } from '../../../workflow/reading.js';
import { partsOfPath, writePath } from '../../../workflow/source.js';
import { type Item, type ItemPart, itemsAt, partsOfItem } from '../../diagram/items.js';
import { stepsInside } from '../../diagram/levels.js';
import { answeredWith } from '../approvals/questions.js';
import { clauseFor } from '../properties/controls/condition.js';
import { likelyBallot } from '../properties/sections/vote.js';
import { savedByWork } from '../properties/vocabulary/saved.js';
import { answerFrom } from '../properties/vocabulary/vocabulary.js';
import { keysFor, namer } from './create.js';
import { itemTitle, pathInTitle } from './item-titles.js';
import { patched, updateConfig, updateNode, withoutUnusedSettings } from './members.js';

const TEXTS: readonly unknown[] = ['text', 'choice'];

/** The parts of an item that can name a person or a task. */
export function namingParts(item: Item): ItemPart[] {
  return partsOfItem(item).filter(({ field }) => !field || TEXTS.includes(kindOf(field)));
}

/** A word for the item that no list around the step, or inside it, has taken. */
function freeWord(level: Workflow, node: WorkflowNode): string {
  const inside = reach([node], (each) => stepsInside(each)?.nodes ?? []);
  const taken = [...inside].flatMap(({ forEach }) => (forEach ? itemNameOf(forEach) : []));
  return namer([...taken, ...itemsAt(level).map(({ word }) => word)], '')('item');
}

/** With no list, the step runs once again. A task's person, date and title keep only parts that its items still have. */
export function withList(level: Workflow, node: WorkflowNode, list: string | undefined): Workflow {
  const word = node.forEach ? itemNameOf(node.forEach) : freeWord(level, node);
  const forEach = list === undefined ? undefined : { ...(word !== 'item' && { as: word }), ...node.forEach, in: list };
  const next = updateNode(level, node.id, { forEach });
  if (node.type !== 'human-task') return next;
  const [item] = forEach ? itemsAt(next, { ...node, forEach }) : [];
  const paths = item ? partsOfItem(item).map(({ path }) => path) : [];
  const isLost = (source: Optional<string>) => {
    const [root, name] = partsOfPath(syntaxOf(source ?? '')) ?? [];
    return root === 'each' && name === word && !paths.includes(source ?? '');
  };
  const { assignee, due, title, inputs } = node.config ?? {};
  // Whoever puts a failure right must see what was found, which lies deep in the checklist's whole answer.
  const showsFailure = item?.list && isFailureList(item.list) && Object.keys(inputs ?? {}).length === 0;
  const showedItem = !item && Object.values(inputs ?? {}).includes(writePath('each', word));
  const otherInputs = Object.entries(inputs ?? {}).filter(([, value]) => value !== writePath('each', word));
  const [naming] = item ? namingParts(item) : [];
  return updateConfig(next, node.id, {
    ...(isLost(assignee) && { assignee: undefined }),
    ...(showsFailure && { inputs: { [CHECKLIST_PART_NAMES.failure]: item.path } }),
    ...(showedItem && { inputs: Object.fromEntries(otherInputs) }),
    ...(isLost(due) && { due: undefined }),
    ...((!title || isLost(pathInTitle(node))) && { title: naming && itemTitle(node, naming.path) }),
  });
}

export type ItemRule = 'all' | 'some' | 'all-yes' | 'any-yes' | 'most-yes' | 'other-yes';

const NO_SIZE = { count: undefined, percent: undefined, share: undefined, majority: undefined };

const RULES: Readonly<Record<ItemRule, Pick<JoinSettings, 'kind' | keyof typeof NO_SIZE>>> = {
  all: { kind: 'wait_all' },
  some: { kind: 'threshold', count: 1 },
  'all-yes': { kind: 'quorum', percent: 100 },
  'any-yes': { kind: 'quorum', count: 1 },
  'most-yes': { kind: 'quorum', majority: true },
  'other-yes': { kind: 'quorum', share: '2/3' },
};

export function ruleOf({ kind, percent, count, majority }: JoinSettings): ItemRule {
  if (kind !== 'quorum') return kind === 'threshold' ? 'some' : 'all';
  if (majority) return 'most-yes';
  if (percent === 100) return 'all-yes';
  return count === 1 ? 'any-yes' : 'other-yes';
}

/** A vote tests the likeliest question. A task that has none gets one. */
export function withRule(level: Workflow, node: WorkflowNode, rule: ItemRule): Workflow {
  if (!node.forEach) return level;
  let join = withoutUnusedSettings({ ...patched(itemsJoinOf(node.forEach), NO_SIZE), ...RULES[rule] });
  let next = level;
  if (join.kind === 'quorum' && !hasText(join.condition)) {
    const [ballot] = likelyBallot(savedByWork(level, node));
    let condition =
      ballot && writeRule({ outer: '||', clauses: [clauseFor(answerFrom('branch', ballot.key, [ballot]))] });
    if (!ballot && node.type === 'human-task') {
      const question: Field = {
        name: keysFor(level)('inFavour'),
        label: t('Are you in favour?'),
        type: 'boolean',
        required: true,
      };
      next = updateConfig(level, node.id, { outputs: [question, ...declaredFields(node)] });
      condition = answeredWith(question, true, 'branch');
    }
    join = patched(join, { condition, resultKey: join.resultKey ?? keysFor(level)('result') });
  }
  return updateNode(next, node.id, { forEach: { ...node.forEach, join } });
}

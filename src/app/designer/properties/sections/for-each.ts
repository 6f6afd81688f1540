// The settings of a step that runs once for each item of a list.
import { html, nothing } from 'lit';
import { t } from '../../../../messages/t.js';
import { KIND_NAMES, kindOf } from '../../../../workflow/fields/field.js';
import { FIELD_KINDS } from '../../../../workflow/fields/kinds.js';
import type { JoinSettings, NodeOf, TaskConfig, WorkflowNode } from '../../../../workflow/format.js';
import { JOIN_KINDS } from '../../../../workflow/join-kinds.js';
import { isWaitingStep, itemsJoinOf } from '../../../../workflow/reading.js';
import type { ForEach } from '../../../../workflow/schema/for-each.js';
import { type Item, type ItemPart, itemsAt, partsOfItem } from '../../../diagram/items.js';
import { type ItemRule, namingParts, ruleOf, withList, withRule } from '../../edits/for-each.js';
import { itemTitle, pathInTitle } from '../../edits/item-titles.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, section, selectField } from '../controls/basic.js';
import { conditionField } from '../controls/condition.js';
import { mappingRows } from '../controls/pairs.js';
import { group } from '../controls/rows.js';
import { answerChoices } from '../controls/value.js';
import { configOf } from '../node-binding.js';
import { knownOfItem, knownOnOpening, type Vocabulary } from '../vocabulary/vocabulary.js';
import { deadlineFields, fullCountField } from './join.js';
import { countField, sizeFields } from './vote.js';

const LIST_KINDS: readonly unknown[] = ['lines', 'repeat', 'choices', 'json', undefined];

const rules = (): readonly Choice<ItemRule>[] => [
  ['all', t('All are done')],
  ['some', t('A number of them are done')],
  ['all-yes', t('All say yes')],
  ['any-yes', t('Any one says yes')],
  ['most-yes', t('Most say yes')],
  ['other-yes', t('Some other share says yes')],
];

const voteHelp = () => t('It also goes on if too few say yes, so test its result on the paths that follow.');

export function forEachSection(panel: PanelContext, node: WorkflowNode, binding: Binding<WorkflowNode>): unknown {
  if (!isWaitingStep(node) && !node.forEach) return nothing;
  const known = knownOnOpening(panel.links, node);
  const lists = known.answers
    .filter(({ kind, isRows }) => isRows ?? LIST_KINDS.includes(kind))
    .toSorted((a, b) => Number(!a.kind) - Number(!b.kind));
  const choices = answerChoices(node.forEach?.in, known, lists);
  const list = new Binding(node.forEach?.in, 'node-list', binding.memory, (next, change) =>
    panel.edit(withList(panel.workflow, node, next), change),
  );
  const content =
    choices.length === 0
      ? html`<p class="help">${t('To repeat this step for each person or thing on a list, first give an earlier step a field of the kind “{lines}” or “{repeat}”.', { lines: KIND_NAMES.lines, repeat: KIND_NAMES.repeat })}</p>`
      : selectField(list, [[undefined, t('No list: just once')], ...choices], { label: t('One for each of') });
  return section(t('One for each …'), Boolean(node.forEach), [
    content,
    node.forEach ? itemFields(panel, node, binding, node.forEach) : nothing,
  ]);
}

/** Shortcuts to the task's own settings, with only the item's parts on offer. */
function taskFields(node: NodeOf<'human-task'>, config: Binding<TaskConfig>, item: Item): unknown {
  const partField = (binding: Binding<string>, parts: readonly ItemPart[], label: string, otherwise: string) => {
    const chosen = parts.find(({ path }) => path === binding.value)?.path;
    const choices = parts.map(({ path, name }): Choice<string> => [path, name]);
    return parts.length === 0
      ? nothing
      : selectField(
          binding.as('part', chosen, (next) => next),
          [[undefined, otherwise], ...choices],
          { label },
        );
  };
  const names = namingParts(item);
  const dates = partsOfItem(item).filter(({ field }) => field && FIELD_KINDS[kindOf(field)].sort === 'date');
  const title = config.at('title').as('item', pathInTitle(node), (path) => path && itemTitle(node, path));
  return [
    partField(config.at('assignee'), names, t('Give each task to'), t('As under “Who does it”')),
    partField(title, names, t('Name each task after'), t('As under “What the person sees”')),
    partField(config.at('due'), dates, t('Each task is due'), t('As under “Time and priority”')),
  ];
}

function itemFields(
  panel: PanelContext,
  node: WorkflowNode,
  binding: Binding<WorkflowNode>,
  forEach: ForEach,
): unknown {
  const [item] = itemsAt(panel.workflow, node);
  const settings = binding.at('forEach');
  const current = itemsJoinOf(forEach);
  const join = settings.at('join').as<JoinSettings>('rule', current, (next) => next);
  const known = knownOfItem(panel.links, node);
  const [first] = known.answers;
  return [
    item && node.type === 'human-task' ? taskFields(node, configOf(binding, node.config), item) : nothing,
    checkbox(settings.at('oneAtATime'), { label: t('One at a time, in the list’s order') }),
    node.type === 'human-task' || forEach.distinct
      ? checkbox(settings.at('distinct'), { label: t('Nobody answers twice') })
      : nothing,
    Object.hasOwn(JOIN_KINDS, current.kind) ? ruleFields(panel, node, join, current, known) : nothing,
    deadlineFields(join.at('timeout'), knownOnOpening(panel.links, node), t('Counted from when the first is done.')),
    group(
      t('Collect from every one'),
      t('Later steps can use only what is collected, as a list.'),
      mappingRows(panel, join.at('collect'), known, 'list', {
        contextKey: 'answers',
        ...(first && { expression: first.path }),
      }),
    ),
  ];
}

function ruleFields(
  panel: PanelContext,
  node: WorkflowNode,
  binding: Binding<JoinSettings>,
  join: JoinSettings,
  known: Vocabulary,
): unknown {
  const { memory, path } = binding;
  // While another share is being typed, it may pass through one that has a name of its own.
  const rule = join.kind === 'quorum' && memory.recall(path) === 'other-yes' ? 'other-yes' : ruleOf(join);
  const choice = new Binding(rule, `${path}-choice`, memory, (next = 'all', change) => {
    memory.keep(path, next);
    panel.edit(withRule(panel.workflow, node, next), change);
  });
  const isVote = join.kind === 'quorum';
  const lenient = binding.as('lenient', join.kind === 'matching', (on) => ({
    ...join,
    kind: on ? 'matching' : 'wait_all',
  }));
  const finishing = binding
    .at('whenFired')
    .as('finish', join.whenFired === 'ignore', (on) => (on ? 'ignore' : undefined));
  return [
    selectField(choice, rules(), { label: t('Go on when'), help: isVote ? voteHelp() : undefined }),
    rule === 'all' ? checkbox(lenient, { label: t('Go on without any that were cancelled') }) : nothing,
    rule === 'some' ? countField(binding, t('How many must be done')) : nothing,
    rule === 'other-yes' ? sizeFields(binding, join, 2) : nothing,
    isVote
      ? conditionField(binding.at('condition'), known, {
          label: t('What counts as a yes'),
          otherwise: t('Ask a question in this step, then test it here.'),
        })
      : nothing,
    fullCountField(binding, join),
    (rule !== 'all' && !join.waitForAll) || finishing.value
      ? checkbox(finishing, { label: t('Let the others finish, without counting them') })
      : nothing,
  ];
}

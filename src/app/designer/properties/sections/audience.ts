// Who a task is for, how urgent it is, and when it is due.
import { html, nothing, type TemplateResult } from 'lit';
import { isList, type Json } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import { parseDuration } from '../../../../workflow/duration.js';
import { readMoment } from '../../../../workflow/fields/dates.js';
import type { TaskConfig, Workflow, WorkflowNode } from '../../../../workflow/format.js';
import { isExpression, nameOf } from '../../../../workflow/reading.js';
import { everyStep } from '../../../diagram/every-step.js';
import { levelsFrom, wholeOf } from '../../../diagram/levels.js';
import { linksOf, nameAt } from '../../../diagram/links.js';
import { groupsIn } from '../../../preferences/typed-names.js';
import { distinctFromOf } from '../../edits/fragment.js';
import { mapNodes, withConfig } from '../../edits/members.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import {
  checkbox,
  type Choice,
  type Codec,
  KEY,
  numberField,
  parsedField,
  selectField,
  textField,
} from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import { modalField, type Mode } from '../controls/modes.js';
import { group } from '../controls/rows.js';
import { answerMode, markedExpressionMode } from '../controls/value.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';

const NAMES: Codec<Json> = {
  write: (value) =>
    [value]
      .flat()
      .filter((name) => typeof name === 'string')
      .join(', '),
  read: (text) => {
    const names = groupsIn(text);
    return { value: names.length > 0 ? names : undefined };
  },
};

/** Each mode writes only the JSON type that its member takes. */
function fixedOrComputed<T extends Json>(
  binding: Binding<T>,
  known: Vocabulary,
  fixed: readonly Mode<Json>[],
  label: string,
  help: string,
) {
  const json = binding.as<Json>('value', binding.value, (value) => value as T | undefined);
  return modalField(json, [...fixed, answerMode(known), markedExpressionMode(known)], { label, help });
}

function textMode(label: string, fits: (text: string) => boolean, render: Mode<string>['render']): Mode<Json> {
  return {
    label,
    fits: (value = '') => typeof value === 'string' && (value === '' || fits(value)),
    render: (binding, options) =>
      render(
        binding.as('text', typeof binding.value === 'string' ? binding.value : '', (text) => text),
        options,
      ),
  };
}

export function groupsField(
  binding: Binding<NonNullable<TaskConfig['candidateGroups']>>,
  known: Vocabulary,
  label: string,
  help: string,
) {
  const names: Mode<Json> = {
    label: t('Names'),
    fits: (value = []) => isList(value) || (typeof value === 'string' && !isExpression(value)),
    render: (inner, options) => parsedField(inner, NAMES, options),
  };
  return fixedOrComputed(binding, known, [names], label, help);
}

/** The start of the instance, and the tasks of every group. */
function answeredSteps(workflow: Workflow): WorkflowNode[] {
  const [top] = levelsFrom(wholeOf(workflow));
  return levelsFrom(wholeOf(workflow)).flatMap((level) =>
    [...linksOf(level).nodes.values()].flatMap(({ node }) =>
      node.type === 'human-task' || (node.type === 'start' && level === top) ? node : [],
    ),
  );
}

export function audienceFields(
  panel: PanelContext,
  node: WorkflowNode,
  config: Binding<TaskConfig>,
  known: Vocabulary,
): TemplateResult {
  const person = textMode(
    t('Name'),
    (text) => !isExpression(text),
    (binding, options) => parsedField(binding, KEY, options),
  );

  return html`
    ${fixedOrComputed(config.at('assignee'), known, [person], t('Person'), t('The name in their profile.'))}
    ${groupsField(config.at('candidateGroups'), known, t('Groups'), t('Put commas between them. With no person and no group, anyone can do it.'))}
    ${selectField(config.at('assigneeFrom'), authorChoices(panel, node), { label: t('Give it to whoever'), help: t('Once there is such a person, it is theirs alone.') })}
    ${distinctFields(panel, node, config.at('distinctFrom'))}
  `;
}

function authorChoices({ workflow }: PanelContext, own: WorkflowNode): Choice<string>[] {
  const authors = answeredSteps(workflow).flatMap((node): Choice<string>[] => {
    if (node.type === 'start') return [[node.id, t('Started the instance')]];
    return [
      [
        node.id,
        node.id === own.id ? t('Answered it in the round before') : t('Answered “{name}”', { name: nameOf(node) }),
      ],
    ];
  });
  return [[undefined, t('Is named above')], ...authors];
}

/** The rule holds both ways, whichever of the two steps names the other. */
function untied(workflow: Workflow, first: string, second: string): Workflow {
  return mapNodes(workflow, (node) => {
    if (node.id !== first && node.id !== second) return node;
    const partner = node.id === first ? second : first;
    if (!distinctFromOf(node).includes(partner)) return node;
    const rest = distinctFromOf(node).filter((id) => id !== partner);
    return withConfig(node, { distinctFrom: rest.length > 0 ? rest : undefined });
  });
}

function distinctFields(panel: PanelContext, node: WorkflowNode, binding: Binding<readonly string[]>): unknown {
  const chosen = binding.value ?? [];
  const links = linksOf(everyStep(panel.workflow));
  const answered = answeredSteps(panel.workflow).flatMap(({ id }) => (id === node.id ? [] : id));
  const boxes = [...new Set([...answered, ...chosen])].map((id, index) => {
    const other = links.nodes.get(id)?.node;
    const isTied = chosen.includes(id) || (other !== undefined && distinctFromOf(other).includes(node.id));
    const box = new Binding(isTied, `${binding.path}-${index}`, binding.memory, (on, change) => {
      if (on) binding.set([...chosen, id], change);
      else panel.edit(untied(links.workflow, node.id, id), change);
    });
    const isStart = other?.type === 'start';
    return checkbox(box, {
      label: isStart ? t('Started the instance') : t('Answered “{name}”', { name: nameAt(links, id) }),
    });
  });
  if (boxes.length === 0) return nothing;
  return group(
    t('But not the person who'),
    t('So that nobody approves their own request, or votes twice.'),
    html`<div class="checks">${boxes}</div>`,
  );
}

export function urgencyFields(config: Binding<TaskConfig>, known: Vocabulary): TemplateResult {
  const level: Mode<Json> = {
    label: t('Number'),
    fits: (value = 0) => typeof value === 'number' || (typeof value === 'string' && !isExpression(value)),
    render: (binding, options) => {
      const number = binding.as(
        'number',
        binding.value === undefined ? undefined : Number(binding.value) || 0,
        (next) => next,
      );
      return numberField(number, { ...options, least: 0, most: 100 });
    },
  };
  const moments = [
    textMode(t('After opening'), (text) => parseDuration(text) !== undefined, durationField),
    textMode(
      t('Date'),
      (text) => Boolean(readMoment('date', text)),
      (binding, options) => textField(binding, { ...options, type: 'date' }),
    ),
    textMode(
      t('Date and time'),
      (text) => readMoment('datetime', text) !== undefined && readMoment('datetime', text)?.instant === undefined,
      (binding, options) => textField(binding, { ...options, type: 'datetime-local' }),
    ),
  ];
  return html`
    ${fixedOrComputed(config.at('due'), known, moments, t('Due'), t('A late task stands out in the inbox, and stays open.'))}
    ${fixedOrComputed(config.at('priority'), known, [level], t('Priority'), t('From 0 to 100. Higher comes first.'))}
  `;
}

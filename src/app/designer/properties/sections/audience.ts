// Who a task is for, how urgent it is, and when it is due.
import { html, nothing, type TemplateResult } from 'lit';
import { isList, type Json } from '../../../../expression/json.js';
import { parseDuration } from '../../../../workflow/duration.js';
import { readMoment } from '../../../../workflow/fields/dates.js';
import type { TaskConfig, Workflow, WorkflowNode } from '../../../../workflow/format.js';
import { isExpression } from '../../../../workflow/reading.js';
import { nameAt } from '../../../diagram/links.js';
import { distinctFromOf } from '../../edits/fragment.js';
import { mapNodes, withConfig } from '../../edits/members.js';
import {
  type Choice,
  type Codec,
  checkbox,
  KEY,
  numberField,
  parsedField,
  selectField,
  textField,
} from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import { type Mode, modalField } from '../controls/modes.js';
import { group } from '../controls/rows.js';
import { answerMode, markedExpressionMode } from '../controls/value.js';
import type { PanelContext } from '../context.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { Binding } from '../binding.js';

const NAMES: Codec<Json> = {
  write: (value) =>
    [value]
      .flat()
      .filter((name) => typeof name === 'string')
      .join(', '),
  read: (text) => {
    const names = text
      .split(',')
      .map((name) => name.trim())
      .filter(Boolean);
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

export function audienceFields(
  panel: PanelContext,
  node: WorkflowNode,
  config: Binding<TaskConfig>,
  known: Vocabulary,
): TemplateResult {
  const person = textMode(
    'Name',
    (text) => !isExpression(text),
    (binding, options) => parsedField(binding, KEY, options),
  );
  const groups: Mode<Json> = {
    label: 'Names',
    fits: (value = []) => isList(value) || (typeof value === 'string' && !isExpression(value)),
    render: (binding, options) => parsedField(binding, NAMES, options),
  };
  return html`
    ${fixedOrComputed(config.at('assignee'), known, [person], 'Person', 'The name in their profile.')}
    ${fixedOrComputed(config.at('candidateGroups'), known, [groups], 'Groups', 'Put commas between them. With no person and no group, anyone can do it.')}
    ${selectField(config.at('assigneeFrom'), authorChoices(panel, node), { label: 'Give it to whoever', help: 'Once there is such a person, it is theirs alone.' })}
    ${distinctFields(panel, node, config.at('distinctFrom'))}
  `;
}

function authorChoices({ links }: PanelContext, own: WorkflowNode): Choice<string>[] {
  const authors = [...links.nodes.values()].flatMap(({ node }): Choice<string>[] => {
    if (node.type === 'start') return [[node.id, 'Started the instance']];
    if (node.type !== 'human-task') return [];
    return [[node.id, node.id === own.id ? 'Answered it in the round before' : `Answered “${nameAt(links, node.id)}”`]];
  });
  return [[undefined, 'Is named above'], ...authors];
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
  const answered = [...panel.links.nodes.values()]
    .filter((other) => other.node.id !== node.id && (other.node.type === 'start' || other.node.type === 'human-task'))
    .map((other) => other.node.id);
  const boxes = [...new Set([...answered, ...chosen])].map((id, index) => {
    const other = panel.links.nodes.get(id)?.node;
    const isTied = chosen.includes(id) || (other !== undefined && distinctFromOf(other).includes(node.id));
    const box = new Binding(isTied, `${binding.path}-${index}`, binding.memory, (on, change) => {
      if (on) binding.set([...chosen, id], change);
      else panel.edit(untied(panel.workflow, node.id, id), change);
    });
    const isStart = other?.type === 'start';
    return checkbox(box, { label: isStart ? 'Started the instance' : `Answered “${nameAt(panel.links, id)}”` });
  });
  if (boxes.length === 0) return nothing;
  return group(
    'But not the person who',
    'So that nobody approves their own request, or votes twice.',
    html`<div class="checks">${boxes}</div>`,
  );
}

export function urgencyFields(config: Binding<TaskConfig>, known: Vocabulary): TemplateResult {
  const level: Mode<Json> = {
    label: 'Number',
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
    textMode('After opening', (text) => parseDuration(text) !== undefined, durationField),
    textMode(
      'Date',
      (text) => Boolean(readMoment('date', text)),
      (binding, options) => textField(binding, { ...options, type: 'date' }),
    ),
    textMode(
      'Date and time',
      (text) => readMoment('datetime', text) !== undefined && readMoment('datetime', text)?.instant === undefined,
      (binding, options) => textField(binding, { ...options, type: 'datetime-local' }),
    ),
  ];
  return html`
    ${fixedOrComputed(config.at('due'), known, moments, 'Due', 'A late task stands out in the inbox, and stays open.')}
    ${fixedOrComputed(config.at('priority'), known, [level], 'Priority', 'From 0 to 100. Higher comes first.')}
  `;
}

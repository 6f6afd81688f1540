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
import { type Codec, checkbox, KEY, numberField, parsedField, textField } from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import { type Mode, modalField } from '../controls/modes.js';
import { group } from '../controls/rows.js';
import { answerMode, markedExpressionMode } from '../controls/value.js';
import type { Desk } from '../desk.js';
import type { Vocabulary } from '../reading/answers.js';
import { Slot } from '../slot.js';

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
  slot: Slot<T>,
  known: Vocabulary,
  fixed: readonly Mode<Json>[],
  label: string,
  help: string,
) {
  const json = slot.as<Json>('value', slot.value, (value) => value as T | undefined);
  return modalField(json, [...fixed, answerMode(known), markedExpressionMode(known)], { label, help });
}

function textMode(name: string, fits: (text: string) => boolean, render: Mode<string>['render']): Mode<Json> {
  return {
    name,
    fits: (value = '') => typeof value === 'string' && (value === '' || fits(value)),
    render: (slot, options) =>
      render(
        slot.as('text', typeof slot.value === 'string' ? slot.value : '', (text) => text),
        options,
      ),
  };
}

export function audienceFields(
  desk: Desk,
  node: WorkflowNode,
  config: Slot<TaskConfig>,
  known: Vocabulary,
): TemplateResult {
  const person = textMode(
    'Name',
    (text) => !isExpression(text),
    (slot, options) => parsedField(slot, KEY, options),
  );
  const groups: Mode<Json> = {
    name: 'Names',
    fits: (value = []) => isList(value) || (typeof value === 'string' && !isExpression(value)),
    render: (slot, options) => parsedField(slot, NAMES, options),
  };
  return html`
    ${fixedOrComputed(config.at('assignee'), known, [person], 'Person', 'The name in their profile.')}
    ${fixedOrComputed(config.at('candidateGroups'), known, [groups], 'Groups', 'Put commas between them. With no person and no group, anyone can do it.')}
    ${distinctFields(desk, node, config.at('distinctFrom'))}
  `;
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

function distinctFields(desk: Desk, node: WorkflowNode, slot: Slot<readonly string[]>): unknown {
  const chosen = slot.value ?? [];
  const answered = [...desk.links.nodes.values()]
    .filter((other) => other.node.id !== node.id && (other.node.type === 'start' || other.node.type === 'human-task'))
    .map((other) => other.node.id);
  const boxes = [...new Set([...answered, ...chosen])].map((id, index) => {
    const other = desk.links.nodes.get(id)?.node;
    const isTied = chosen.includes(id) || (other !== undefined && distinctFromOf(other).includes(node.id));
    const box = new Slot(isTied, `${slot.path}-${index}`, slot.memory, (on, change) => {
      if (on) slot.set([...chosen, id], change);
      else desk.edit(untied(desk.workflow, node.id, id), change);
    });
    const isStart = other?.type === 'start';
    return checkbox(box, { label: isStart ? 'Started the instance' : `Answered “${nameAt(desk.links, id)}”` });
  });
  if (boxes.length === 0) return nothing;
  return group(
    'But not the person who',
    'So that nobody approves their own request, or votes twice.',
    html`<div class="checks">${boxes}</div>`,
  );
}

export function urgencyFields(config: Slot<TaskConfig>, known: Vocabulary): TemplateResult {
  const level: Mode<Json> = {
    name: 'Number',
    fits: (value = 0) => typeof value === 'number' || (typeof value === 'string' && !isExpression(value)),
    render: (slot, options) => {
      const number = slot.as('number', slot.value === undefined ? undefined : Number(slot.value) || 0, (next) => next);
      return numberField(number, { ...options, least: 0, most: 100 });
    },
  };
  const moments = [
    textMode('After opening', (text) => parseDuration(text) !== undefined, durationField),
    textMode(
      'Date',
      (text) => Boolean(readMoment('date', text)),
      (slot, options) => textField(slot, { ...options, type: 'date' }),
    ),
    textMode(
      'Date and time',
      (text) => readMoment('datetime', text) !== undefined && readMoment('datetime', text)?.instant === undefined,
      (slot, options) => textField(slot, { ...options, type: 'datetime-local' }),
    ),
  ];
  return html`
    ${fixedOrComputed(config.at('due'), known, moments, 'Due', 'A late task stands out in the inbox, and stays open.')}
    ${fixedOrComputed(config.at('priority'), known, [level], 'Priority', 'From 0 to 100. Higher comes first.')}
  `;
}

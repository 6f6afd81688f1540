import { html, nothing, type TemplateResult } from 'lit';
import { answersOf } from '../../../../workflow/answers.js';
import type { CommonConfig, GatewayKind, WorkflowNode } from '../../../../workflow/format.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { mapNodes } from '../../edits/members.js';
import { type Choice, checkbox, section, selectField, textField } from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import type { Desk } from '../desk.js';
import { formBuilder, formPreview } from '../form-builder/form-builder.js';
import { knownOnEntering } from '../reading/answers.js';
import { type Memory, Slot } from '../slot.js';
import { actionSections } from './action.js';
import { eventSections } from './event.js';
import { joinSection } from './join.js';
import { pathsSection, timeLimitFields } from './paths.js';
import { taskSections } from './task.js';
import { ON_ERROR } from './workflow.js';

const PRESETS: readonly Choice<GatewayKind>[] = [
  [undefined, 'None'],
  ['parallel', 'Parallel: take all, wait for all'],
  ['inclusive', 'Inclusive: all that apply'],
  ['exclusive', 'Exclusive: one path'],
];

const RESULTS: readonly Choice<boolean>[] = [
  [undefined, 'Neither good nor bad'],
  [true, 'A good result'],
  [false, 'A bad result'],
];

export function nodeSlot(desk: Desk, node: WorkflowNode, memory: Memory): Slot<WorkflowNode> {
  return new Slot(node, 'node', memory, (next, change) =>
    desk.edit(
      mapNodes(desk.workflow, (other) => (other === node && next ? next : other)),
      change,
    ),
  );
}

/** The node's `config` under the type that the caller has narrowed it to. */
export function configOf<T extends CommonConfig>(slot: Slot<WorkflowNode>, config: T | null | undefined): Slot<T> {
  return slot.at('config').as<T>('of', config, (next) => next);
}

export function nodeFields(desk: Desk, linked: LinkedNode, memory: Memory): TemplateResult {
  const { node } = linked;
  const slot = nodeSlot(desk, node, memory);
  const join = joinSection(desk, linked, slot);
  return html`
    <div class="lead">${textField(slot.at('name'), { label: 'Name', placeholder: node.id })}</div>
    ${ownSections(desk, linked, slot)}${join}${pathsSection(desk, linked, slot)}
    ${section('More', false, [
      selectField(slot.at('onError'), [[undefined, 'As set for the workflow'], ...ON_ERROR], {
        label: 'If this step fails',
      }),
      node.type === 'gateway'
        ? selectField(configOf(slot, node.config).at('kind'), PRESETS, {
            label: 'Preset',
            help: 'Applies where nothing is chosen above.',
          })
        : nothing,
      node.config?.keepAnswer || (desk.links.loops.size > 0 && node.type !== 'start' && answersOf(node).length > 0)
        ? checkbox(slot.at('config').at('keepAnswer'), {
            label: 'Keep its answers when a later round skips it',
            help: 'For redoing only what failed. Otherwise a skipped step has no answers in that round.',
          })
        : nothing,
      checkbox(slot.at('config').at('confirmedOnly'), {
        label: 'Only once confirmed',
        help: 'On another device, this step waits until the home device has taken the answers before it.',
      }),
    ])}
  `;
}

function ownSections(desk: Desk, linked: LinkedNode, slot: Slot<WorkflowNode>): unknown {
  const { node } = linked;
  const known = knownOnEntering(desk.links, node);
  switch (node.type) {
    case 'human-task':
      return taskSections(desk, linked, configOf(slot, node.config), known);
    case 'action':
      return actionSections(desk, linked, configOf(slot, node.config), known);
    case 'receive-event':
      return eventSections(desk, linked, configOf(slot, node.config), known);
    case 'start': {
      const inputs = configOf(slot, node.config).at('inputs');
      return html`${section('Form to start with', true, formBuilder(desk, node.id, inputs, known))}${formPreview(inputs.value)}`;
    }
    case 'wait': {
      const config = configOf(slot, node.config);
      return html`
        <div class="lead">${durationField(config.at('duration'), { label: 'Wait for', required: true })}</div>
        ${section('Time limit', Boolean(node.config?.timeout), timeLimitFields(desk, linked, config))}
      `;
    }
    case 'end': {
      const help = 'Otherwise the instance goes on until every path has ended.';
      const config = configOf(slot, node.config);
      return html`<div class="stack lead">
        ${selectField(config.at('good'), RESULTS, { label: 'Ending here is' })}
        ${checkbox(config.at('terminate'), { label: 'Stop all other work', help })}
      </div>`;
    }
    case 'gateway':
      return linked.incoming.length > 1 || linked.outgoing.length > 1
        ? nothing
        : html`<p class="help lead">Lead several paths out of it to split, or into it to join.</p>`;
  }
}

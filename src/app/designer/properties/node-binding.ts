import type { WorkflowNode } from '../../../workflow/format.js';
import type { CommonConfig } from '../../../workflow/node-types/descriptor.js';
import { mapNodes } from '../edits/members.js';
import { Binding, ControlMemory } from './binding.js';
import type { PanelContext } from './context.js';

export function nodeBinding(panel: PanelContext, node: WorkflowNode, memory: ControlMemory): Binding<WorkflowNode> {
  return new Binding(node, 'node', memory, (next, change) =>
    panel.edit(
      mapNodes(panel.workflow, (other) => (other === node && next ? next : other)),
      change,
    ),
  );
}

/** The node's `config` under the type that the caller has narrowed it to. */
export function configOf<T extends CommonConfig>(
  binding: Binding<WorkflowNode>,
  config: T | null | undefined,
): Binding<T> {
  return binding.at('config').as<T>('of', config, (next) => next);
}

// What leaves a node: its split, its edges, and its time limit.
import { html, nothing, type TemplateResult } from 'lit';
import type { SplitMode, WaitingConfig, WorkflowEdge, WorkflowNode } from '../../../../workflow/format.js';
import { SPLIT_NAMES } from '../../../../workflow/names.js';
import { splitModeOf } from '../../../../workflow/reading.js';
import { type LinkedNode, nameAt } from '../../../diagram/links.js';
import { labelOf } from '../../../diagram/words.js';
import { icon } from '../../../ui/icons.js';
import { newStep } from '../../edits/create.js';
import { connect, reconnect, whyNotConnect } from '../../edits/edges.js';
import { alone } from '../../edits/fragment.js';
import { addBranch, remove } from '../../edits/nodes.js';
import { selectEdge } from '../../selection.js';
import { type Choice, checkbox, section, selectField } from '../controls/basic.js';
import { durationField } from '../controls/duration.js';
import type { Desk } from '../desk.js';
import { Slot } from '../slot.js';

const SPLITS = Object.entries(SPLIT_NAMES) as Choice<SplitMode>[];

function edgeButton(desk: Desk, edge: WorkflowEdge): TemplateResult {
  return html`<li><button class="opener" @click=${() => desk.select(selectEdge(edge.id))}>
    <span class="grow">To ${nameAt(desk.links, edge.target)} <span class="help">${labelOf(desk.links, edge) || 'always'}</span></span>${icon('forward')}
  </button></li>`;
}

export function pathsSection(desk: Desk, { node, flows, outgoing }: LinkedNode, slot: Slot<WorkflowNode>): unknown {
  if (outgoing.length === 0) return nothing;
  const split = slot.at('split').as('choice', splitModeOf(node, flows), (next) => next);
  return section('What happens next', outgoing.length > 1 || node.type === 'gateway', [
    flows.length > 1 || node.split
      ? selectField(split, SPLITS, { label: 'Take', help: 'Open a path to say when it applies.' })
      : nothing,
    html`<ol class="paths">${outgoing.map((edge) => edgeButton(desk, edge))}</ol>`,
  ]);
}

/** A step's time limit together with the edge that it needs. */
export function timeLimitFields(
  desk: Desk,
  { node, outgoing }: LinkedNode,
  config: Slot<WaitingConfig>,
): TemplateResult {
  const timeout = config.at('timeout');
  const exit = outgoing.find(({ isTimeout }) => isTimeout);
  const limited = new Slot(timeout.value !== undefined, `${timeout.path}-on`, config.memory, (on, change) => {
    if (on || !exit) timeout.set(on ? 'P1D' : undefined, change);
    else desk.edit(remove(desk.workflow, selectEdge(exit.id)), change);
  });
  const toggle = checkbox(limited, { label: 'Set a time limit', help: 'When it passes, the step closes unfinished.' });
  return html`${toggle}${timeout.value === undefined ? nothing : limitFields(desk, node, timeout, exit)}`;
}

function limitFields(desk: Desk, node: WorkflowNode, timeout: Slot<string>, exit: WorkflowEdge | undefined) {
  const { workflow, links } = desk;
  const target = new Slot(exit?.target, `${timeout.path}-target`, timeout.memory, (id, change) => {
    if (id === undefined) return;
    desk.edit(
      exit ? reconnect(workflow, exit.id, { target: id }) : connect(workflow, node.id, id, 'timeout').workflow,
      change,
    );
  });
  const targets = [...links.nodes.keys()].filter((id) => id === exit?.target || !whyNotConnect(workflow, node.id, id));
  const addEnd = () => {
    const end = alone({ ...newStep('end'), name: 'Out of time' });
    desk.edit(addBranch(workflow, node.id, end, 'timeout').workflow, { label: 'Add end', focus: target.path });
  };
  return html`<div class="stack nested">
    ${durationField(timeout, { label: 'Time limit', required: true })}
    ${selectField(
      target,
      targets.map((id) => [id, nameAt(desk.links, id)]),
      { label: 'Then go to' },
    )}
    ${exit ? nothing : html`<button class="small add" @click=${addEnd}>${icon('add')}Go to a new end</button>`}
  </div>`;
}

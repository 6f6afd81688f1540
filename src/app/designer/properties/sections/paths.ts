// What leaves a node: its split, its edges, and its time limit.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import type { SplitMode, WaitingConfig, WorkflowEdge, WorkflowNode } from '../../../../workflow/format.js';
import { SPLIT_NAMES } from '../../../../workflow/names.js';
import { hasText } from '../../../../workflow/optional.js';
import { splitModeOf } from '../../../../workflow/reading.js';
import { type LinkedNode, nameAt } from '../../../diagram/links.js';
import { edgeLabel } from '../../../diagram/words.js';
import { icon } from '../../../ui/icons.js';
import { newEnd } from '../../edits/create.js';
import { connect, reconnect, whyNotConnect } from '../../edits/edges.js';
import { alone } from '../../edits/fragment.js';
import { patched } from '../../edits/members.js';
import { addBranch, remove } from '../../edits/nodes.js';
import { selectEdge } from '../../selection.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, section, selectField } from '../controls/basic.js';
import { type Limit, limitField } from '../controls/limit.js';
import { knownOnOpening } from '../vocabulary/vocabulary.js';

const SPLITS = Object.entries(SPLIT_NAMES) as Choice<SplitMode>[];

export function edgeButton(panel: PanelContext, edge: WorkflowEdge): TemplateResult {
  return html`<li><button class="opener" @click=${() => panel.select(selectEdge(edge.id))}>
    <span class="grow">${t('To {step}', { step: nameAt(panel.links, edge.target) })} <span class="help">${edgeLabel(panel.links, edge) || t('always')}</span></span>${icon('forward')}
  </button></li>`;
}

export function pathsSection(
  panel: PanelContext,
  { node, flows, outgoing }: LinkedNode,
  binding: Binding<WorkflowNode>,
): unknown {
  if (outgoing.length === 0) return nothing;
  const split = binding.at('split').as('choice', splitModeOf(node, flows), (next) => next);
  return section(t('What happens next'), outgoing.length > 1 || node.type === 'gateway', [
    flows.length > 1 || node.split
      ? selectField(split, SPLITS, { label: t('Take'), help: t('Open a path to say when it applies.') })
      : nothing,
    html`<ol class="paths">${outgoing.map((edge) => edgeButton(panel, edge))}</ol>`,
  ]);
}

export function limitOf(config: Binding<WaitingConfig>): Binding<Limit> {
  const { timeout: after, deadline: at } = config.value ?? {};
  return config.as<Limit>('limit', { after, at }, (next) =>
    patched(config.value ?? {}, { timeout: next?.after, deadline: next?.at }),
  );
}

export function hasLimit({ value }: Binding<WaitingConfig>): boolean {
  return Boolean(value?.timeout ?? value?.deadline);
}

/** A step's time limit together with the edge that it needs. */
export function timeLimitFields(
  panel: PanelContext,
  { node, outgoing }: LinkedNode,
  config: Binding<WaitingConfig>,
): TemplateResult {
  const limit = limitOf(config);
  const isLimited = hasText(limit.value?.after) || hasText(limit.value?.at);
  const exit = outgoing.find(({ isTimeout }) => isTimeout);
  const limited = new Binding(isLimited, `${limit.path}-on`, config.memory, (on, change) => {
    if (on || !exit) limit.set(on ? { after: 'P1D' } : undefined, change);
    else panel.edit(remove(panel.workflow, selectEdge(exit.id)), change);
  });
  const toggle = checkbox(limited, {
    label: t('Set a time limit'),
    help: t('When it passes, the step closes unfinished.'),
  });
  return html`${toggle}${isLimited ? limitFields(panel, node, limit, exit) : nothing}`;
}

function limitFields(panel: PanelContext, node: WorkflowNode, timeout: Binding<Limit>, exit: WorkflowEdge | undefined) {
  const { workflow, links } = panel;
  const target = new Binding(exit?.target, `${timeout.path}-target`, timeout.memory, (id, change) => {
    if (id === undefined) return;
    panel.edit(
      exit ? reconnect(workflow, exit.id, { target: id }) : connect(workflow, node.id, id, 'timeout').workflow,
      change,
    );
  });
  const targets = [...links.nodes.keys()].filter((id) => id === exit?.target || !whyNotConnect(workflow, node.id, id));
  const addEnd = () => {
    const end = alone({ ...newEnd(), name: t('Out of time') });
    panel.edit(addBranch(workflow, node.id, end, 'timeout').workflow, { label: t('Add end'), focus: target.path });
  };
  return html`<div class="stack nested">
    ${limitField(timeout, knownOnOpening(links, node), { label: t('Time limit') })}
    ${selectField(
      target,
      targets.map((id) => [id, nameAt(panel.links, id)]),
      { label: t('Then go to') },
    )}
    ${exit ? nothing : html`<button class="small add" @click=${addEnd}>${icon('add')}${t('Go to a new end')}</button>`}
  </div>`;
}

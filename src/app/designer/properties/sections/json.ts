import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { isObject, type Json } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import { wordProblem } from '../../../../messages/word-problem.js';
import { checkShape } from '../../../../workflow/checks/index.js';
import type { Workflow, WorkflowEdge, WorkflowNode } from '../../../../workflow/format.js';
import { everyStep } from '../../../diagram/every-step.js';
import { wholeOf } from '../../../diagram/levels.js';
import { distinctFromOf } from '../../edits/fragment.js';
import { mapEdges, mapNodes, withAssigneeSource, withConfig } from '../../edits/members.js';
import { NOTHING, selectEdge, type Selection, selectNodes } from '../../selection.js';
import type { ControlMemory } from '../binding.js';
import type { PanelContext } from '../context.js';
import { notes, valueOf } from '../controls/basic.js';
import { readJson } from '../controls/value.js';

type Subject = Workflow | WorkflowNode | WorkflowEdge;

type Outcome = { readonly workflow: Workflow; readonly selection: Selection } | { readonly fault: string };

function withNodeRenamed(workflow: Workflow, from: string, to: string): Workflow {
  const rename = (id: string) => (id === from ? to : id);
  const relinked = mapEdges(workflow, (edge) => ({
    ...edge,
    source: rename(edge.source),
    target: rename(edge.target),
  }));
  const reassigned = mapNodes(relinked, (node) => withAssigneeSource(node, rename));
  return mapNodes(reassigned, (node) =>
    distinctFromOf(node).includes(from) ? withConfig(node, { distinctFrom: distinctFromOf(node).map(rename) }) : node,
  );
}

function replaced(level: Workflow, subject: Subject, value: Json | undefined): Outcome {
  const workflow = subject === wholeOf(level) ? wholeOf(level) : level;
  const swap = (all: readonly Subject[]) => all.map((each) => (each === subject ? value : each));
  const candidate: unknown =
    subject === workflow ? value : { ...workflow, nodes: swap(workflow.nodes), edges: swap(workflow.edges) };
  const [problem] = checkShape(candidate);
  if (problem) return { fault: wordProblem(problem.message) };
  const next = candidate as Workflow;
  const id = isObject(value) && typeof value['id'] === 'string' ? value['id'] : '';
  if (subject === workflow) {
    // Drafts and versions are stored under the id, so JSON pasted from another workflow takes this one's.
    return { workflow: { ...next, id: workflow.id, name: next.name ?? '' }, selection: NOTHING };
  }
  const isNode = workflow.nodes.some((node) => node === subject);
  const peers: readonly Subject[] = everyStep(workflow)[isNode ? 'nodes' : 'edges'];
  if (id !== subject.id && peers.some((peer) => peer.id === id))
    return { fault: t('The id “{id}” is in use. Choose another.', { id }) };
  if (!isNode) return { workflow: next, selection: selectEdge(id) };
  return {
    workflow: id === subject.id ? next : withNodeRenamed(everyStep(next), subject.id, id),
    selection: selectNodes(id),
  };
}

/** The subject as text. Nothing changes until it is applied, and only JSON of the right shape is. */
export function jsonView(panel: PanelContext, subject: Subject, memory: ControlMemory): TemplateResult {
  const draft = memory.recall('json', subject);
  const apply = () => {
    if (draft === undefined) return;
    const reading = readJson(draft);
    const outcome = 'fault' in reading ? reading : replaced(panel.workflow, subject, reading.value);
    if ('fault' in outcome) return memory.keep('json-fault', outcome.fault, draft);
    memory.forget('');
    panel.edit(outcome.workflow, { label: t('Edit JSON'), focus: 'json' }, outcome.selection);
  };
  const discard = () => {
    memory.forget('json');
    memory.redraw();
  };
  const fault = draft === undefined ? undefined : memory.recall('json-fault', draft);
  return html`<div class="stack lead">
    <div class="field">
      <textarea id="json" class="json" rows="18" wrap="off" spellcheck="false" autocapitalize="off" aria-label=${t('JSON text')}
        aria-describedby="json-notes" aria-invalid=${Boolean(fault)} .value=${live(draft ?? JSON.stringify(subject, null, 2))}
        @input=${(event: Event) => memory.keep('json', valueOf(event), subject)}></textarea>
      ${notes('json', draft === undefined ? undefined : t('Not applied yet.'), fault)}
    </div>
    <div class="row">
      <button class="primary" aria-disabled=${draft === undefined} @click=${apply}>${t('Apply')}</button>
      <button aria-disabled=${draft === undefined} @click=${discard}>${t('Discard')}</button>
    </div>
  </div>`;
}

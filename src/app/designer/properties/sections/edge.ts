import { html, nothing, type TemplateResult } from 'lit';
import { isObject } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import type { EdgeTimer, WaitingConfig, WorkflowEdge } from '../../../../workflow/format.js';
import { hasText } from '../../../../workflow/optional.js';
import { isFlow, isWaitingStep, splitModeOf } from '../../../../workflow/reading.js';
import { type LinkedNode, nameAt } from '../../../diagram/links.js';
import { whenWords } from '../../../diagram/words.js';
import { icon } from '../../../ui/icons.js';
import { edgeKinds, edgeKindOf, reorderEdge, setEdgeKind } from '../../edits/edges.js';
import { mapEdges, patched } from '../../edits/members.js';
import { Binding, type ControlMemory } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, numberField, selectField, textField } from '../controls/basic.js';
import { conditionField } from '../controls/condition.js';
import { durationField } from '../controls/duration.js';
import { limitField } from '../controls/limit.js';
import { group } from '../controls/rows.js';
import { configOf, nodeBinding } from '../node-binding.js';
import { knownOnLeaving, knownOnOpening } from '../vocabulary/vocabulary.js';
import { catchFields } from './interruptions.js';
import { limitOf } from './paths.js';

export function edgeFields(panel: PanelContext, edge: WorkflowEdge, memory: ControlMemory): TemplateResult {
  const { workflow, links } = panel;
  const from = links.nodes.get(edge.source);
  const step = from && isWaitingStep(from.node) ? from.node : undefined;
  const binding = new Binding(edge, 'edge', memory, (next, change) =>
    panel.edit(
      mapEdges(workflow, (other) => (other === edge && next ? next : other)),
      change,
    ),
  );
  const kind = new Binding(edgeKindOf(edge), 'edge-kind', memory, (next, change) =>
    panel.edit(setEdgeKind(workflow, edge.id, next ?? 'flow'), change),
  );
  const limit =
    step && edge.isTimeout
      ? limitOf(configOf<WaitingConfig>(nodeBinding(panel, step, memory), step.config))
      : undefined;
  const catching = from && isObject(edge.on) ? catchFields(panel, from.node, binding, edge) : undefined;
  return html`<div class="stack lead">
    <p class="sentence">${t('From “{nameAt}” to “{nameAt2}”', { nameAt: nameAt(panel.links, edge.source), nameAt2: nameAt(panel.links, edge.target) })}</p>
    ${step || !isFlow(edge) ? selectField(kind, edgeKinds(), { label: t('Followed') }) : nothing}
    ${from && isFlow(edge) ? flowFields(panel, from, binding, edge) : nothing}
    ${edge.timer ? timerFields(binding.at('timer'), edge.timer) : nothing}
    ${step && limit ? limitField(limit, knownOnOpening(links, step), { label: t('Time limit'), help: t('Counted from when the step opens.') }) : nothing}
    ${catching?.lead}
    ${textField(binding.at('label'), { label: t('Label on the drawing'), placeholder: whenWords(links, edge) })}
  </div>${catching?.sections}`;
}

function flowFields(
  panel: PanelContext,
  from: LinkedNode,
  binding: Binding<WorkflowEdge>,
  edge: WorkflowEdge,
): TemplateResult {
  const { node, flows } = from;
  const fallback = new Binding(edge.isDefault, 'edge-default', binding.memory, (on, change) => {
    const next = mapEdges(panel.workflow, (other) => {
      if (other === edge)
        return patched(edge, on ? { isDefault: true, condition: undefined } : { isDefault: undefined });
      return on && other.isDefault && flows.includes(other) ? patched(other, { isDefault: undefined }) : other;
    });
    panel.edit(next, change);
  });
  const isOrdered = flows.length > 1 && !edge.isDefault && splitModeOf(node, flows) === 'first';
  return html`
    ${flows.length > 1 || edge.isDefault ? checkbox(fallback, { label: t('Only if no other path applies'), help: t('The drawing calls this “otherwise”.') }) : nothing}
    ${
      edge.isDefault && !hasText(edge.condition)
        ? nothing
        : conditionField(binding.at('condition'), knownOnLeaving(panel.links, node), {
            label: t('Applies if'),
            otherwise: t('It always applies.'),
          })
    }
    ${isOrdered ? orderFields(panel, edge, flows) : nothing}
  `;
}

function orderFields(panel: PanelContext, edge: WorkflowEdge, flows: readonly WorkflowEdge[]): TemplateResult {
  const turn = flows.indexOf(edge);
  const mover = (label: string, by: -1 | 1) => {
    const isPossible = flows[turn + by] !== undefined;
    const move = () => {
      if (isPossible) panel.edit(reorderEdge(panel.workflow, edge.id, by), { label: t('Reorder paths') });
    };
    return html`<button class="small" aria-disabled=${!isPossible} @click=${move}>${icon(by < 0 ? 'up' : 'down')}${label}</button>`;
  };
  return group(
    t('Tried as number {number} of {count}', { number: turn + 1, count: flows.length }),
    t('The first path that applies is taken.'),
    html`<div class="row">${mover(t('Try earlier'), -1)}${mover(t('Try later'), 1)}</div>`,
  );
}

function timerFields(binding: Binding<EdgeTimer>, timer: EdgeTimer): TemplateResult {
  const repeats = binding.as('repeats', timer.every != null, (on) =>
    patched(timer, on ? { every: 'P1D' } : { every: undefined, times: undefined }),
  );
  return html`
    ${durationField(binding.at('after'), { label: t('After'), help: t('Counted from when the step opens.'), required: true })}
    ${checkbox(repeats, { label: t('Repeat while the step is open') })}
    ${
      repeats.value
        ? html`<div class="stack nested">
            ${durationField(binding.at('every'), { label: t('Every'), required: true })}
            ${numberField(binding.at('times'), { label: t('Times in all'), placeholder: t('No limit'), whole: true, least: 1 })}
          </div>`
        : nothing
    }
  `;
}

// What can interrupt a step, and the settings of each such path.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../../../messages/t.js';
import type { WorkflowEdge, WorkflowNode } from '../../../../workflow/format.js';
import { isSide, isWaitingStep, nameOf } from '../../../../workflow/reading.js';
import { formOfButton } from '../../../diagram/every-step.js';
import { type LinkedNode, nameAt } from '../../../diagram/links.js';
import { formatList } from '../../../ui/format.js';
import { icon } from '../../../ui/icons.js';
import { loneEndOf } from '../../edits/bad-ends.js';
import { ANY_ERROR, type CatchKind, catchKindOf, errorsRaisedIn, eventsSentIn } from '../../edits/catches.js';
import { whyNotConnect } from '../../edits/edges.js';
import { redirected, withCheckToGoOn, withInterruption, withKeptOpen } from '../../edits/interruptions.js';
import { selectEdge, selectNodes } from '../../selection.js';
import { Binding, ControlMemory } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, type Choice, FILLED, parsedField, section, selectField } from '../controls/basic.js';
import { formBuilder } from '../form-builder/form-builder.js';
import { alsoKnown, knownOnOpening } from '../vocabulary/vocabulary.js';
import { groupsField } from './audience.js';
import { matchFields } from './event.js';
import { edgeButton } from './paths.js';

const offers = (): readonly (readonly [CatchKind, string])[] => [
  ['button', t('A button')],
  ['event', t('An event')],
  ['error', t('An error')],
];

export function interruptionsSection(panel: PanelContext, { node, outgoing }: LinkedNode): unknown {
  if (!isWaitingStep(node)) return nothing;
  const catches = outgoing.filter(({ on }) => on);
  const add = (kind: CatchKind) => {
    const { workflow, fragment } = withInterruption(panel.workflow, node.id, kind);
    const path = workflow.edges.find(({ target }) => target === fragment.entry);
    panel.edit(workflow, { label: t('Add interruption'), focus: 'heading' }, path && selectEdge(path.id));
  };
  return section(t('Can be interrupted by'), catches.length > 0, [
    catches.length > 0
      ? html`<ol class="paths">${catches.map((edge) => edgeButton(panel, edge))}</ol>`
      : html`<p class="help">${t('A button that someone presses, such as “Stop work”, an event, or an error inside the step.')}</p>`,
    html`<div class="row">${offers().map(
      ([kind, label]) =>
        html`<button class="small" aria-label=${t('Add {kind, select, button {a button} event {an event} other {an error}}', { kind })} @click=${() => add(kind)}>${icon('add')}${label}</button>`,
    )}</div>`,
  ]);
}

function errorField(panel: PanelContext, step: WorkflowNode, binding: Binding<string>): TemplateResult {
  const codes = new Set([...errorsRaisedIn(panel.workflow, step), binding.value ?? ANY_ERROR]);
  codes.delete(ANY_ERROR);
  return selectField(
    binding,
    [[ANY_ERROR, t('Any error')], ...[...codes].map((code): Choice<string> => [code, code])],
    {
      label: t('Error'),
      help: t('An end inside a group can raise an error by name. “Any error” also takes a step that fails.'),
    },
  );
}

function eventField({ workflow }: PanelContext, binding: Binding<string>): TemplateResult {
  const sent = eventsSentIn(workflow).map((type) => `“${type}”`);
  const help =
    sent.length > 0
      ? t('This workflow sends {list}.', { list: formatList(sent, 'and') })
      : t('It comes from outside, or from an action that sends an event.');
  return parsedField(binding, FILLED, { label: t('Event type'), help });
}

function onwardFields(panel: PanelContext, edge: WorkflowEdge, memory: ControlMemory): TemplateResult {
  const { workflow, links } = panel;
  const target = new Binding(edge.target, 'edge-target', memory, (id, change) =>
    panel.edit(redirected(workflow, edge, id ?? edge.target), change),
  );
  const targets = [...links.nodes.keys()].filter(
    (id) => id === edge.target || !whyNotConnect(workflow, edge.source, id),
  );
  const addCheck = () => {
    const added = withCheckToGoOn(workflow, edge);
    panel.edit(added.workflow, { label: t('Add a check'), focus: 'heading' }, selectNodes(added.fragment.entry));
  };
  const canResume = !isSide(edge) && loneEndOf(workflow, edge);
  return html`
    ${selectField(
      target,
      targets.map((id) => [id, nameAt(links, id)]),
      { label: t('Then go to') },
    )}
    ${canResume ? html`<button class="small add" @click=${addCheck}>${icon('retry')}${t('Take it up again after a check')}</button>` : nothing}
  `;
}

/** The settings of a path that is followed on an interruption: those that say when, and the sections under them. */
export function catchFields(
  panel: PanelContext,
  step: WorkflowNode,
  binding: Binding<WorkflowEdge>,
  edge: WorkflowEdge,
) {
  const on = binding.at('on');
  const kind = catchKindOf(edge.on ?? {});
  const known = knownOnOpening(panel.links, step);
  const form = formOfButton(edge);
  const keepOpen = new Binding(edge.on?.keepOpen, 'edge-open', binding.memory, (next, change) =>
    panel.edit(withKeptOpen(panel.workflow, edge, next === true), change),
  );
  const lead = [
    kind === 'button' ? parsedField(on.at('button'), FILLED, { label: t('Words on the button') }) : nothing,
    kind === 'event' ? eventField(panel, on.at('event')) : nothing,
    kind === 'error' ? errorField(panel, step, on.at('error')) : nothing,
    kind !== 'error' || edge.on?.keepOpen
      ? checkbox(keepOpen, {
          label: t('Keep the step open'),
          help: t('Otherwise “{name}” closes, and its open tasks are withdrawn.', { name: nameOf(step) }),
        })
      : nothing,
    onwardFields(panel, edge, binding.memory),
  ];
  const sections = [
    form ? section(t('What the button asks'), true, formBuilder(panel, form.id, on.at('outputs'), known)) : nothing,
    form
      ? section(
          t('Who may press it'),
          Boolean(edge.on?.candidateGroups),
          groupsField(
            on.at('candidateGroups'),
            known,
            t('Groups'),
            t('Put commas between them. With no group, anyone can press it.'),
          ),
        )
      : nothing,
    kind === 'event'
      ? section(
          t('Which events count'),
          Boolean(edge.on?.match?.length),
          matchFields(on.at('match'), alsoKnown(known, 'event')),
        )
      : nothing,
  ];
  return { lead, sections };
}

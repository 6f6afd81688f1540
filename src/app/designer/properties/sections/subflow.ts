// The settings of a group of steps, and of a step that uses another workflow.
import { html, nothing, type TemplateResult } from 'lit';
import type { JsonObject } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import { keysReadBy } from '../../../../workflow/answers.js';
import type { Mapping, NodeOf, SubflowConfig, Workflow } from '../../../../workflow/format.js';
import { keyInWords } from '../../../../workflow/labels.js';
import { calledBy } from '../../../diagram/levels.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { isCall, titleOf } from '../../../diagram/words.js';
import { icon } from '../../../ui/icons.js';
import { banner } from '../../../ui/marks.js';
import { calling, leadsBackTo, startFieldsOf } from '../../edits/calls.js';
import { keysFor } from '../../edits/create.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { checkbox, section, selectField } from '../controls/basic.js';
import { group } from '../controls/rows.js';
import { asJson, givenField } from '../controls/value.js';
import { knownAtEndOf, type Vocabulary } from '../vocabulary/vocabulary.js';
import { hasLimit, timeLimitFields } from './paths.js';

export function subflowSections(
  panel: PanelContext,
  linked: LinkedNode,
  config: Binding<SubflowConfig>,
  known: Vocabulary,
): TemplateResult {
  const { node } = linked;
  const own = node.type === 'subflow' && isCall(node) ? callFields(panel, node, config, known) : groupFields(panel);
  return html`${own}${section(t('Time limit'), hasLimit(config), timeLimitFields(panel, linked, config))}`;
}

function groupFields(panel: PanelContext): TemplateResult {
  return html`<div class="stack lead">
    <button class="add" @click=${panel.open}>${icon('down')}${t('Open the group')}</button>
    <p class="help">${t('The steps inside can use the earlier answers. The group is done when all its paths have ended.')}</p>
  </div>`;
}

function callFields(
  panel: PanelContext,
  node: NodeOf<'subflow'>,
  config: Binding<SubflowConfig>,
  known: Vocabulary,
): TemplateResult {
  const { workflow, callable } = panel;
  const called = calledBy(workflow, node);
  const offered = (callable ?? []).filter((each) => !leadsBackTo(workflow.id, each));
  const listed = called && !offered.some(({ id }) => id === called.id) ? [called, ...offered] : offered;
  const choice = new Binding(config.value?.call, `${config.path}-call`, config.memory, (id, change) => {
    const chosen = listed.find((each) => each.id === id);
    if (chosen) panel.edit(calling(workflow, node, chosen), change);
  });
  const newer = offered.find(({ id, version }) => id === called?.id && (version ?? 0) > (called.version ?? 0));
  const update = () =>
    newer && panel.edit(calling(workflow, node, newer), { label: t('Use the current version'), focus: choice.path });
  const help =
    callable && listed.length === 0
      ? t('There is no other workflow to use. Publish one first.')
      : t('It runs inside this instance, with answers of its own.');
  return html`
    <div class="stack lead">
      ${selectField(
        choice,
        listed.map((each) => [each.id, titleOf(each)]),
        { label: t('Workflow to use'), help },
      )}
      ${newer ? banner('info', t('Version {version} has come out, and publishing will take that.', { version: newer.version }), html`<button class="small" @click=${update}>${t('Use it now')}</button>`) : nothing}
    </div>
    ${called ? [inputsSection(config.at('inputs'), called, known), outputsSection(panel, config.at('outputs'), called)] : nothing}
  `;
}

/** One value for each field of the called workflow's start form. */
function inputsSection(binding: Binding<JsonObject>, called: Workflow, known: Vocabulary): unknown {
  const fields = startFieldsOf(called);
  const strays = Object.keys(binding.value ?? {}).filter((name) => !fields.some((field) => field.name === name));
  if (fields.length + strays.length === 0) return nothing;
  return section(t('What it is given'), true, [
    fields.map((field) => givenField(asJson(binding.at(field.name)), field, known)),
    strays.map((name) =>
      checkbox(
        binding.at(name).as('kept', true, () => undefined),
        { label: t('Give “{name}”, which it does not ask for', { name }) },
      ),
    ),
  ]);
}

function outputsSection(panel: PanelContext, binding: Binding<readonly Mapping[]>, called: Workflow): unknown {
  const outputs = binding.value ?? [];
  const known = knownAtEndOf(called).answers;
  const others = outputs.flatMap(({ expression: path, contextKey }) =>
    known.some((answer) => answer.path === path) ? [] : { path: path ?? '', name: keyInWords(contextKey ?? '') },
  );
  const boxes = [...known, ...others].map(({ path, name }, index) => {
    const rest = outputs.filter(({ expression }) => (expression ?? '') !== path);
    const added = () => ({
      contextKey: keysFor(panel.workflow)(keysReadBy({ text: path })[0] ?? 'value'),
      expression: path,
    });
    return checkbox(
      binding.as(String(index), rest.length < outputs.length, (on) => (on ? [...outputs, added()] : rest)),
      { label: name },
    );
  });
  return boxes.length === 0
    ? nothing
    : section(
        t('What to bring back'),
        true,
        group(t('Answers that later steps can use'), undefined, html`<div class="checks">${boxes}</div>`),
      );
}

import { html, nothing, type TemplateResult } from 'lit';
import type { JsonObject } from '../../../../expression/json.js';
import { t } from '../../../../messages/t.js';
import type { ActionConfig, Workflow } from '../../../../workflow/format.js';
import { writeLiteral } from '../../../../workflow/source.js';
import { everyStep } from '../../../diagram/every-step.js';
import type { LinkedNode } from '../../../diagram/links.js';
import { eventSentAt, eventsSentIn } from '../../edits/catches.js';
import { namer } from '../../edits/create.js';
import { Binding } from '../binding.js';
import type { PanelContext } from '../context.js';
import { type Choice, FILLED, KEY, parsedField, section, selectField } from '../controls/basic.js';
import { type InputOptions, inputRows } from '../controls/pairs.js';
import { formBuilder } from '../form-builder/form-builder.js';
import type { Vocabulary } from '../vocabulary/vocabulary.js';
import { hasLimit, timeLimitFields } from './paths.js';
import { retryFields } from './retry.js';

interface OfferedType {
  readonly label: string;
  readonly help: string | undefined;
  readonly offers: InputOptions['offers'];
}

const BUILT_IN: Readonly<Record<string, OfferedType>> = {
  set: {
    get label() {
      return t('Work out values');
    },
    get help() {
      return t('Each input is saved under its name, for later steps.');
    },
    offers: [],
  },
  notify: {
    get label() {
      return t('Show a notice');
    },
    get help() {
      return t('Takes the input “message” and, if you like, “title”.');
    },
    offers: [{ name: 'message' }, { name: 'title' }],
  },
  signal: {
    get label() {
      return t('Send an event');
    },
    get help() {
      return t('It goes to this instance alone, where a step can wait for it or be interrupted by it.');
    },
    offers: [],
  },
  http: {
    get label() {
      return t('Call a web address');
    },
    get help() {
      return t(
        'Takes “url”, “method”, “headers”, “body” and “timeout”, and gives back the fields that you name after “status”, “body” or a member of the reply. To send photos and files, set “sendAs” to multipart, file or base64. Nothing is sent until the person has allowed the address.',
      );
    },
    offers: [
      { name: 'url' },
      { name: 'method', value: "'POST'" },
      { name: 'body' },
      { name: 'headers', value: {} },
      { name: 'sendAs', value: "'multipart'" },
    ],
  },
};
/** The choice for a type that is typed by hand. No type's name is blank. */
const OTHER = '';

function offeredTypes({ actionTypes }: PanelContext): ReadonlyMap<string, OfferedType> {
  const own = actionTypes.map(({ type, label, description, inputs }): [string, OfferedType] => [
    type,
    { label, help: description, offers: inputs.map((name) => ({ name })) },
  ]);
  return new Map([...Object.entries(BUILT_IN), ...own]);
}

/** It sends an event that something waits for and nothing sends yet, if there is one. */
function asSignal(workflow: Workflow, config: ActionConfig = {}): ActionConfig {
  const sent = eventsSentIn(workflow);
  const awaited = everyStep(workflow).edges.flatMap(({ on }) => on?.event ?? []);
  const type = awaited.find((name) => !sent.includes(name)) ?? namer(sent, ' ')(t('Called off'));
  return { ...config, actionType: 'signal', inputs: { type: writeLiteral(type), ...config.inputs } };
}

export function actionSections(
  panel: PanelContext,
  linked: LinkedNode,
  config: Binding<ActionConfig>,
  known: Vocabulary,
): TemplateResult {
  const { actionType, outputs, retry } = config.value ?? {};
  const type = config.at('actionType');
  const { memory } = config;
  // A type that is being typed may begin like one on offer, as "settle" does.
  const isTyped = memory.recall(type.path, type.value) !== undefined;
  const types = offeredTypes(panel);
  const offered = isTyped ? undefined : types.get(actionType ?? '');
  const choices = [...types].map(([name, { label }]): Choice<string> => [name, label]);
  const choice = new Binding(offered ? actionType : OTHER, `${type.path}-choice`, memory, (next, change) => {
    memory.forget(type.path);
    if (next === 'signal') config.set(asSignal(panel.workflow, config.value), change);
    else type.set(next === OTHER ? undefined : next, change);
  });
  const sent = eventSentAt(linked.node);
  const inputs = config.at('inputs');
  const { type: _, ...others } = inputs.value ?? {};
  const event = inputs.as('event', sent, (next = '') => ({ ...inputs.value, type: writeLiteral(next) }));
  const rest =
    sent === undefined
      ? inputs
      : inputs.as<JsonObject>('rest', others, (next) => ({ type: writeLiteral(sent), ...next }));
  const ownHelp = t('An action that the app does not know becomes a task for a person.');
  return html`
    <div class="stack lead">
      ${selectField(choice, [...choices, [OTHER, t('Something else')]], { label: t('What it does'), help: offered?.help })}
      ${offered ? nothing : parsedField(type, KEY, { label: t('Action type'), help: ownHelp })}
      ${sent === undefined ? nothing : parsedField(event, FILLED, { label: t('Event type') })}
    </div>
    ${section(t('Inputs'), true, inputRows(panel, rest, known, { noun: t('input ## follows “Add” and “Remove”'), naming: t('Name'), offers: offered?.offers ?? [] }))}
    ${section(t('What it gives back'), Boolean(outputs?.length), formBuilder(panel, linked.node.id, config.at('outputs'), known))}
    ${section(t('Tries and time limit'), Boolean(retry) || hasLimit(config), [
      retryFields(
        config.at('retry'),
        t('Try again if it fails'),
        panel.workflow.defaults?.retry ? t('Replaces the workflow’s own setting.') : undefined,
      ),
      timeLimitFields(panel, linked, config),
    ])}
  `;
}

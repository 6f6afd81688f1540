// Tasks of every kind, and call activities.
import { fact } from '../../../messages/fact.js';
import { clip } from '../../../workflow/report.js';
import { quoted, variable } from '../expressions/text.js';
import { type Element, is, labelOf } from '../model.js';
import type { Step } from './drawing.js';
import { attribute, camunda, childrenOf, extension, extensions } from './extensions.js';
import { formOf } from './forms.js';
import { mappingsOf, type Values } from './mappings.js';
import { personalTask } from './people.js';
import { durationIn } from './timers.js';
import type { Scope } from './translation.js';
import { formula, isMarked, translate, valueOf } from './values.js';

export function humanTask(scope: Scope, element: Element, inputs: Values): Step {
  const step = personalTask(scope, element);
  const form = formOf(scope, element);
  const fields = (form?.fields ?? []).map((field) => ({
    ...field,
    defaultFrom: inputs.get(field.name) ?? field.defaultFrom,
  }));
  const asked = new Set(fields.map(({ name }) => name));
  const shown = [...[...inputs].filter(([name]) => !asked.has(name)), ...(form?.shown ?? [])];
  step.config['outputs'] = fields;
  if (shown.length > 0) step.config['inputs'] = Object.fromEntries(shown);
  if (form?.texts.length) {
    step.config['body'] = [step.config['description'], ...form.texts].join('\n\n').trim().replaceAll('${', '\\${');
  }
  if (form) scope.translation.formless.delete(step);
  return step;
}

/** What carries the work out, by the name that the file gives it. `owner` is a task, or a message's definition. */
function workerOf(element: Element, owner: Element): string | undefined {
  const [kind, topic, ...others] = ['type', 'topic', 'class', 'delegateExpression', 'expression', 'decisionRef'].map(
    (name) => camunda(owner, name),
  );
  const named = [
    attribute(extension(element, 'zeebe:taskDefinition'), 'type'),
    attribute(extension(element, 'zeebe:calledDecision'), 'decisionId'),
    topic,
    ...others,
    kind === 'external' ? undefined : kind,
  ].find(Boolean);
  return named?.replace(/^[$#]\{\s*(.*?)\s*\}$/, '$1');
}

/** Camunda 7 writes a policy as `R3/PT5M`. */
function retryOf(element: Element) {
  const cycle = /^R(\d+)\/(.+)$/.exec(extension(element, 'camunda:failedJobRetryTimeCycle')?.$body?.trim() ?? '');
  const attempts = Number(cycle?.[1] ?? attribute(extension(element, 'zeebe:taskDefinition'), 'retries'));
  return attempts > 1 ? { maxAttempts: attempts, delay: durationIn(cycle?.[2] ?? '') } : undefined;
}

/** These names mean something of their own in Anabranch. */
const BUILT_IN = new Set(['set', 'signal', 'notify', 'http']);

function action(scope: Scope, element: Element, type: string, inputs: Values, result: string | undefined): Step {
  const headers = childrenOf(extension(element, 'zeebe:taskHeaders'), 'zeebe:header').map(
    (header) => [attribute(header, 'key') ?? '', quoted(attribute(header, 'value') ?? '')] as const,
  );
  const step = scope.translation.step(element, 'action', {
    actionType: BUILT_IN.has(type) ? `bpmn-${type}` : type,
    inputs: Object.fromEntries([...headers, ...inputs]),
    outputs: [],
    retry: retryOf(element),
  });
  scope.translation.formless.add(step);
  if (result !== undefined) scope.translation.results.set(step, result);
  return step;
}

function computed(scope: Scope, element: Element, name: string, expression: string): Step {
  return scope.translation.step(element, 'action', { actionType: 'set', inputs: { [name]: expression }, outputs: [] });
}

/** A service, send or business rule task, or an event that sends a message. */
export function serviceTask(scope: Scope, element: Element, inputs: Values, owner = element): Step {
  const { translation } = scope;
  const result =
    camunda(owner, 'resultVariable') ??
    camunda(owner, 'resultVariableName') ??
    attribute(extension(element, 'zeebe:calledDecision'), 'resultVariable');
  const expression = result && translate(camunda(owner, 'expression') ?? '', scope.names);
  if (result && expression) return computed(scope, element, result, expression);
  const worker = workerOf(element, owner);
  if (worker === undefined && translation.isSketch) {
    translation.warn(element, fact('bpmn.serviceByHand'));
    return humanTask(scope, element, inputs);
  }
  const type =
    worker ??
    (is(element, 'ServiceTask')
      ? 'service'
      : is(element, 'BusinessRuleTask', 'GlobalBusinessRuleTask')
        ? 'rule'
        : 'send');
  const step = action(scope, element, type, inputs, result);
  if (type.startsWith('=')) translation.error(element, fact('bpmn.expression', { text: clip(type) }));
  else translation.warn(element, fact('bpmn.action', { type: clip(String(step.config['actionType'])) }));
  return step;
}

/** `source` has the script: the task itself, or the global task that it calls. */
export function scriptTask(scope: Scope, element: Element, inputs: Values, source = element): Step {
  const feel = extension(element, 'zeebe:script');
  const result = attribute(feel, 'resultVariable') ?? camunda(element, 'resultVariable');
  const script = attribute(feel, 'expression') ?? source.script;
  const isFormula = feel !== undefined || /^(?:feel|juel)$/i.test(source.scriptFormat ?? '');
  const expression = result && isFormula && formula(scope, element, script?.trim() ?? '', source.scriptFormat);
  if (result && expression) return computed(scope, element, result, expression);
  if (script === undefined && (scope.translation.isSketch || extension(element, 'zeebe:taskDefinition'))) {
    return serviceTask(scope, element, inputs);
  }
  const step = action(scope, element, 'script', inputs, result);
  Object.assign(step.config, { script: script ?? '', scriptFormat: source.scriptFormat });
  scope.translation.warn(element, fact('bpmn.script'));
  return step;
}

/** Camunda 7's `in` or `out` mappings of a call, and whether one of them takes all variables. */
function passed(scope: Scope, call: Element, side: 'in' | 'out') {
  const mappings = extensions(call, `camunda:${side}`);
  const values = mappings.flatMap((mapping) => {
    const [target, source, expression] = ['target', 'source', 'sourceExpression'].map((name) =>
      attribute(mapping, name),
    );
    const value = source === undefined ? expression && valueOf(scope, call, expression) : variable(source, scope.names);
    if (attribute(mapping, 'businessKey'))
      scope.translation.warn(call, fact('bpmn.leftOut', { parts: ['businessKey'] }));
    return target && value ? [[target, value] as const] : [];
  });
  return { values, isAll: mappings.some((mapping) => attribute(mapping, 'variables') === 'all') };
}

export function callActivity(scope: Scope, element: Element, inputs: Values): Step {
  const { translation } = scope;
  const zeebe = extension(element, 'zeebe:calledElement');
  const name = attribute(zeebe, 'processId') ?? element.calledElement?.trim() ?? '';
  const called = translation.file.byId.get(name.slice(name.indexOf(':') + 1));
  if (called && is(called, 'GlobalScriptTask')) return scriptTask(scope, element, inputs, called);
  if (is(called, 'GlobalBusinessRuleTask')) return serviceTask(scope, element, inputs);
  if (is(called, 'GlobalTask')) return humanTask(scope, element, inputs);
  if (isMarked(name) || (name === '' && !translation.isSketch)) translation.error(element, fact('bpmn.callUnknown'));
  else if (!called?.flowElements?.length && translation.isSketch) translation.warn(element, fact('bpmn.callByHand'));
  else {
    const inside = { ...scope, names: new Map() };
    const [given, taken] = [passed(scope, element, 'in'), passed(inside, element, 'out')];
    const outputs = [...taken.values, ...(zeebe ? mappingsOf(inside, element, 'output') : [])];
    const step = translation.step(element, 'subflow', {
      call: called?.id ?? name,
      inputs: Object.fromEntries([...(zeebe ? inputs : []), ...given.values]),
      outputs: outputs.map(([contextKey, expression]) => ({ contextKey, expression })),
    });
    const passes = (setting: string) => zeebe !== undefined && attribute(zeebe, setting) !== 'false';
    const [passesAllIn, passesAllOut] = [
      given.isAll || passes('propagateAllParentVariables'),
      taken.isAll || (passes('propagateAllChildVariables') && outputs.length === 0),
    ];
    translation.calls.push({ step, process: called, passesAllIn, passesAllOut, names: scope.names });
    if (!called && (passesAllIn || passesAllOut))
      translation.error(element, fact('bpmn.callElsewhere', { called: clip(name) }));
    return step;
  }
  return humanTask(scope, element, inputs);
}

/** The name of the event that a message comes as; undefined where a sketch has none, so that a person reports it. */
export function messageName(
  { translation }: Scope,
  element: Element,
  message: Element | undefined,
): string | undefined {
  const name = labelOf(message);
  if (name !== undefined && isMarked(name)) translation.error(element, fact('bpmn.expression', { text: clip(name) }));
  if (message && extension(message, 'zeebe:subscription')) translation.warn(element, fact('bpmn.correlation'));
  return name ?? (translation.isSketch ? undefined : (labelOf(element) ?? message?.id ?? element.id));
}

export function receiveTask(scope: Scope, element: Element, message: Element | undefined): Step {
  const eventType = messageName(scope, element, message);
  if (eventType !== undefined) return scope.translation.step(element, 'receive-event', { eventType });
  scope.translation.warn(element, fact('bpmn.eventByHand'));
  return personalTask(scope, element);
}

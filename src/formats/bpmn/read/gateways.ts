// Gateways, and the flows that leave any element.
import { fact } from '../../../messages/fact.js';
import { clip } from '../../../workflow/report.js';
import { keptIn } from '../kept.js';
import { bodyOf, type Element, is, labelOf } from '../model.js';
import type { Level, Path, Step } from './drawing.js';
import { askForPaths, personalTask, question } from './people.js';
import { around } from './structure.js';
import type { Scope } from './translation.js';
import { conditionOf, isProse } from './values.js';

const hasFormula = (scope: Scope, { conditionExpression }: Element) =>
  bodyOf(conditionExpression) !== undefined && !isProse(scope, conditionExpression);

/** Whether the file leaves it to a person which flows are taken. */
function isLeftToPerson(scope: Scope, element: Element): boolean {
  const flows = around(element).outgoing(element);
  if (flows.length < 2 || keptIn(element) || is(element, 'ParallelGateway', 'EventBasedGateway')) return false;
  if (flows.some((flow) => isProse(scope, flow.conditionExpression))) return true;
  if (flows.some((flow) => hasFormula(scope, flow))) return false;
  if (is(element, 'ExclusiveGateway')) return true;
  // An editor marks a flow as conditional with an empty condition.
  const isMarked = flows.some(({ conditionExpression }) => conditionExpression) || element.default !== undefined;
  return scope.translation.isSketch && (is(element, 'Gateway') || isMarked);
}

function complexJoin({ translation }: Scope, gateway: Element, step: Step): void {
  const text = bodyOf(gateway.activationCondition) ?? '';
  const [, sign, number] = /^(?:[$#]\{|=)?\s*activationCount\s*(>=?|==?)\s*(\d+)\s*\}?$/.exec(text) ?? [];
  if (number) step.join = { kind: 'threshold', count: Number(number) + (sign === '>' ? 1 : 0), whenFired: 'ignore' };
  else translation.error(gateway, fact('bpmn.activation', { text: clip(text) }));
}

export function gatewayStep(scope: Scope, gateway: Element): Step {
  const kind = is(gateway, 'ParallelGateway')
    ? 'parallel'
    : is(gateway, 'InclusiveGateway', 'ComplexGateway')
      ? 'inclusive'
      : 'exclusive';
  const joins = around(gateway).incoming(gateway).length > 1;
  const isAsked = isLeftToPerson(scope, gateway);
  const step = isAsked ? personalTask(scope, gateway) : scope.translation.step(gateway, 'gateway', { kind });
  if (isAsked && joins && kind === 'inclusive') step.join = { kind: 'matching' };
  if (joins && is(gateway, 'ComplexGateway')) complexJoin(scope, gateway, step);
  if (gateway.instantiate || gateway.eventGatewayType === 'Parallel') {
    scope.translation.error(
      gateway,
      fact('bpmn.unsupported', { parts: [gateway.instantiate ? 'instantiate' : 'eventGatewayType'] }),
    );
  }
  return step;
}

/** The standard tries flows in the order in which their source lists them, and Camunda in the order of the file. */
export function flowsInOrder({ translation }: Scope, element: Element): readonly Element[] {
  const flows = around(element).outgoing(element);
  const listed = new Map((element.outgoing ?? []).map((flow, index) => [flow, index]));
  const isCamunda = /camunda|zeebe|activiti|flowable|operaton/i.test(translation.file.definitions.exporter ?? '');
  if (isCamunda || !flows.every((flow) => listed.has(flow))) return flows;
  return flows.toSorted((a, b) => (listed.get(a) ?? 0) - (listed.get(b) ?? 0));
}

type Leaving = readonly (readonly [flow: Element, path: Path])[];

function ask(scope: Scope, element: Element, exit: Step, leaving: Leaving, level: Level): void {
  const { translation } = scope;
  const isGateway = is(element, 'Gateway');
  const isOpen = ([flow]: Leaving[number]) =>
    isGateway || flow.conditionExpression !== undefined || flow === element.default;
  const task = isGateway ? exit : question(scope, element, 'choice');
  if (task !== exit) {
    level.nodes.push(task);
    level.edges.push(translation.link(exit, task));
    for (const [, path] of leaving) path.source = task.id;
  }
  const captions = leaving.filter(isOpen).map(([flow, path]) => {
    path.label ??= bodyOf(flow.conditionExpression);
    return [path, path.label ?? labelOf(flow.targetRef) ?? flow.targetRef?.id ?? ''] as const;
  });
  askForPaths(scope, task, captions, is(element, 'ExclusiveGateway') ? 'one' : 'several');
  translation.warn(element, fact('bpmn.choiceByHand'));
}

/** Gives the paths that leave an element their conditions and their order. */
export function route(scope: Scope, element: Element, exit: Step, leaving: Leaving, level: Level): void {
  const { translation } = scope;
  if (leaving.length > 1) for (const [priority, [, path]] of leaving.entries()) path.priority = priority;
  if (isLeftToPerson(scope, element)) return ask(scope, element, exit, leaving, level);

  const ignoresConditions = is(element, 'ParallelGateway', 'EventBasedGateway');
  for (const [flow, path] of leaving) {
    const text = bodyOf(flow.conditionExpression);
    const isDefault = flow === element.default;
    if (isDefault && leaving.length > 1) path.isDefault = true;
    if (text === undefined) continue;
    if (ignoresConditions || isDefault || isProse(scope, flow.conditionExpression)) {
      translation.warn(flow, fact('bpmn.conditionIgnored', { text: clip(text) }));
    } else path.condition = conditionOf(scope, flow, flow.conditionExpression);
  }
  if (is(element, 'Gateway')) return;
  const paths = leaving.map(([, path]) => path);
  if (paths.length > 1 || paths.some(({ condition }) => condition)) exit.split = 'all';
  // An activity's default flow stands back only for its conditional flows, and not for its plain ones.
  const fallback = paths.find(({ isDefault }) => isDefault);
  if (!fallback || paths.every(({ condition, isDefault }) => condition || isDefault)) return;
  const conditions = paths.flatMap(({ condition }) => condition ?? []);
  fallback.isDefault = undefined;
  fallback.condition = conditions.map((condition) => `!(${condition})`).join(' && ') || undefined;
}

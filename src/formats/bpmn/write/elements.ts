// The BPMN element that is nearest to each step, and the boundary event for each timeout, timer or catch edge.
import { syntaxOf } from '../../../expression/index.js';
import type { NodeOf, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { hasText, type Optional } from '../../../workflow/optional.js';
import { isExpression, isSide, itemNameOf } from '../../../workflow/reading.js';
import type { Element } from '../model.js';
import type { BpmnDocument } from './document.js';
import type { GatewayType } from './gateways.js';

/** What a step's element depends on, besides the step. */
export interface Setting {
  readonly document: BpmnDocument;
  /** The signals that the workflow sends itself. Any other event is a message. */
  readonly signals: ReadonlySet<unknown>;
  readonly processIds: ReadonlyMap<string, string>;
}

type Described = readonly [type: string, members?: Readonly<Record<string, unknown>>];

/** In JUEL a variable has no root. */
export function toJuel(expression: string): string {
  const bare = expression.replace(
    /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|(?<![\w.])(?:each\.(index|count)\b|(?:context|branch|each)\.)/g,
    (found, counter) =>
      /^['"]/.test(found) ? found : counter === 'index' ? 'loopCounter' : counter ? 'nrOfInstances' : '',
  );
  return `\${${bare}}`;
}

function valueOf(given: Optional<string | number | readonly string[]>): string | undefined {
  const values = [given ?? []].flat().map(String);
  return values.map((value) => (isExpression(value) ? toJuel(value) : value)).join(',') || undefined;
}

/** The name of the signal that the step sends, if it is a constant. */
export function signalOf(node: WorkflowNode): string | undefined {
  const type =
    node.type === 'action' && node.config?.actionType === 'signal' ? node.config.inputs?.['type'] : undefined;
  const term = typeof type === 'string' ? syntaxOf(type) : undefined;
  return term?.kind === 'literal' && typeof term.value === 'string' ? term.value : undefined;
}

const definition = ({ document }: Setting, kind: string, members = {}) => ({
  eventDefinitions: [document.create(`${kind}EventDefinition`, members)],
});

function named(setting: Setting, name: string) {
  const { document, signals } = setting;
  return signals.has(name)
    ? definition(setting, 'Signal', { signalRef: document.shared('Signal', name) })
    : definition(setting, 'Message', { messageRef: document.shared('Message', name) });
}

function action(setting: Setting, node: NodeOf<'action'>, isActivity: boolean): Described {
  const signal = signalOf(node);
  if (signal !== undefined && !isActivity) return ['IntermediateThrowEvent', named(setting, signal)];
  const { actionType, script, scriptFormat } = (node.config ?? {}) as Readonly<Record<string, unknown>>;
  if (actionType === 'script' && typeof script === 'string') {
    return ['ScriptTask', { script, scriptFormat: typeof scriptFormat === 'string' ? scriptFormat : undefined }];
  }
  return ['ServiceTask', { 'camunda:type': 'external', 'camunda:topic': actionType }];
}

/** `isActivity` says that the step has a loop or boundary events, which BPMN does not allow on an event. */
function describe(setting: Setting, node: WorkflowNode, isActivity: boolean, gateway: GatewayType): Described {
  const { document } = setting;
  switch (node.type) {
    case 'start':
      return ['StartEvent'];
    case 'end': {
      const { error, terminate } = node.config ?? {};
      const kind = error
        ? definition(setting, 'Error', { errorRef: document.shared('Error', error) })
        : terminate && definition(setting, 'Terminate');
      return ['EndEvent', kind || {}];
    }
    case 'gateway': {
      const count = gateway === 'Complex' && node.join?.kind === 'threshold' ? node.join.count : undefined;
      return [
        `${gateway}Gateway`,
        { activationCondition: count && document.expression(`activationCount >= ${count}`) },
      ];
    }
    case 'human-task': {
      const { assignee, candidateGroups, due, priority } = node.config ?? {};
      const terms = Object.entries({ assignee, candidateGroups, dueDate: due, priority });
      return ['UserTask', Object.fromEntries(terms.map(([name, value]) => [`camunda:${name}`, valueOf(value)]))];
    }
    case 'action':
      return action(setting, node, isActivity);
    case 'receive-event': {
      const name = hasText(node.config?.eventType) ? node.config.eventType : node.id;
      return isActivity
        ? ['ReceiveTask', { messageRef: document.shared('Message', name) }]
        : ['IntermediateCatchEvent', named(setting, name)];
    }
    case 'wait':
      return isActivity
        ? ['ReceiveTask']
        : [
            'IntermediateCatchEvent',
            definition(setting, 'Timer', { timeDuration: document.expression(node.config?.duration ?? 'PT0S') }),
          ];
    case 'subflow': {
      const call = node.config?.call ?? '';
      return node.config?.workflow
        ? ['SubProcess']
        : ['CallActivity', { calledElement: setting.processIds.get(call) ?? call }];
    }
  }
}

export function elementFor(
  setting: Setting,
  node: WorkflowNode,
  name: string | undefined,
  hasBoundaries: boolean,
  gateway: GatewayType,
): Element {
  const { document } = setting;
  const [type, members] = describe(setting, node, hasBoundaries || Boolean(node.forEach), gateway);
  const loop =
    node.forEach &&
    /Task|SubProcess|Activity/.test(type) &&
    document.create('MultiInstanceLoopCharacteristics', {
      isSequential: node.forEach.oneAtATime === true,
      'camunda:collection': toJuel(node.forEach.in),
      'camunda:elementVariable': itemNameOf(node.forEach),
    });
  const documentation = document.documentation(Reflect.get(node.config ?? {}, 'description'));
  return document.create(type, {
    id: document.idFor(node.id),
    name,
    documentation,
    loopCharacteristics: loop || undefined,
    ...members,
  });
}

function triggerOf(setting: Setting, { on, timer }: WorkflowEdge, host: WorkflowNode) {
  const { document } = setting;
  const timed = (member: string, text: string) => definition(setting, 'Timer', { [member]: document.expression(text) });
  if (on?.error)
    return definition(setting, 'Error', {
      errorRef: on.error === '*' ? undefined : document.shared('Error', on.error),
    });
  if (on) return named(setting, on.event ?? buttonOf(on) ?? '');
  if (timer)
    return timer.every
      ? timed('timeCycle', `R${timer.times ?? ''}/${timer.every}`)
      : timed('timeDuration', timer.after);
  const { timeout, deadline } = (host.config ?? {}) as { timeout?: string; deadline?: string };
  return deadline ? timed('timeDate', toJuel(deadline)) : timed('timeDuration', timeout ?? '');
}

const buttonOf = (on: WorkflowEdge['on']) => (typeof on?.button === 'string' ? on.button : undefined);

export function boundaryFor(setting: Setting, edge: WorkflowEdge, host: WorkflowNode, attachedToRef: Element): Element {
  return setting.document.create('BoundaryEvent', {
    id: setting.document.idFor(`${edge.id}-event`),
    name: buttonOf(edge.on),
    attachedToRef,
    cancelActivity: !isSide(edge),
    ...triggerOf(setting, edge, host),
  });
}

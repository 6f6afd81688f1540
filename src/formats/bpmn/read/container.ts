// A process or a subprocess: each element becomes a fragment, and the flows connect them.
import { fact } from '../../../messages/fact.js';
import { definitionsOf, type Element, hasKind, is, kindOf, labelOf } from '../model.js';
import { compensation, doneStep, isCompensationHandler } from './compensation.js';
import { addTo, alone, type Fragment, type Level, type Step } from './drawing.js';
import { catchEvent, throwEvent } from './events.js';
import { extension } from './extensions.js';
import { flowsInOrder, gatewayStep, route } from './gateways.js';
import { repeated } from './loops.js';
import { mappingsOf, outputStep, type Values, withInputs } from './mappings.js';
import { laneOf } from './people.js';
import { addStart, startEvent } from './starts.js';
import { around, linkTarget, startsOf, structureOf } from './structure.js';
import { callActivity, humanTask, receiveTask, scriptTask, serviceTask } from './tasks.js';
import type { Scope } from './translation.js';
import { hostFor, type Trigger, triggersOf } from './triggers.js';

function subprocess(scope: Scope, element: Element, inputs: Values): Fragment {
  const { translation } = scope;
  if (!element.flowElements?.length && translation.isSketch) {
    translation.warn(element, fact('bpmn.callByHand'));
    return alone(humanTask(scope, element, inputs));
  }
  if (is(element, 'AdHocSubProcess')) translation.error(element, fact('bpmn.adHoc'));
  const step = translation.step(element, 'subflow');
  step.config['workflow'] = levelOf({ ...scope, lane: laneOf(scope, element) }, element);
  if (inputs.size === 0) return alone(step);
  translation.warn(element, fact('bpmn.inputsShared'));
  return translation.sequence(translation.setter(element, 'inputs', Object.fromEntries(inputs)), step);
}

function task(scope: Scope, element: Element, inputs: Values): Step {
  if (is(element, 'CallActivity')) return callActivity(scope, element, inputs);
  if (is(element, 'ScriptTask')) return scriptTask(scope, element, inputs);
  if (is(element, 'ServiceTask', 'SendTask', 'BusinessRuleTask')) return serviceTask(scope, element, inputs);
  if (is(element, 'ReceiveTask')) return receiveTask(scope, element, element.messageRef);
  return humanTask(scope, element, inputs);
}

function activity(outer: Scope, element: Element): Fragment {
  return repeated(outer, element, (scope) => {
    const inputs = mappingsOf(scope, element, 'input');
    const isSubprocess = is(element, 'SubProcess');
    const inner = isSubprocess ? scope : withInputs(scope, inputs);
    const work = isSubprocess ? subprocess(scope, element, inputs) : task(inner, element, inputs);
    // Camunda 8 reads a call's outputs in the called process, so the call has them.
    return scope.translation.sequence(
      work,
      extension(element, 'zeebe:calledElement') ? undefined : outputStep(inner, element),
    );
  });
}

function checkTokens({ translation }: Scope, element: Element, entry: Step): void {
  const { startQuantity = 1, completionQuantity = 1 } = element;
  const isJoin = startQuantity > 1 && startQuantity === around(element).incoming(element).length;
  if (isJoin) entry.join = { kind: 'wait_all' };
  if (completionQuantity !== 1 || (startQuantity !== 1 && !isJoin)) translation.error(element, fact('bpmn.quantity'));
}

/** An event that is attached to a step. Its flows leave from that step. */
interface Attached {
  readonly host: Step;
  readonly triggers: readonly Trigger[];
}

function activityWithEvents(scope: Scope, element: Element, attached: Map<Element, Attached>): Fragment {
  const events = around(element)
    .boundaries(element)
    .filter((event) => !hasKind(event, 'Compensate'));
  let fragment = activity(scope, element);
  if (events.length > 0) {
    const host = hostFor(scope, element, fragment, events);
    for (const event of events)
      attached.set(event, { host, triggers: triggersOf(scope, event, host, event.cancelActivity === false) });
    fragment = alone(host);
  }
  checkTokens(scope, element, fragment.entry);
  return scope.translation.sequence(fragment, doneStep(scope, element));
}

function fragmentOf(scope: Scope, element: Element, attached: Map<Element, Attached>): Fragment {
  if (is(element, 'Activity')) return activityWithEvents(scope, element, attached);
  if (is(element, 'Gateway')) return alone(gatewayStep(scope, element));
  if (is(element, 'StartEvent')) return startEvent(scope, element);
  if (is(element, 'CatchEvent')) return catchEvent(scope, element);
  if (!is(element, 'ThrowEvent'))
    scope.translation.error(element, fact('bpmn.unsupported', { parts: [element.$type] }));
  return throwEvent(scope, element, (...asked) => compensation(...asked, activity));
}

const definitionsToRace = (element: Element) =>
  is(element, 'ReceiveTask') ? [asDefinition(element)] : definitionsOf(element);
const asDefinition = ({ messageRef }: Element) => ({ $type: 'bpmn:MessageEventDefinition', messageRef }) as Element;

/**
 * Behind an event-based gateway one event waits, and the others interrupt it. A message waits if there is one, since
 * only a receiver saves what its event carries. Gives the one that waits, for each of the others.
 */
function racesIn(container: Element): Map<Element, Element> {
  const structure = structureOf(container);
  const races = new Map<Element, Element>();
  for (const gateway of structure.nodes.filter((node) => is(node, 'EventBasedGateway'))) {
    const events = structure.outgoing(gateway).flatMap(({ targetRef }) => targetRef ?? []);
    const having = (kind: string) =>
      events.find((event) => definitionsToRace(event).some((each) => kindOf(each) === kind));
    const waiting = having('Message') ?? having('Signal') ?? events[0];
    for (const event of events) if (waiting && event !== waiting && !races.has(waiting)) races.set(event, waiting);
  }
  return races;
}

/** Leads the element's flows on from `exit`. With none, its branch ends there. */
function connect(scope: Scope, element: Element, exit: Step, { fragments, level }: Parts): void {
  const { translation } = scope;
  const isLink = is(element, 'ThrowEvent') && hasKind(element, 'Link');
  const catcher = isLink ? linkTarget(element) : undefined;
  const linked = catcher && fragments.get(catcher);
  if (linked) return void level.edges.push(translation.link(exit, linked.entry));
  if (isLink) translation.error(element, fact('bpmn.linkNowhere'));

  const leaving = flowsInOrder(scope, element).flatMap((flow) => {
    const target = flow.targetRef && fragments.get(flow.targetRef);
    if (target) return [[flow, translation.flow(flow, exit, target.entry)] as const];
    if (!is(element, 'EventBasedGateway')) translation.error(flow, fact('bpmn.looseFlow'));
    return [];
  });
  for (const [, path] of leaving) level.edges.push(path);
  if (leaving.length > 0) return route(scope, element, exit, leaving, level);
  if (exit.type === 'end') return;
  const end = translation.helper(element, 'end', 'end');
  addTo(level, { nodes: [end], edges: [translation.link(exit, end)] });
}

/** An event with one way to come and one plain flow is just a path. Any other gets a step for its flows to leave. */
function connectAttached(scope: Scope, event: Element, { host, triggers }: Attached, parts: Parts): void {
  const { translation } = scope;
  const [flow, ...others] = around(event).outgoing(event);
  const target = flow?.targetRef && parts.fragments.get(flow.targetRef);
  if (flow && target && others.length === 0 && triggers.length === 1 && !flow.conditionExpression) {
    const path = Object.assign(translation.flow(flow, host, target.entry), triggers[0]);
    path.label = [labelOf(event), path.label].filter(Boolean).join(': ') || undefined;
    translation.places.set(event, path);
    return void parts.level.edges.push(path);
  }
  const junction = translation.junction(event);
  addTo(parts.level, {
    nodes: [junction],
    edges: triggers.map((trigger) => translation.link(host, junction, trigger)),
  });
  connect(scope, event, junction, parts);
}

interface Parts {
  readonly fragments: Map<Element, Fragment>;
  readonly level: Level;
}

/** The container's own steps become one subflow, which the handlers' start events are attached to. */
function withHandlers(
  scope: Scope,
  container: Element,
  body: Level,
  start: Step,
  handlers: readonly Element[],
  keepOpen: boolean,
): Level {
  if (handlers.length === 0) return body;
  const { translation } = scope;
  const innerStart = translation.helper(container, 'start', 'start');
  [innerStart.split, start.split] = [start.split, undefined];
  for (const path of body.edges) if (path.source === start.id) path.source = innerStart.id;
  const group = translation.group(container, {
    nodes: body.nodes.map((step) => (step === start ? innerStart : step)),
    edges: body.edges,
  });
  const host = hostFor(scope, container, alone(group), handlers.flatMap(startsOf));
  const { nodes, edges } = translation.sequence(start, host, translation.helper(container, 'end', 'end'));
  const level = { nodes, edges };
  for (const handler of handlers) {
    const work = translation.sequence(activity(scope, handler), translation.helper(handler, 'end', 'end'));
    addTo(level, work);
    if (startsOf(handler).length !== 1) translation.error(handler, fact('bpmn.noBeginning'));
    for (const event of startsOf(handler)) {
      for (const trigger of triggersOf(scope, event, host, keepOpen))
        level.edges.push(translation.link(host, work.entry, { ...trigger, label: labelOf(event) }));
    }
  }
  return level;
}

export function levelOf(scope: Scope, container: Element): Level {
  const { translation } = scope;
  const structure = structureOf(container);
  for (const flow of structure.looseFlows) translation.error(flow, fact('bpmn.looseFlow'));
  for (const event of structure.looseBoundaries) translation.error(event, fact('bpmn.looseBoundary'));

  const parts: Parts = { fragments: new Map(), level: { nodes: [], edges: [] } };
  const { fragments, level } = parts;
  const races = racesIn(container);
  const attached = new Map<Element, Attached>();
  for (const node of structure.nodes) {
    if (!races.has(node) && !(node.isForCompensation && structure.incoming(node).length === 0))
      fragments.set(node, fragmentOf(scope, node, attached));
  }
  for (const [event, waiting] of races) {
    const host = fragments.get(waiting)?.entry;
    if (
      !is(event, 'IntermediateCatchEvent', 'ReceiveTask') ||
      hasKind(event, 'Conditional') ||
      structure.boundaries(event).length > 0
    )
      translation.error(event, fact('bpmn.race'));
    if (host) attached.set(event, { host, triggers: triggersOf(scope, event, host, false, definitionsToRace(event)) });
  }
  for (const fragment of fragments.values()) addTo(level, fragment);
  for (const [element, { exit }] of fragments) connect(scope, element, exit, parts);
  for (const [event, attachment] of attached) connectAttached(scope, event, attachment, parts);
  const start = addStart(scope, container, fragments, level);

  // A handler that interrupts also ends those that do not, so it is attached further out.
  const handlers = structure.eventSubprocesses.filter((handler) => !isCompensationHandler(handler));
  const runsBeside = (handler: Element) => startsOf(handler).some(({ isInterrupting }) => isInterrupting === false);
  const beside = handlers.filter(runsBeside);
  for (const end of beside.length > 0 ? structure.nodes : [])
    if (hasKind(end, 'Terminate')) translation.error(end, fact('bpmn.terminateBeside'));
  const inner = withHandlers(scope, container, level, start, beside, true);
  return withHandlers(
    scope,
    container,
    inner,
    start,
    handlers.filter((handler) => !runsBeside(handler)),
    false,
  );
}

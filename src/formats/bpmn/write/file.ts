// Writes a workflow as BPMN. Each element also holds its step or path whole, for the way back: see ../kept.ts.
import { fact } from '../../../messages/fact.js';
import { FileError } from '../../../snapshot/file-error.js';
import { inspect } from '../../../workflow/compile.js';
import type { Drawing, Workflow, WorkflowEdge, WorkflowNode } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import { errorsIn } from '../../../workflow/problems.js';
import { isFlow, isWaitingStep, nameOf } from '../../../workflow/reading.js';
import { allEdges, allNodes, drawingOf } from '../../../workflow/subflows.js';
import { type Element, elementsIn, is } from '../model.js';
import { BpmnDocument } from './document.js';
import { boundaryFor, elementFor, type Setting, signalOf, toJuel } from './elements.js';
import { type Explicit, withGateways } from './gateways.js';
import { diagramOf } from './layout.js';

/** A draft can be exported with other errors, but with these it has no drawing. */
const UNDRAWABLE =
  /^(?:DUPLICATE_(?:NODE|EDGE|WORKFLOW)_ID|INVALID_EDGE_(?:SOURCE|TARGET)|INVALID_(?:TIMER|CATCH|TIMEOUT)_EDGE|MISSING_WORKFLOW_ID|EMPTY_WORKFLOW)$/;

function inspected(workflow: Workflow) {
  const { indexed, problems } = inspect(workflow);
  const fault = errorsIn(problems).find(({ code }) => !indexed || UNDRAWABLE.test(code));
  if (fault) throw new FileError('INVALID_WORKFLOW', fact('bpmn.cannotExport', { cause: fault.message }));
  return indexed;
}

const textOf = (text: unknown) => (typeof text === 'string' ? text : undefined);

function settingsOf(node: WorkflowNode): object {
  const drawing = drawingOf(node);
  return { ...node, position: undefined, ...(drawing && { config: { ...node.config, workflow: undefined } }) };
}

function fill(setting: Setting, container: Element, drawing: Drawing, explicit: (drawing: Drawing) => Explicit): void {
  const { document } = setting;
  const { nodes, edges, gatewayTypes, added } = explicit(drawing);
  const hosts = new Set(edges.filter((edge) => !isFlow(edge)).map(({ source }) => source));
  const steps = new Map(
    nodes.map((node) => {
      const name = node.name ? nameOf(node) : undefined;
      return [
        node.id,
        {
          node,
          element: elementFor(setting, node, name, hosts.has(node.id), gatewayTypes.get(node.id) ?? 'Exclusive'),
        },
      ];
    }),
  );
  const boundaries: Element[] = [];
  const list = (element: Element, member: string) =>
    (element as unknown as { get(name: string): Element[] }).get(member);
  const flows = new Map<WorkflowEdge, Element>();
  for (const edge of edges.toSorted((a, b) => (a.priority ?? 0) - (b.priority ?? 0))) {
    const [from, to] = [steps.get(edge.source), steps.get(edge.target)];
    if (!from || !to) continue;
    const sourceRef =
      isFlow(edge) || !isWaitingStep(from.node) ? from.element : boundaryFor(setting, edge, from.node, from.element);
    if (sourceRef !== from.element) boundaries.push(sourceRef);
    const conditionExpression =
      isFlow(edge) && !edge.isDefault && hasText(edge.condition)
        ? document.expression(toJuel(edge.condition))
        : undefined;
    const flow = document.create('SequenceFlow', {
      id: document.idFor(edge.id),
      name: textOf(edge.label),
      sourceRef,
      targetRef: to.element,
      conditionExpression,
    });
    if (edge.isDefault && is(sourceRef, 'Gateway')) Object.assign(sourceRef, { default: flow });
    list(sourceRef, 'outgoing').push(flow);
    list(to.element, 'incoming').push(flow);
    flows.set(edge, flow);
  }
  const flowElements = [
    ...[...steps.values()].map(({ element }) => element),
    ...boundaries,
    ...edges.flatMap((edge) => flows.get(edge) ?? []),
  ];
  for (const element of flowElements) Object.assign(element, { $parent: container });
  Object.assign(container, { flowElements });

  for (const [edge, flow] of flows)
    if (!added.has(edge)) document.keep(flow, { ...edge, source: undefined, target: undefined });
  for (const { node, element } of steps.values()) {
    document.keep(element, settingsOf(node));
    const inside = drawingOf(node);
    if (inside) fill(setting, element, inside, explicit);
  }
}

/** Throws a `FileError` if the workflow is too broken to be drawn. */
export async function writeBpmn(main: Workflow): Promise<string> {
  inspected(main);
  const document = new BpmnDocument();
  const all = [main, ...(main.workflows ?? [])];
  const processIds = new Map(all.map(({ id }) => [id, document.idFor(id)]));
  const signals = new Set(all.flatMap((workflow) => allNodes(workflow).map(signalOf)));
  for (const workflow of all) {
    const indexed = inspected({ ...workflow, workflows: main.workflows?.filter((other) => other !== workflow) });
    const ids = new Set([...allNodes(workflow), ...allEdges(workflow)].map(({ id }) => id));
    const newId = (stem: string): string => (ids.size < ids.add(stem).size ? stem : newId(`${stem}_`));
    const waitsUnwritten = (id: string) => indexed?.nodes.get(id)?.join?.inferred === true;
    const process = document.create('Process', {
      id: processIds.get(workflow.id),
      name: textOf(workflow.name),
      isExecutable: true,
      documentation: document.documentation(workflow.description),
    });
    fill({ document, signals, processIds }, process, workflow, (drawing) =>
      withGateways(drawing, waitsUnwritten, newId),
    );
    document.keep(process, { ...workflow, nodes: undefined, edges: undefined, workflows: undefined });
    document.roots.push(process);
    for (const container of [process, ...elementsIn(process).filter((each) => is(each, 'SubProcess'))]) {
      document.diagrams.push(diagramOf(document, container));
    }
  }
  return document.toXml();
}

// A BPMN file as bpmn-moddle holds it. One type serves every element, with the members that are read here.

export interface Element {
  /** As in `bpmn:UserTask`. */
  readonly $type: string;
  readonly $parent?: Element;
  /** The attributes that BPMN does not define, as in `camunda:assignee`. */
  readonly $attrs?: Readonly<Record<string, string>>;
  $instanceOf(type: string): boolean;
  readonly id?: string;
  readonly name?: string;
  readonly documentation?: readonly Element[];
  readonly text?: string;
  readonly extensionElements?: { readonly values?: readonly Extension[] };

  // The file, a process or a subprocess
  readonly exporter?: string;
  readonly rootElements?: readonly Element[];
  readonly participants?: readonly Element[];
  readonly messageFlows?: readonly Element[];
  readonly processRef?: Element;
  readonly isExecutable?: boolean;
  readonly flowElements?: readonly Element[];
  readonly artifacts?: readonly Element[];
  readonly laneSets?: readonly Element[];
  readonly lanes?: readonly Element[];
  readonly childLaneSet?: Element;
  readonly flowNodeRef?: readonly Element[];
  readonly triggeredByEvent?: boolean;

  // Flows and gateways
  readonly sourceRef?: Element;
  readonly targetRef?: Element;
  readonly outgoing?: readonly Element[];
  readonly default?: Element;
  readonly conditionExpression?: Element;
  readonly activationCondition?: Element;
  readonly instantiate?: boolean;
  readonly eventGatewayType?: string;

  // Activities
  readonly script?: string;
  readonly scriptFormat?: string;
  readonly calledElement?: string;
  readonly resources?: readonly Element[];
  readonly resourceRef?: Element;
  readonly resourceAssignmentExpression?: { readonly expression?: Element };
  readonly startQuantity?: number;
  readonly completionQuantity?: number;
  readonly isForCompensation?: boolean;
  readonly dataInputAssociations?: readonly Element[];
  readonly dataOutputAssociations?: readonly Element[];
  readonly ioSpecification?: { readonly dataInputs?: readonly Element[]; readonly dataOutputs?: readonly Element[] };
  readonly assignment?: readonly Element[];
  readonly transformation?: Element;

  // Loops
  readonly loopCharacteristics?: Element;
  readonly isSequential?: boolean;
  readonly behavior?: string;
  readonly loopCardinality?: Element;
  readonly loopDataInputRef?: Element;
  readonly loopDataOutputRef?: Element;
  readonly inputDataItem?: Element;
  readonly completionCondition?: Element;
  readonly loopCondition?: Element;
  readonly loopMaximum?: number;
  readonly testBefore?: boolean;

  // Events
  readonly eventDefinitions?: readonly Element[];
  readonly eventDefinitionRef?: readonly Element[];
  readonly attachedToRef?: Element;
  readonly cancelActivity?: boolean;
  readonly isInterrupting?: boolean;
  readonly parallelMultiple?: boolean;
  readonly timeDuration?: Element;
  readonly timeDate?: Element;
  readonly timeCycle?: Element;
  readonly condition?: Element;
  readonly messageRef?: Element;
  readonly signalRef?: Element;
  readonly errorRef?: Element;
  readonly errorCode?: string;
  readonly escalationRef?: Element;
  readonly escalationCode?: string;
  readonly activityRef?: Element;
  readonly waitForCompletion?: boolean;
  readonly target?: Element;

  // Expressions
  readonly body?: string;
  readonly language?: string;

  // The diagram
  readonly diagrams?: readonly Element[];
  readonly plane?: { readonly planeElement?: readonly Element[] };
  readonly bpmnElement?: Element;
  readonly bounds?: Bounds;
}

export interface Bounds {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** An element of another namespace. Its attributes are its other members. */
export interface Extension {
  readonly $type: string;
  readonly $body?: string;
  readonly $children?: readonly Extension[];
}

export const NAMESPACES = {
  anabranch: 'urn:anabranch:bpmn:1',
  camunda: 'http://camunda.org/schema/1.0/bpmn',
  zeebe: 'http://camunda.org/schema/zeebe/1.0',
} as const;

/** Whether the element is of one of the types, or of a subtype. They are written without `bpmn:`. */
export function is(element: Element | undefined, ...types: string[]): boolean {
  return types.some((type) => element?.$instanceOf(`bpmn:${type}`) === true);
}

/** On one line: a modeller breaks a name to fit its box. */
export function labelOf(element: Element | undefined): string | undefined {
  return element?.name?.replace(/\s+/g, ' ').trim() || undefined;
}

export function bodyOf(expression: Element | undefined): string | undefined {
  return expression?.body?.trim() || undefined;
}

export function documentationOf({ documentation = [] }: Element): string {
  return documentation.flatMap(({ text }) => text?.trim() || []).join('\n\n');
}

export function definitionsOf(event: Element): Element[] {
  return [...(event.eventDefinitions ?? []), ...(event.eventDefinitionRef ?? [])];
}

/** `Timer` for a timer's definition, and so on. */
export function kindOf(definition: Element): string {
  return definition.$type.slice('bpmn:'.length, -'EventDefinition'.length);
}

export function hasKind(event: Element, kind: string): boolean {
  return definitionsOf(event).some((definition) => kindOf(definition) === kind);
}

/** Everything in a process or a subprocess, at any depth, outer elements first. */
export function elementsIn(container: Element): Element[] {
  const all = [...(container.flowElements ?? [])];
  for (const element of all) for (const inner of element.flowElements ?? []) all.push(inner);
  return all;
}

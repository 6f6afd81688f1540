// Whatever the translation has not taken up gets a note, so that nothing is dropped in silence.
import { fact } from '../../../messages/fact.js';
import { clip } from '../../../workflow/report.js';
import { definitionsOf, documentationOf, type Element, elementsIn, is, labelOf } from '../model.js';
import { unread } from './extensions.js';
import { lineIn, type Skipped } from './parse.js';
import { associationsIn } from './structure.js';
import type { Translation } from './translation.js';

/** These tune an engine or an editor, and do not change what a process does. */
const WITHOUT_EFFECT =
  /^(?:xmlns|:xmlns|xsi:|anabranch:|modeler:|camunda:(?:async|exclusive|jobPriority|taskPriority|historyTimeToLive|versionTag|isStartableInTasklist|modelerTemplate|diagramRelationId|failedJobRetryTimeCycle|formRef|formFieldValidation|mapDecisionResult|decisionRef[A-Z]|calledElement(?:Binding|Version)|initiator)|zeebe:(?:userTask$|userTaskForm|modelerTemplate|versionTag))/;
/** These are only for a person or a tool to read. */
const INFORMATIVE =
  /^(?:camunda:(?:properties|error(?:Code|Message)Variable|escalationCodeVariable|variable(?:Name|Events))|zeebe:properties)$/;

function noteExtensions(translation: Translation, element: Element, others: Set<string>): void {
  const owners = [
    element,
    ...definitionsOf(element),
    ...(element.loopCharacteristics ? [element.loopCharacteristics] : []),
  ];
  const names = owners.flatMap(unread).filter((name) => !WITHOUT_EFFECT.test(name));
  const own = names.filter((name) => /^(?:camunda|zeebe):/.test(name));
  const [harmless, lost] = [true, false].map((is) =>
    own
      .filter((name) => INFORMATIVE.test(name) === is)
      .slice(0, 10)
      .map(clip),
  ) as [string[], string[]];
  if (lost.length > 0) translation.error(element, fact('bpmn.unsupported', { parts: lost }));
  if (harmless.length > 0) translation.warn(element, fact('bpmn.leftOut', { parts: harmless }));
  for (const name of names) if (!own.includes(name)) others.add(clip(name.split(':')[0] ?? ''));
}

function noteData(translation: Translation, element: Element): void {
  const associations = [...(element.dataInputAssociations ?? []), ...(element.dataOutputAssociations ?? [])];
  if (associations.some(({ assignment, transformation }) => assignment?.length || transformation)) {
    translation.error(element, fact('bpmn.unsupported', { parts: ['dataAssociation'] }));
  }
  const isNamedData =
    is(element, 'DataObjectReference', 'DataStoreReference') || (is(element, 'DataObject') && labelOf(element));
  for (const data of [
    ...(element.ioSpecification?.dataInputs ?? []),
    ...(element.ioSpecification?.dataOutputs ?? []),
  ]) {
    if (is(element, 'Process') && labelOf(data)) translation.warn(data, fact('bpmn.data'));
  }
  if (isNamedData) translation.warn(element, fact('bpmn.data'));
  if (is(element, 'SequenceFlow') && documentationOf(element))
    translation.warn(element, fact('bpmn.leftOut', { parts: ['documentation'] }));
  if (element.isForCompensation && !translation.places.has(element))
    translation.warn(element, fact('bpmn.handlerUnused'));
}

/** A text annotation joins the instructions of its task. Gives those that stand anywhere else. */
export function placeAnnotations(translation: Translation, isMain: boolean): string[] {
  const { file, process } = translation;
  const shared = isMain ? (file.definitions.rootElements ?? []).filter((root) => is(root, 'Collaboration')) : [];
  const ties = associationsIn(file);
  const placed = new Set<Element>();
  for (const [element, part] of translation.places) {
    if (!('type' in part) || part.type !== 'human-task') continue;
    for (const note of (ties.get(element) ?? []).filter((each) => is(each, 'TextAnnotation'))) {
      part.config['description'] = [part.config['description'], note.text?.trim()].filter(Boolean).join('\n\n');
      placed.add(note);
    }
  }
  return [...shared, process, ...elementsIn(process)]
    .flatMap(({ artifacts = [] }) => artifacts)
    .flatMap((note) => {
      const text = placed.has(note) || !is(note, 'TextAnnotation') ? undefined : note.text?.trim();
      const about = labelOf(ties.get(note)?.[0]);
      return text ? [about ? `${about}: ${text}` : text] : [];
    });
}

/** References that only repeat what the flows say, or that nothing here follows. */
const IDLE_REFERENCES =
  /:(?:incoming|outgoing|flowNodeRef|source|itemSubjectRef|dataObjectRef|dataStoreRef|operationRef|categoryValueRef|dataInputRefs|dataOutputRefs|inputSetRefs|outputSetRefs)$/;

function noteSkipped(
  translation: Translation,
  { element, error, message, property = '', value = '' }: Skipped,
  isMain: boolean,
): void {
  if (error && isMain) {
    const [, part = ''] = /^unparsable content (<[^\s>]*)?/.exec(message) ?? [];
    const cause = fact('bpmn.unreadable', { line: lineIn(message), cause: clip(error.message) });
    const isLayout =
      /(?:di|dc):|Bounds|waypoint|BPMN[A-Z]/.test(part) || error.message.startsWith('unexpected body text');
    if (isLayout) translation.warn(translation.process, cause);
    else translation.error(translation.process, cause);
  }
  if (
    !element ||
    error ||
    IDLE_REFERENCES.test(property) ||
    (message.startsWith('unresolved') && is(element, 'SequenceFlow'))
  )
    return;
  let owner: Element | undefined = element;
  while (owner && !is(owner, 'FlowNode'))
    owner = is(owner, 'DataAssociation', 'Artifact', 'SequenceFlow') ? undefined : owner.$parent;
  let process = owner;
  while (process && !is(process, 'Process')) process = process.$parent;
  if (!owner || process !== translation.process) return;
  if (message.startsWith('unresolved')) translation.error(owner, fact('bpmn.unresolved', { id: clip(value) }));
}

export function noteLeftovers(translation: Translation, isMain: boolean): void {
  const { file, process } = translation;
  const elements = elementsIn(process);
  const others = new Set<string>();
  for (const element of [process, ...elements]) {
    noteExtensions(translation, element, others);
    noteData(translation, element);
  }
  if (others.size > 0) translation.warn(process, fact('bpmn.leftOut', { parts: [...others].slice(0, 10) }));
  for (const skipped of file.skipped) noteSkipped(translation, skipped, isMain);

  const own = new Set<Element | undefined>(elements);
  const isPool = (end: Element | undefined) =>
    end?.processRef === process || (isMain && is(end, 'Participant') && !end?.processRef?.flowElements);
  for (const flow of (file.definitions.rootElements ?? []).flatMap(({ messageFlows = [] }) => messageFlows)) {
    const ends = [flow.sourceRef, flow.targetRef];
    const here =
      ends.find((end) => own.has(end)) ?? (ends.every((end) => is(end, 'Participant')) ? ends.find(isPool) : undefined);
    const other = ends.find((end) => end !== here);
    if (here) translation.warn(here, fact('bpmn.messageFlow', { other: clip(labelOf(other) ?? other?.id ?? '') }));
  }
}

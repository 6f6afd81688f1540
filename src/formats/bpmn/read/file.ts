// Reads a BPMN file. docs/formats.md says what each element becomes.
import { fact } from '../../../messages/fact.js';
import { FileError } from '../../../snapshot/file-error.js';
import { inspect, isDefinition } from '../../../workflow/compile.js';
import type { Workflow } from '../../../workflow/format.js';
import { copyJson } from '../../../workflow/json.js';
import { type Conversion, type Converted, conclude, type Note } from '../../conversion.js';
import { hasKept, keptIn } from '../kept.js';
import { documentationOf, type Element, elementsIn, labelOf } from '../model.js';
import { calledFirst, calls, givenTo, nameAllValues, type Translated } from './calls.js';
import { levelOf } from './container.js';
import { type Level, levelsIn } from './drawing.js';
import { noteLeftovers, placeAnnotations } from './leftovers.js';
import { type Parsed, parse } from './parse.js';
import { place } from './positions.js';
import { editedIn, restore } from './restore.js';
import { Translation } from './translation.js';
import { addRechecks, askForMissingValues } from './variables.js';

function translate(file: Parsed, process: Element): Translated {
  const translation = new Translation(file, process);
  const top = levelOf({ translation, names: new Map() }, process);
  const notes = translation.notes.splice(0);
  const unedited = restore(translation, top);
  for (const note of notes) if (!unedited.has(note.element)) translation.notes.push(note);
  return { translation, top };
}

/** One that no other calls, and that is meant to run if any is. Among equals it is the largest. */
function mainOf(all: readonly Translated[]): Translated | undefined {
  const rank = (each: Translated) =>
    [
      !all.some((other) => other !== each && calls(other, each)),
      !each.translation.isSketch,
      elementsIn(each.translation.process).length,
    ].map(Number);
  const ranks = new Map(all.map((each) => [each, rank(each)]));
  const order = (a: Translated, b: Translated) =>
    (ranks.get(b) ?? []).map((value, at) => value - (ranks.get(a)?.[at] ?? 0)).find(Boolean) ?? 0;
  return all.toSorted(order)[0];
}

type Head = Omit<Workflow, 'nodes' | 'edges'>;

/** The members of the workflow itself. A process knows nothing of rounds, so its values stand until they are replaced. */
function headOf(translation: Translation, annotations: readonly string[], title: string | undefined): Head {
  const { file, process } = translation;
  const id = process.id ?? 'process';
  const name = translation.name ?? labelOf(file.definitions) ?? title ?? id;
  const description = [documentationOf(process), ...annotations].filter(Boolean).join('\n\n') || undefined;
  const kept = keptIn(process);
  if (!kept || !isDefinition({ ...kept.value, nodes: [], edges: [] })) {
    if (hasKept(process)) translation.error(process, fact('bpmn.keptUnreadable'));
    return { id, name, description, defaults: { freshRounds: false, onError: 'incident' } };
  }
  const edited = editedIn(process, kept);
  return {
    ...(kept.value as Head),
    ...(kept.for !== process.id && { id }),
    ...(edited.has('name') && { name }),
    ...((edited.has('documentation') || annotations.length > 0) && { description }),
  };
}

/** Where BPMN's flows meet with no gateway to wait, the step runs for each token. Anabranch wants that said. */
function declareMerges(workflow: () => Workflow, top: Level): void {
  const { problems } = inspect(workflow());
  const steps = levelsIn(top).flatMap(({ nodes }) => nodes);
  const lonely = new Set(problems.flatMap(({ code, nodeId }) => (code === 'JOIN_WITHOUT_SPLIT' ? [nodeId] : [])));
  const merges = new Set<string>();
  if (problems.some(({ code }) => code === 'JOIN_NOT_DECLARED')) {
    const targets = new Set<string>();
    for (const { target } of levelsIn(top).flatMap(({ edges }) => edges))
      (targets.has(target) ? merges : targets).add(target);
  }
  for (const step of steps) {
    const isInclusive = step.config['kind'] === 'inclusive' ? !step.join : step.join?.kind === 'matching';
    if (isInclusive && lonely.has(step.id)) step.join = { kind: 'immediate' };
    if (merges.has(step.id) && step.type !== 'gateway' && step.type !== 'end') step.join ??= { kind: 'immediate' };
  }
}

function finish({ translation, top }: Translated, isMain: boolean, title: string | undefined): Converted {
  const head = headOf(translation, placeAnnotations(translation, isMain), title);
  noteLeftovers(translation, isMain);
  place(translation, top);
  const workflow = () => copyJson({ ...head, nodes: top.nodes, edges: top.edges }) as Workflow;
  declareMerges(workflow, top);

  // A note must name an element, and only some elements must have an id.
  const idOf = (element: Element | undefined): string => element?.id ?? (element ? idOf(element.$parent) : '');
  const partOf = (element: Element) =>
    translation.places.get(element) ??
    translation.places.get(element.attachedToRef ?? element.sourceRef ?? element.$parent ?? element);
  const said = new Set<string>();
  const notes = translation.notes.flatMap(({ severity, element, message }): Note[] => {
    const part = partOf(element);
    const note = {
      severity,
      elementId: idOf(element),
      message,
      ...(part && ('type' in part ? { nodeId: part.id } : { edgeId: part.id })),
    };
    return said.size === said.add(JSON.stringify(note)).size ? [] : [note];
  });
  const origins = new Map([...translation.origins].map(([part, element]) => [`${'type' in part} ${part.id}`, element]));
  return {
    workflow: workflow(),
    notes,
    elementAt({ nodeId, edgeId }) {
      const id = edgeId ?? nodeId ?? '';
      return idOf(
        origins.get(`${edgeId === undefined} ${id}`) ?? origins.get(`true ${id.split('/')[0]}`) ?? translation.process,
      );
    },
  };
}

/** `title` names a process that has no name. Throws a `FileError` if the file cannot be read at all. */
export async function readBpmn(source: string | Uint8Array, title?: string): Promise<Conversion> {
  const file = await parse(source);
  const all = file.processes
    .filter(({ flowElements }) => flowElements?.length)
    .map((process) => translate(file, process));
  const main = mainOf(all);
  if (!main) throw new FileError('FOREIGN', fact('bpmn.noProcess'));
  for (const each of calledFirst(all)) {
    nameAllValues(each, all);
    if (!keptIn(each.translation.process)) askForMissingValues(each.translation, each.top, givenTo(each, all));
    addRechecks(each.translation, each.top);
  }
  return conclude([
    finish(main, true, title),
    ...all.filter((each) => each !== main).map((each) => finish(each, false, undefined)),
  ]);
}

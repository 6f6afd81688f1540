// A process reads variables that some program or outside form would set. Here each must be asked for somewhere.
import { fact } from '../../../messages/fact.js';
import { t } from '../../../messages/t.js';
import { answersByKey, isInReach, keysReadBy, stepKeys } from '../../../workflow/answers.js';
import { append, reach } from '../../../workflow/collections.js';
import { type ExpressionSite, expressionsOf } from '../../../workflow/expressions.js';
import type { Field } from '../../../workflow/fields/field.js';
import type { Workflow } from '../../../workflow/format.js';
import { declaredFields, isFlow } from '../../../workflow/reading.js';
import { clip } from '../../../workflow/report.js';
import { member } from '../expressions/text.js';
import { asDrawing, asNode, insideOf, type Level, levelsIn, type Path, type Step } from './drawing.js';
import type { Translation } from './translation.js';
import { signalConfig } from './triggers.js';
import { kindOfField, usesIn } from './value-kinds.js';

/** Past this much searching, the remaining values are asked for at the start. */
const SEARCH_STEPS = 1_000_000;

export const savedIn = (top: Level) => answersByKey(asDrawing(top) as Workflow);

function addField(step: Step, field: Field): void {
  const list = step.type === 'start' ? 'inputs' : 'outputs';
  ((step.config[list] ??= []) as Field[]).push(field);
}

/** A place between steps: as a step begins, or once it has finished in the usual way. */
interface Moment {
  readonly step: Step;
  readonly isFinished: boolean;
  readonly before: Moment[];
}

/** The moments of every step, each with those that lead to it, also into and out of drawn subflows. */
function momentsOf(top: Level) {
  const levels = levelsIn(top);
  const steps = levels.flatMap(({ nodes }) => nodes);
  const at = (isFinished: boolean) =>
    new Map(steps.map((step): [string, Moment] => [step.id, { step, isFinished, before: [] }]));
  const [begun, finished] = [at(false), at(true)];
  const leaving = (path: Path) => (isFlow(path) ? finished : begun).get(path.source);
  const lead = (from: Moment | undefined, to: Moment | undefined) => from && to?.before.push(from);
  for (const path of levels.flatMap(({ edges }) => edges)) lead(leaving(path), begun.get(path.target));
  for (const step of steps) {
    const inside = insideOf(step)?.nodes;
    if (!inside || step.forEach) lead(begun.get(step.id), finished.get(step.id));
    for (const { id, type } of inside ?? []) {
      if (type === 'start') lead(begun.get(step.id), begun.get(id));
      if (type === 'end' && !step.forEach) lead(begun.get(id), finished.get(step.id));
    }
  }
  return ({ edge, node, place }: ExpressionSite) => {
    const isOfItem = node?.forEach && (place === 'vote' || place === 'collect');
    if (!isOfItem) return edge ? leaving(edge) : begun.get(node?.id ?? '');
    const end = insideOf(node as Step)?.nodes.find(({ type }) => type === 'end');
    return end ? begun.get(end.id) : { step: { ...(node as Step), forEach: undefined }, isFinished: true, before: [] };
  };
}

/** Finds, for the places that read a value, the last steps with no form before them. Failing that, it is the start. */
function finderOfAskers(translation: Translation, top: Level, start: Step) {
  const momentOf = momentsOf(top);
  const formless = new Map([...translation.formless].map((step) => [step.id, step]));
  let spent = 0;
  const goBack = (from: Moment, isStop: (moment: Moment) => boolean) => {
    const moments = [...reach([from], (moment) => (isStop(moment) ? [] : moment.before))];
    spent += moments.length;
    return { stops: moments.filter(isStop), reachesStart: moments.some(({ step }) => step === start) };
  };
  return (sites: readonly ExpressionSite[]): Step[] => {
    const askers = new Set<string>();
    for (const moment of sites.flatMap((site) => momentOf(site) ?? [])) {
      if (spent > SEARCH_STEPS) return [start];
      if (askers.size > 0 && !goBack(moment, ({ step, isFinished }) => isFinished && askers.has(step.id)).reachesStart)
        continue;
      const { stops, reachesStart } = goBack(
        moment,
        ({ step, isFinished }) => isFinished && formless.has(step.id) && !step.forEach,
      );
      if (reachesStart) return [start];
      for (const { step } of stops) askers.add(step.id);
    }
    return askers.size > 0 ? [...askers].flatMap((id) => formless.get(id) ?? []) : [start];
  };
}

/** `given` names the values that a calling process hands in. */
export function askForMissingValues(translation: Translation, top: Level, given: ReadonlySet<string>): void {
  const start = top.nodes.find(({ type }) => type === 'start');
  if (!start) return;
  const sites = expressionsOf(asDrawing(top));
  const uses = usesIn(sites);
  const fieldFor = (name: string): Field => {
    const texts = [...(uses.get(name)?.texts ?? [])].slice(0, 20);
    const description =
      texts.length > 0 ? t('The workflow tests it for: {values}', { values: texts.join(', ') }) : undefined;
    return {
      name,
      label: name,
      description,
      ...kindOfField(uses.get(name), translation.wantedKinds.get(member('context', name))),
    };
  };
  for (const [step, name] of translation.results) addField(step, fieldFor(name));

  const saved = savedIn(top);
  const readers = new Map<string, ExpressionSite[]>();
  for (const site of sites) for (const key of new Set(keysReadBy(site))) append(readers, key, site);
  const elementOf = (part: object | undefined) => translation.origins.get(part as Step) ?? translation.process;
  const atStart = new Set(stepKeys(asNode(start)));
  for (const key of given)
    if (!atStart.has(key) && (readers.has(key) || saved.has(key))) addField(start, fieldFor(key));

  const findAskers = finderOfAskers(translation, top, start);
  const asked = new Map<Step, string[]>();
  for (const [key, places] of readers) {
    const savers = saved.get(key) ?? [];
    const outside = savers.length > 0 && places.find((site) => !savers.some((saver) => isInReach(saver, site)));
    if (outside) translation.error(elementOf(savers[0]?.node), fact('bpmn.staysWithItem', { name: clip(key) }));
    // A value that is only worked out from itself, as a count is, has to begin somewhere.
    const isOnlyUpdated = savers.every(
      ({ node, source }) => source === 'computed' && places.some((site) => site.node === node),
    );
    if (given.has(key) || !isOnlyUpdated) continue;
    for (const step of savers.length > 0 ? [start] : findAskers(places)) append(asked, step, key);
  }
  for (const [step, keys] of asked) {
    for (const key of keys) addField(step, fieldFor(key));
    translation.warn(elementOf(step), fact('bpmn.asksFor', { names: keys.slice(0, 20).map(clip) }));
  }
  if (readers.has('type')) {
    const receivers = levelsIn(top).flatMap(({ nodes }) =>
      nodes.filter(({ type, config }) => type === 'receive-event' && !config['outputs']),
    );
    for (const step of receivers) translation.error(elementOf(step), fact('bpmn.typeOverwritten'));
  }
  prefill(top);
}

/** A form of Camunda's opens with the values that its variables have. */
function prefill(top: Level): void {
  const saved = savedIn(top);
  for (const step of levelsIn(top).flatMap(({ nodes }) => nodes)) {
    if (step.type !== 'human-task') continue;
    step.config['outputs'] = declaredFields(asNode(step)).map((field) =>
      field.defaultFrom || (saved.get(field.name)?.length ?? 0) < 2
        ? field
        : { ...field, defaultFrom: member('context', field.name) },
    );
  }
}

/** Behind each step that saves a value which a conditional event reads, a signal has that event tested again. */
export function addRechecks(translation: Translation, top: Level): void {
  for (const { event, signal, condition } of translation.watches) {
    const keys = new Set(keysReadBy({ text: condition }));
    for (const level of levelsIn(top)) {
      const mayWrite = (step: Step) =>
        step.type !== 'start' && !step.forEach && stepKeys(asNode(step)).some((key) => keys.has(key));
      const after = new Map(
        level.nodes
          .filter(mayWrite)
          .map((step) => [
            step.id,
            [step, translation.helper(event, 'recheck', 'action', signalConfig(signal))] as const,
          ]),
      );
      for (const path of level.edges) if (isFlow(path)) path.source = after.get(path.source)?.[1].id ?? path.source;
      for (const [step, recheck] of after.values()) {
        [recheck.split, step.split] = [step.split, undefined];
        level.nodes.push(recheck);
        level.edges.push(translation.link(step, recheck));
      }
    }
  }
}

// The making of one workflow from one process: its ids, where each part came from, and the notes.
import { fact } from '../../../messages/fact.js';
import type { Fact } from '../../../messages/message.js';
import { FileError } from '../../../snapshot/file-error.js';
import type { Field } from '../../../workflow/fields/field.js';
import type { NodeType } from '../../../workflow/format.js';
import { clip } from '../../../workflow/report.js';
import { documentationOf, type Element, labelOf } from '../model.js';
import { addTo, alone, type Fragment, type Level, type Path, type Step } from './drawing.js';
import { BPMN_LIMITS } from './limits.js';
import { NAMES, type Role } from './names.js';
import type { Parsed } from './parse.js';
import { isSketch } from './sketch.js';

export interface ElementNote {
  readonly severity: 'error' | 'warning';
  readonly element: Element;
  readonly message: Fact;
}

/** A step that calls a process, and whether it hands over, and takes back, all values. */
export interface Call {
  readonly step: Step;
  /** Undefined if it is not in the file. */
  readonly process: Element | undefined;
  readonly passesAllIn: boolean;
  readonly passesAllOut: boolean;
  readonly names: Scope['names'];
}

/** What holds for the elements of one process or subprocess. */
export interface Scope {
  readonly translation: Translation;
  /** The expressions that stand for names which are not in the context, such as a loop's item. */
  readonly names: ReadonlyMap<string, string>;
  /** The lane of the subprocess around. */
  readonly lane?: string | undefined;
  /** Several instances of it can be open at once. */
  readonly isRepeated?: boolean;
}

export class Translation {
  readonly file: Parsed;
  readonly process: Element;
  /** The process's own, or its pool's. */
  readonly name: string | undefined;
  /** It was drawn to be read, so people do what it leaves unsaid. */
  readonly isSketch: boolean;
  readonly notes: ElementNote[] = [];
  readonly origins = new Map<Step | Path, Element>();
  /** The step or path that stands for each element. */
  readonly places = new Map<Element, Step | Path>();
  /** Steps for which the file does not say what they give back, so that they can ask for a missing value. */
  readonly formless = new Set<Step>();
  /** The variable that the file says such a step gives back. */
  readonly results = new Map<Step, string>();
  /** The conditional events: the signal that has each tested again, and its condition. */
  readonly watches: { readonly event: Element; readonly signal: string; readonly condition: string }[] = [];
  readonly calls: Call[] = [];
  /** The kind of field that a called process has for an expression which is handed to it. */
  readonly wantedKinds = new Map<unknown, Partial<Field>>();
  /** For an activity that can be compensated, the context key that says that it was done. */
  readonly doneKeys = new Map<Element, string>();
  readonly #counts = new Map<string, number>();
  readonly #keys = new Set<string>();
  readonly #ids = new Set<string>();

  constructor(file: Parsed, process: Element) {
    this.file = file;
    this.process = process;
    const pools = (file.definitions.rootElements ?? []).flatMap(({ participants = [] }) => participants);
    this.name = labelOf(process) ?? labelOf(pools.find(({ processRef }) => processRef === process));
    this.isSketch = isSketch(process);
  }

  error(element: Element, cause: Fact): void {
    this.#note('error', element, cause);
  }

  warn(element: Element, cause: Fact): void {
    this.#note('warning', element, cause);
  }

  #note(severity: ElementNote['severity'], element: Element, cause: Fact): void {
    const name = element === this.process ? this.name : labelOf(element);
    const message = fact('convert.at', { element: clip(name ?? element.id ?? element.$type), cause });
    this.notes.push({ severity, element, message });
  }

  /** The element's own id for the first part that has no `role`. Any other gets one that the file does not have. */
  #idFor(element: Element, role: string | undefined): string {
    if (this.#ids.size > BPMN_LIMITS.steps + BPMN_LIMITS.elements) {
      throw new FileError('TOO_LARGE', fact('bpmn.tooMany', { part: 'steps', limit: BPMN_LIMITS.steps }));
    }
    const stem = [element.id ?? 'element', ...(role ? [role] : [])].join('-');
    let id = stem;
    while (this.#ids.has(id) || (id !== element.id && this.file.byId.has(id))) {
      const count = (this.#counts.get(stem) ?? 1) + 1;
      this.#counts.set(stem, count);
      id = `${stem}-${count}`;
    }
    this.#ids.add(id);
    return id;
  }

  /** A context key for a value that only the translation needs. */
  keyFor(element: Element, role: string): string {
    const stem = `${role}_${element.id}`.replace(/\W/g, '_');
    const key = this.#keys.has(stem) ? `${stem}_${this.#keys.size}` : stem;
    this.#keys.add(key);
    return key;
  }

  /** The step that stands for the element. */
  step(element: Element, type: NodeType, config: Step['config'] = {}): Step {
    const description = documentationOf(element) || (type === 'human-task' ? '' : undefined);
    const name = labelOf(element) ?? NAMES[type];
    const step = { id: this.#idFor(element, undefined), type, name, config: { description, ...config } };
    this.origins.set(step, element);
    if (!this.places.has(element)) this.places.set(element, step);
    return step;
  }

  /** A further step that the element needs. It is named after its role. */
  helper(element: Element, role: Role, type: NodeType, config: Step['config'] = {}): Step {
    const name = NAMES[role];
    const step = { id: this.#idFor(element, role), type, name, config };
    this.origins.set(step, element);
    return step;
  }

  /** A step that only leads on, to the first path that applies. */
  junction(element: Element, role?: Role): Step {
    const config = { kind: 'exclusive' };
    return role ? this.helper(element, role, 'gateway', config) : this.step(element, 'gateway', config);
  }

  /** A step that writes values to the context. */
  setter(element: Element, role: Role, inputs: Readonly<Record<string, unknown>>): Step {
    return this.helper(element, role, 'action', { actionType: 'set', inputs, outputs: [] });
  }

  /** The path that stands for a sequence flow. */
  flow(flow: Element, source: Step, target: Step): Path {
    const path = { id: this.#idFor(flow, undefined), source: source.id, target: target.id, label: labelOf(flow) };
    this.origins.set(path, flow);
    if (!this.places.has(flow)) this.places.set(flow, path);
    return path;
  }

  /** A path that the file does not draw. */
  link(source: Step, target: Step, members: Partial<Path> = {}): Path {
    const element = this.origins.get(source) ?? this.process;
    const path = { id: this.#idFor(element, 'path'), source: source.id, target: target.id, ...members };
    this.origins.set(path, element);
    return path;
  }

  /** The parts one after another. */
  sequence(first: Fragment | Step, ...others: readonly (Fragment | Step | undefined)[]): Fragment {
    const whole = (part: Fragment | Step) => ('entry' in part ? part : alone(part));
    const { entry, nodes, edges, exit: firstExit } = whole(first);
    const level = { nodes: [...nodes], edges: [...edges] };
    let exit = firstExit;
    for (const next of others.flatMap((part) => (part ? whole(part) : []))) {
      level.edges.push(this.link(exit, next.entry));
      addTo(level, next);
      exit = next.exit;
    }
    return { ...level, entry, exit };
  }

  /** A drawn subflow that the file does not have, named as the element is. */
  group(element: Element, { nodes, edges }: Level): Step {
    const step = this.helper(element, 'group', 'subflow', { workflow: { nodes, edges } });
    step.name = labelOf(element) ?? step.name;
    return step;
  }

  /** One waiting step that does what the fragment does: its only step, or a subflow around it. */
  asOneStep(element: Element, fragment: Fragment): Step {
    if (fragment.nodes.length === 1 && fragment.edges.length === 0) return fragment.entry;
    const [start, end] = [this.helper(element, 'start', 'start'), this.helper(element, 'end', 'end')];
    return this.group(element, this.sequence(start, fragment, end));
  }
}

// From text to elements, with the limits that keep that quick.
import { BpmnModdle } from 'bpmn-moddle';
import { Reader } from 'moddle-xml';
import { fact } from '../../../messages/fact.js';
import { causeOf } from '../../../messages/message.js';
import { excerpt, FileError } from '../../../snapshot/file-error.js';
import { checkSourceSize } from '../../size.js';
import { type Element, elementsIn, is, NAMESPACES } from '../model.js';
import { BPMN_LIMITS } from './limits.js';

/** What the parser passed over: markup that it could not place (`error`), or a reference to nothing. */
export interface Skipped {
  readonly message: string;
  readonly error?: Error;
  readonly element?: Element;
  readonly property?: string;
  readonly value?: string;
}

export interface Parsed {
  readonly definitions: Element;
  readonly byId: ReadonlyMap<string, Element>;
  readonly processes: readonly Element[];
  readonly skipped: readonly Skipped[];
  readonly text: string;
}

interface ParserResult {
  readonly rootElement: Element;
  readonly elementsById: Readonly<Record<string, Element>>;
  readonly warnings: readonly Skipped[];
}

/** A file may give these any prefix. Camunda 7's ancestor and its forks share its attributes. */
const PREFIXES = {
  [NAMESPACES.anabranch]: 'anabranch',
  [NAMESPACES.zeebe]: 'zeebe',
  [NAMESPACES.camunda]: 'camunda',
  'http://activiti.org/bpmn': 'camunda',
  'http://flowable.org/bpmn': 'camunda',
  'http://operaton.org/schema/1.0/bpmn': 'camunda',
};

/** An XML file says itself which encoding it has. */
function decode(bytes: Uint8Array): string {
  const declaration = new TextDecoder().decode(bytes.subarray(0, 200));
  const encoding = /^<\?xml[^>]*encoding=["'](?!utf-?16|utf-?8)([\w-]+)/i.exec(declaration)?.[1] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new FileError('DAMAGED', fact('bpmn.encoding', { encoding: excerpt(encoding) }));
  }
}

function createModel(): BpmnModdle {
  const model = new BpmnModdle({}, { nsMap: PREFIXES });
  // The standard's schema has a global task's script as an element, and bpmn-moddle as an attribute.
  const task = model.registry.typeMap['bpmn:GlobalScriptTask'];
  if (task)
    task.properties = task.properties.map((each) =>
      each.name.endsWith(':script') ? { ...each, isAttr: false } : each,
    );
  return model;
}

/** The parser slows with the square of what it passes over, and of one element's references, so this counts both. */
function limitWork(handler: object): void {
  type Context = { addWarning(skipped: Skipped): void; addReference(reference: { element: object }): void };
  let context: Context | undefined;
  let count = 0;
  Object.defineProperty(handler, 'context', {
    get: () => context,
    set(given: Context) {
      context = given;
      const references = new Map<object, number>();
      const refer = given.addReference.bind(given);
      given.addReference = (reference) => {
        const limit = BPMN_LIMITS.elements;
        const total = (references.get(reference.element) ?? 0) + 1;
        if (total > limit) throw new FileError('TOO_LARGE', fact('bpmn.tooMany', { part: 'elements', limit }));
        references.set(reference.element, total);
        refer(reference);
      };
      const add = given.addWarning.bind(given);
      given.addWarning = (skipped) => {
        if (skipped.error instanceof FileError) throw skipped.error;
        if (skipped.error && ++count > BPMN_LIMITS.unreadable) {
          throw new FileError('DAMAGED', fact('bpmn.mostlyUnreadable', { limit: BPMN_LIMITS.unreadable }));
        }
        add(skipped);
      };
    },
  });
}

/** The line that one of the parser's messages names, counted from 1. */
export function lineIn(message: string): number {
  return Number(/\n\tline: (\d+)/.exec(message)?.[1] ?? 0) + 1;
}

function refusalOf(error: unknown): FileError {
  if (error instanceof FileError) return error;
  const message = error instanceof Error ? error.message : '';
  if (message.includes('failed to parse document')) return new FileError('FOREIGN', fact('bpmn.notBpmn'));
  if (/unexpected end of file|unclosed/.test(message)) return new FileError('TRUNCATED', fact('file.truncated', {}));
  if (message.includes('missing start tag')) return new FileError('FOREIGN', fact('bpmn.notBpmn'));
  const cause = /nested error: (.*)/.exec(message)?.[1] ?? causeOf(error);
  return new FileError('DAMAGED', fact('bpmn.malformed', { line: lineIn(message), cause }));
}

function checkSize(processes: readonly Element[]): void {
  const elements = processes.flatMap(elementsIn);
  const depths = new Map<Element | undefined, number>();
  for (const element of elements) {
    if (is(element, 'SubProcess')) depths.set(element, (depths.get(element.$parent) ?? 0) + 1);
  }
  const sizes = {
    processes: processes.length,
    elements: elements.length,
    subprocessDepth: [...depths.values()].reduce((most, depth) => Math.max(most, depth), 0),
  };
  for (const part of ['processes', 'elements', 'subprocessDepth'] as const) {
    const limit = BPMN_LIMITS[part];
    if (sizes[part] > limit) throw new FileError('TOO_LARGE', fact('bpmn.tooMany', { part, limit }));
  }
}

/** Some tools write a reference with its namespace's prefix, as in `tns:Message_1`. The parser takes only a bare id. */
function resolvePrefixed({ element, property = '', value = '' }: Skipped, byId: Parsed['byId']): boolean {
  const target = value.includes(':') ? byId.get(value.slice(value.indexOf(':') + 1)) : undefined;
  if (!element || !target) return false;
  const members = element as unknown as { get(name: string): unknown; set(name: string, value: unknown): void };
  const present = members.get(property);
  if (Array.isArray(present)) present.push(target);
  else members.set(property, target);
  return true;
}

/** Throws a `FileError` if the file is no BPMN, is not well-formed or is past a limit. */
export async function parse(source: string | Uint8Array): Promise<Parsed> {
  checkSourceSize(source.length);
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decode(source);
  if (text.trim() === '') throw new FileError('EMPTY', fact('file.empty'));
  const prolog = text.slice(0, Math.max(0, text.search(/<(?:[\w.-]{1,40}:)?definitions\b/)));
  if (/<!(?:DOCTYPE|ENTITY)/i.test(prolog)) throw new FileError('FOREIGN', fact('bpmn.doctype'));

  const reader = new Reader({ model: createModel(), lax: true });
  const handler = reader.handler('bpmn:Definitions');
  limitWork(handler);
  const result = await reader.fromXML(text, handler).catch((error: unknown) => {
    throw refusalOf(error);
  });
  const { rootElement: definitions, elementsById, warnings } = result as ParserResult;
  const byId = new Map(Object.entries(elementsById));
  const processes = (definitions.rootElements ?? []).filter((root) => is(root, 'Process'));
  checkSize(processes);
  return { definitions, byId, processes, text, skipped: warnings.filter((each) => !resolvePrefixed(each, byId)) };
}

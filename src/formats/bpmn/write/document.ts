// The BPMN document that is being written: its elements, their ids, and the messages, signals and errors they share.
import { BpmnModdle } from 'bpmn-moddle';
import { type Kept, KEPT, marksOf } from '../kept.js';
import { type Element, NAMESPACES } from '../model.js';

/** What XML cannot hold, even escaped. */
const UNWRITABLE = /[^\t\n\r\P{Cc}]|[\p{Cs}\uFFFE\uFFFF]/gu;

export class BpmnDocument {
  readonly roots: Element[] = [];
  readonly diagrams: Element[] = [];
  readonly #model = new BpmnModdle();
  readonly #ids = new Set<string>();
  readonly #shared = new Map<string, Element>();

  /** An id that XML takes and the document does not have yet, as near to the given one as can be. */
  idFor(wanted: string): string {
    // bpmn-js makes ids of its own with these two endings.
    const stem = wanted
      .replace(/[^\w.-]/g, '_')
      .replace(/^(?![a-z_])/i, '_')
      .replace(/_(label|plane)$/, '-$1');
    let id = stem;
    for (let count = this.#ids.size; this.#ids.has(id) || id in Object.prototype; count++) id = `${stem}_${count}`;
    this.#ids.add(id);
    return id;
  }

  /** Blank members are left out. A type with no prefix is BPMN's. */
  create(type: string, members: Readonly<Record<string, unknown>> = {}): Element {
    const given = Object.entries(members).flatMap(([name, value]) =>
      value == null || value === ''
        ? []
        : [[name, typeof value === 'string' ? value.replace(UNWRITABLE, '') : value] as const],
    );
    return this.#model.create(type.includes(':') ? type : `bpmn:${type}`, Object.fromEntries(given)) as Element;
  }

  expression(body: string): Element {
    return this.create('FormalExpression', { body });
  }

  documentation(text: unknown): Element[] | undefined {
    return typeof text === 'string' && text.trim() !== '' ? [this.create('Documentation', { text })] : undefined;
  }

  shared(type: 'Message' | 'Signal' | 'Error', name: string): Element {
    const known = this.#shared.get(`${type} ${name}`);
    if (known) return known;
    const element = this.create(type, {
      id: this.idFor(`${type}_${name}`),
      name,
      errorCode: type === 'Error' ? name : undefined,
    });
    this.#shared.set(`${type} ${name}`, element);
    this.roots.push(element);
    return element;
  }

  /** Call it once the element and its neighbours are complete. */
  keep(element: Element, value: object): void {
    const kept = { for: element.id ?? '', marks: marksOf(element), value } as Kept;
    const $body = JSON.stringify(kept).replace(
      UNWRITABLE,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
    const values = [this.#model.createAny(KEPT, NAMESPACES.anabranch, { $body })];
    Object.assign(element, { extensionElements: this.create('ExtensionElements', { values }) });
  }

  async toXml(): Promise<string> {
    const definitions = this.create('Definitions', {
      id: this.idFor('Definitions'),
      targetNamespace: NAMESPACES.anabranch,
      exporter: 'Anabranch',
      'xmlns:camunda': NAMESPACES.camunda,
      'xmlns:anabranch': NAMESPACES.anabranch,
      rootElements: this.roots,
      diagrams: this.diagrams,
    });
    return (await this.#model.toXML(definitions, { format: true })).xml;
  }
}

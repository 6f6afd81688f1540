import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { clip } from '../../workflow/report.js';
import type { Note } from '../conversion.js';

export const FORM_STEP = 'start';
/** Past this, a further note names the others. */
const MOST_NAMED = 12;

/** Gathers the notes on a form. Questions of which the same is said share one note. */
export class Notes {
  readonly #all = new Map<string, { severity: Note['severity']; cause: Message; names: Set<string> }>();

  add(severity: Note['severity'], name: string, cause: Message): void {
    const key = JSON.stringify([severity, cause]);
    const note = this.#all.get(key) ?? { severity, cause, names: new Set<string>() };
    note.names.add(name);
    this.#all.set(key, note);
  }

  /** Its loss changes what is asked, saved or protected. */
  unsupported(name: string, part: string): void {
    this.add('error', name, fact('xlsform.unsupported', { part: clip(part) }));
  }

  leftOut(name: string, part: string): void {
    this.add('warning', name, fact('xlsform.leftOut', { part: clip(part) }));
  }

  list(): Note[] {
    return [...this.#all.values()].flatMap(({ severity, cause, names }) => {
      const all = [...names];
      return Array.from({ length: Math.ceil(all.length / MOST_NAMED) }, (_, index) => {
        const some = all.slice(index * MOST_NAMED, (index + 1) * MOST_NAMED);
        const message = fact('convert.at', { element: some.map((name) => clip(name)).join(', '), cause });
        return { severity, elementId: some[0] ?? '', message, nodeId: FORM_STEP };
      });
    });
  }
}

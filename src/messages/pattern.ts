// Reads a message. The syntax is ICU MessageFormat's, as far as docs/languages.md describes it. Nothing is escaped:
// a brace or an angle bracket that begins no placeholder is text.

export type Pattern = readonly Part[];

export type Part =
  | string
  | { readonly kind: 'value' | 'number'; readonly name: string }
  | { readonly kind: 'plural' | 'select'; readonly name: string; readonly cases: ReadonlyMap<string, Pattern> }
  | { readonly kind: 'tag'; readonly name: string; readonly content: Pattern };

const MARK = /\{(\w+)(?:\}|, *(number)\}|, *(plural|select),)|<(\w+)>|<\/\w+>|[#}]/g;
const CASE = /\s*(?:([=\w-]+) *\{|\})/y;

/** @throws {SyntaxError} If a plural, a select or a tag is left open. */
export function parsePattern(text: string): Pattern {
  let at = 0;

  function readCases(counted: string | undefined): Map<string, Pattern> {
    const cases = new Map<string, Pattern>();
    for (;;) {
      CASE.lastIndex = at;
      const found = CASE.exec(text);
      if (!found) throw new SyntaxError(`A case or "}" is missing at character ${at + 1}.`);
      at = CASE.lastIndex;
      if (found[1] === undefined) return cases;
      cases.set(found[1], readUntil('}', counted));
    }
  }

  /** Inside a plural, `counted` names the number that `#` stands for. */
  function readUntil(end: string | undefined, counted: string | undefined): Part[] {
    const parts: Part[] = [];
    for (;;) {
      MARK.lastIndex = at;
      const found = MARK.exec(text);
      if (!found && end) throw new SyntaxError(`"${end}" is missing.`);
      const before = text.slice(at, found?.index);
      if (before) parts.push(before);
      if (!found) return parts;
      at = MARK.lastIndex;
      const [mark, name, number, choice, tag] = found;
      if (mark === end) return parts;
      if (tag) parts.push({ kind: 'tag', name: tag, content: readUntil(`</${tag}>`, counted) });
      else if (!name) parts.push(mark === '#' && counted ? { kind: 'number', name: counted } : mark);
      else if (choice === 'plural') parts.push({ kind: choice, name, cases: readCases(name) });
      else if (choice === 'select') parts.push({ kind: choice, name, cases: readCases(counted) });
      else parts.push({ kind: number ? 'number' : 'value', name });
    }
  }

  return readUntil(undefined, undefined);
}

// What the product has to say is stored and passed on as facts. Only a screen, or the library, puts them into words.

export type Param = null | boolean | number | string | readonly Param[] | { readonly [name: string]: Param };

/** Something that happened or is wrong. The catalogue has a sentence for each code. */
export type Fact = { readonly code: string; readonly params?: { readonly [name: string]: Param } };

/** A fact, or text that has no code: what version 0.1 stored, or what a host's own code said. */
export type Message = Fact | string;

export function isFact(value: unknown): value is Fact {
  return typeof value === 'object' && value !== null && 'code' in value && typeof value.code === 'string';
}

/** What a thrown value has to say. The product's own errors carry a `fact`. */
export function causeOf(thrown: unknown): Message {
  if (!(thrown instanceof Error)) return String(thrown);
  return 'fact' in thrown && (isFact(thrown.fact) || typeof thrown.fact === 'string') ? thrown.fact : thrown.message;
}

/** Words a message inside another. */
export type Say = (message: Message) => string;

/** One sentence, or a few, for each code. An entry's first argument declares the fact's params. */
export type Catalogue = Readonly<Record<string, (params: never, say: Say) => string>>;

/** A fact that this catalogue cannot word, as from a newer version or an edited file, is shown as it is. */
export function wordWith(catalogue: Catalogue, message: Message): string {
  if (typeof message === 'string') return message;
  const { code, params = {} } = message;
  try {
    const entry = Object.hasOwn(catalogue, code) ? catalogue[code] : undefined;
    if (entry) return entry(params as never, (inner) => wordWith(catalogue, inner));
  } catch {
    // Its params are not the ones that the entry declares.
  }
  return `${code} ${JSON.stringify(params)}`;
}

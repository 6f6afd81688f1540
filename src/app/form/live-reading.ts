// What a form's typed values amount to, kept up as they change. After an edit only the fields that depend on the
// edited one are read again, so a key costs the same in a long form as in a short one.
import type { Scope } from '../../expression/index.js';
import { getOwn, type Json, type JsonObject, setOwn } from '../../expression/json.js';
import { append, reach } from '../../workflow/collections.js';
import type { Field, FieldProblem } from '../../workflow/fields/field.js';
import type { Question } from '../../workflow/fields/hide.js';
import { expressionsIn, formReads } from '../../workflow/fields/reads.js';
import { sectionOf } from '../../workflow/fields/sections.js';
import { oncePer } from '../../workflow/once.js';
import { readTyped } from './typed.js';

/** A field that is shown, at one place in the form. */
export interface ShownPlace {
  readonly required: boolean;
  /** As the answer has it: with its default, calculated or scored. */
  readonly value: Json;
  /** What its expressions read. */
  readonly roots: Scope;
}

/** What was found in one of the form's own fields, and in the fields inside it. Each reading of it makes a new one. */
export interface FieldReading {
  readonly shown: Map<string, ShownPlace>;
  readonly problems: Map<string, FieldProblem>;
}

const readsOf = oncePer((field: Field) => formReads(expressionsIn(field)));

/** Gives, for an edited field, the part of the form to read again: it, what depends on it, and their sections. */
const partsOf = oncePer((fields: readonly Field[]) => {
  const readers = new Map<string, Field[]>();
  for (const field of fields) {
    const section = sectionOf(field, fields);
    for (const name of [...readsOf(field).form, ...(section ? readsOf(section).form : [])])
      append(readers, name, field);
  }
  const readsAny = (field: Field | undefined) => field !== undefined && readsOf(field).isOpen;
  const open = fields.filter((field) => readsAny(field) || readsAny(sectionOf(field, fields)));
  return oncePer((edited: Field) => {
    const affected = reach([edited, ...open], ({ name }) => readers.get(name) ?? []);
    const sections = new Set([...affected].map((field) => sectionOf(field, fields)));
    const part = fields.filter((field) => affected.has(field) || sections.has(field));
    const read = open.length > 0 ? fields.map(({ name }) => name) : part.flatMap((field) => [...readsOf(field).form]);
    const own = new Set(part.map(({ name }) => name));
    return { part, namesBeside: [...new Set(read)].filter((name) => !own.has(name)) };
  });
});

export class LiveReading {
  readonly #values: Record<string, Json> = {};
  readonly #readings = new Map<Field, FieldReading>();

  constructor(
    readonly fields: readonly Field[],
    /** The form edits it in place, and then calls `update`. */
    readonly typed: JsonObject,
    readonly scope: Scope,
  ) {
    this.#read(fields, {});
  }

  get values(): JsonObject {
    return this.#values;
  }

  of(field: Field): FieldReading | undefined {
    return this.#readings.get(field);
  }

  /** Gives the fields that were read again. */
  update(edited: Field): readonly Field[] {
    const { part, namesBeside } = partsOf(this.fields)(edited);
    const beside: Record<string, Json> = {};
    for (const name of namesBeside) {
      const value = getOwn(this.#values, name);
      if (value !== undefined) setOwn(beside, name, value);
    }
    this.#read(part, beside);
    return part;
  }

  #read(fields: readonly Field[], beside: JsonObject): void {
    const { values, problems, shown, questions } = readTyped(fields, this.typed, this.scope, beside);
    for (const field of fields) {
      const value = getOwn(values, field.name);
      if (value === undefined) delete this.#values[field.name];
      else setOwn(this.#values, field.name, value);
    }
    const owners = new Map<string, FieldReading>();
    const note = ({ field, path, holder, roots, inner }: Question, reading: FieldReading): void => {
      const required = shown.get(path);
      if (required === undefined) return;
      reading.shown.set(path, { required, value: getOwn(holder, field.name) ?? null, roots });
      for (const each of inner) note(each, reading);
    };
    for (const question of questions) {
      const reading: FieldReading = { shown: new Map(), problems: new Map() };
      this.#readings.set(question.field, reading);
      owners.set(question.path, reading);
      note(question, reading);
    }
    for (const problem of problems) ownerOf(problem.field, owners)?.problems.set(problem.field, problem);
  }
}

/** What is kept under the name of the form's own field in which a path such as `findings[1].proof` lies. */
export function ownerOf<T>(path: string, byName: ReadonlyMap<string, T>): T | undefined {
  for (let end = path.length; end > 0; end = path.lastIndexOf('[', end - 1)) {
    const owner = byName.get(path.slice(0, end));
    if (owner !== undefined) return owner;
  }
  return undefined;
}

// Tells whether an answer was given to the task as it stands here.
import { keysRead, type Scope } from '../../expression/index.js';
import { getOwn, isObject, type Json } from '../../expression/json.js';
import { type Field, kindOf, labelOf, optionsOf } from '../../workflow/fields/field.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { canonicalJson } from '../../workflow/json.js';
import { oncePer } from '../../workflow/once.js';
import { declaredFields } from '../../workflow/reading.js';
import type { Visit } from '../history.js';
import { deriveId, Slot } from '../run/ids.js';

/** What a person sees of a task. It is frozen when the visit opens. */
export type Shown = Pick<Visit, 'title' | 'body' | 'holes' | 'input'>;

/** What a field asks, without the words that it asks it in. */
function questionOf(field: Field): Json {
  const { name, required, showIf, requiredIf, validIf, min, max, unit, fields, calculate } = field;
  const rules = [required, showIf, requiredIf, validIf, min, max, unit].map((rule) => rule ?? null);
  if (calculate) rules.push(calculate);
  return [name, kindOf(field), ...rules, optionsOf(field).map(({ value }) => value), (fields ?? []).map(questionOf)];
}

const questionsAt = oncePer((node: GraphNode) => deriveId('', JSON.stringify(node.fields.map(questionOf))));

function wordsOf(field: Field): Json {
  const words = [labelOf(field), optionsOf(field).map(({ label }) => label), (field.fields ?? []).map(wordsOf)];
  return field.body ? [...words, field.body] : words;
}

const wordingAt = oncePer(({ def, name }: GraphNode) => {
  const { title, body, description } = (def.type === 'human-task' && def.config) || {};
  return deriveId('', JSON.stringify([title || name, body, description, declaredFields(def).map(wordsOf)])).slice(
    0,
    10,
  );
});

/**
 * Three hashes with dots between them. The second covers the task's questions and the values that it shows, in
 * whatever language, and the third the words of its definition, which only another version changes. The first
 * covers its English text, and is all that an answer or a task from version 0.1 has.
 */
export function fingerprint(node: GraphNode, { title, body, holes = [], input }: Shown, scope: Scope): string {
  const expression = (node.def.type === 'human-task' && node.def.config?.title) || '';
  const inTitle = ['context', 'branch', 'each'].flatMap((root) => {
    const values = scope[root];
    return keysRead(expression, root).map((key) => (isObject(values) ? (getOwn(values, key) ?? null) : null));
  });
  const inBody = holes.map(({ start, end }) => body?.slice(start, end));
  const ofText = deriveId(title ?? '', canonicalJson([body, input]), Slot.content);
  return `${ofText}.${deriveId(questionsAt(node), canonicalJson([inTitle, inBody, input]), Slot.content)}.${wordingAt(node)}`;
}

/** Compares by the newest kind of hash that both have. The words count where the two may be of different versions. */
export function readsTheSame(seen: string, here: string, wasMoved = false): boolean {
  const [[seenText, seenValues, seenWording], [text, values, wording]] = [seen.split('.'), here.split('.')];
  if (wasMoved && seenWording && wording && seenWording !== wording) return false;
  return seenValues && values ? seenValues === values : seenText === text;
}

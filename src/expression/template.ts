import { Budget } from './budget.js';
import { parsed } from './cache.js';
import { ExpressionError } from './error.js';
import { evaluate, type Scope } from './evaluate.js';
import { textOf } from './values.js';

/** Where a hole's value stands in a filled template. A hole that could not be worked out is empty, and `failed`. */
export interface Hole {
  readonly start: number;
  readonly end: number;
  readonly failed?: true;
}

type Part = { readonly text: string } | { readonly hole: string };

/** The index of the brace that closes a hole; braces in quotes, and pairs of braces, do not. */
function findClose(template: string, from: number): number | undefined {
  let depth = 0;
  let quote: string | undefined;
  for (let at = from; at < template.length; at++) {
    const character = template[at];
    if (quote) {
      if (character === '\\') at++;
      else if (character === quote) quote = undefined;
    } else if (character === "'" || character === '"') quote = character;
    else if (character === '{') depth++;
    else if (character === '}' && depth-- === 0) return at;
  }
  return undefined;
}

/** Undefined where a hole is unclosed or empty. */
export function readTemplate(template: string): Part[] | undefined {
  const parts: Part[] = [];
  let at = 0;
  for (let open = template.indexOf('${'); open >= 0; open = template.indexOf('${', at)) {
    if (template[open - 1] === '\\') {
      parts.push({ text: `${template.slice(at, open - 1)}\${` });
      at = open + 2;
      continue;
    }
    const close = findClose(template, open + 2);
    if (close === undefined) return undefined;
    const hole = template.slice(open + 2, close).trim();
    if (hole === '') return undefined;
    parts.push({ text: template.slice(at, open) }, { hole });
    at = close + 1;
  }
  return [...parts, { text: template.slice(at) }];
}

/** Undefined if the expression fails. */
function valueOf(hole: string, scope: Scope, budget: Budget): string | undefined {
  try {
    const text = textOf(evaluate(parsed(hole).term, scope, budget), budget);
    budget.read(text.length);
    return text;
  } catch (error) {
    if (error instanceof ExpressionError) return undefined;
    throw error;
  }
}

/**
 * Fills each `${expression}` with its value, and says where the values are. A null or failing hole becomes empty.
 * Gives undefined for a blank template, and for one with an unclosed or empty hole. All holes share one budget.
 */
export function fillTemplate(
  template: string | null | undefined,
  scope: Scope,
): { readonly text: string; readonly holes: readonly Hole[] } | undefined {
  const parts = template?.trim() ? readTemplate(template) : undefined;
  if (!parts) return undefined;
  const budget = new Budget();
  const holes: Hole[] = [];
  let text = '';
  for (const part of parts) {
    const start = text.length;
    const piece = 'text' in part ? part.text : valueOf(part.hole, scope, budget);
    text += piece ?? '';
    if ('hole' in part) holes.push({ start, end: text.length, ...(piece === undefined && { failed: true }) });
  }
  return { text, holes };
}

/** The expressions in a template's holes; none if the template cannot be read. */
export function templateHoles(template: string): string[] {
  return readTemplate(template)?.flatMap((part) => ('hole' in part ? [part.hole] : [])) ?? [];
}

import type { converting } from './en/converting.js';
import type { explore } from './en/explore.js';
import type { files } from './en/files.js';
import type { english } from './en/index.js';
import type { previews } from './en/previews.js';
import type { problems } from './en/problems.js';
import type { Fact, Param } from './message.js';

type English = typeof english & typeof problems & typeof explore & typeof files & typeof previews & typeof converting;

export type Code = keyof English;

type ParamsOf<C extends Code> = Parameters<English[C]> extends [infer Params, ...unknown[]] ? [params: Params] : [];

/** Makes a fact, whose code and params the compiler checks against the catalogue. It loads none of the catalogue. */
export function fact<C extends Code>(code: C, ...params: ParamsOf<C>): Fact;
export function fact(code: string, params?: unknown): Fact {
  if (params === undefined) return { code };
  // A fact must be the same before and after a trip through JSON.
  return { code, params: JSON.parse(JSON.stringify(params)) as Record<string, Param> };
}

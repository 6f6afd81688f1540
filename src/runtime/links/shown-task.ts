// What of a task goes into its link: what its person sees, and no more of the instance than its fields' rules read.
import { rootsRead, type Scope, syntaxOf, type Term } from '../../expression/index.js';
import { getOwn, isObject, type Json, setOwn } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { LinkContent } from '../../protocol/links.js';
import type { TaskDetail } from '../../protocol/tasks.js';
import { defaultOf } from '../../workflow/fields/check-answer.js';
import { type Field, labelOf } from '../../workflow/fields/field.js';
import { expressionsIn } from '../../workflow/fields/reads.js';
import { copyJson } from '../../workflow/json.js';
import { readLiteral } from '../../workflow/source.js';
import { HostError } from '../store/failure.js';
import { LINK_LIMITS } from './limits.js';
import { countFields } from './task-link.js';

type Path = readonly [root: string, ...keys: string[]];

/** Each name that a part of a syntax tree reads, with the keys that are spelt out after it. */
function pathsIn(part: unknown): Path[] {
  if (typeof part !== 'object' || part === null) return [];
  const term = part as Term;
  if (term.kind === 'name') return [[term.name]];
  if (term.kind !== 'path' || term.base.kind !== 'name') return Object.values(part).flatMap(pathsIn);
  const keys: string[] = [];
  for (const step of term.steps) {
    const key = step.kind === 'member' ? readLiteral(step.key) : undefined;
    if (typeof key !== 'string') break;
    keys.push(key);
  }
  return [[term.base.name, ...keys], ...pathsIn(term.steps)];
}

/** Copies the value at a path. Of the objects on the way to it, nothing else is copied. */
function copyPath(from: Scope, to: Record<string, Json>, [key = '', ...deeper]: readonly string[]): void {
  const value = getOwn(from, key);
  if (value === undefined || getOwn(to, key) === value) return;
  if (deeper.length === 0 || !isObject(value)) return setOwn(to, key, value);
  if (getOwn(to, key) === undefined) setOwn<Json>(to, key, {});
  copyPath(value, getOwn(to, key) as Record<string, Json>, deeper);
}

function valuesRead(fields: readonly Field[], scope: Scope): Scope {
  const read = { context: {} };
  for (const field of fields) {
    const paths = expressionsIn(field).flatMap((source) => pathsIn(syntaxOf(source)));
    for (const path of paths.filter(([root]) => Object.hasOwn(scope, root))) {
      if (path.length === 1)
        throw new HostError('INVALID_COMMAND', fact('link.readsEverything', { field: labelOf(field) }));
      copyPath(scope, read, path);
    }
  }
  return read;
}

/** A default goes as its value, so that what it was worked out from can stay behind. Only `today` is the receiver's to say. */
function withDefaultWorkedOut(field: Field, scope: Scope): Field {
  const { defaultFrom, contextKey: _, fields, ...rest } = field;
  const usual = rootsRead(defaultFrom ?? '').includes('today')
    ? { defaultFrom }
    : { defaultValue: defaultOf(field, scope) };
  return { ...rest, ...usual, fields: fields?.map((each) => withDefaultWorkedOut(each, scope)) };
}

export function contentOf(task: TaskDetail, from: string, to: string | undefined): LinkContent {
  const { title, workflowName, body, holes, inputs, inputFields, due, deadline, audience } = task;
  if (Math.max(countFields(task.fields), countFields(inputFields)) > LINK_LIMITS.fields) {
    throw new HostError('TOO_LARGE', fact('link.tooManyFields', { limit: LINK_LIMITS.fields }));
  }
  const fields = task.fields.map((field) => withDefaultWorkedOut(field, task.scope));
  const scope = valuesRead(fields, task.scope);
  const groups = to === undefined ? audience?.groups : undefined;
  return copyJson({
    title,
    workflowName,
    body,
    holes,
    inputs,
    inputFields,
    fields,
    scope,
    due,
    deadline,
    from,
    to,
    groups,
  });
}

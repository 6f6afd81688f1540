// Who a task is for, how urgent it is, and when it is wanted.
import { evaluateExpression, type Scope } from '../../expression/index.js';
import { isList, type Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { isListRow } from '../../workflow/fields/list-row.js';
import type { TaskConfig } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { isExpression } from '../../workflow/reading.js';
import { authorsOf } from '../audience.js';
import { failure } from '../flow/errors.js';
import { FactError } from '../refusal.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import { scopesAround } from '../scopes/around.js';
import type { Audience, Place } from '../state.js';
import { dueIn } from '../time/due-dates.js';
import type { Attempted } from './values.js';

export interface Terms {
  readonly audience?: Audience | undefined;
  readonly priority?: number | undefined;
  readonly due?: number | undefined;
}

function valueOf(given: Json | undefined, scope: Scope): Json {
  return typeof given === 'string' && isExpression(given) ? evaluateExpression(given, scope) : (given ?? null);
}

type Groups = TaskConfig['candidateGroups'];

export function declaresGroups(groups: Groups): boolean {
  return isList(groups) ? groups.length > 0 : hasText(groups);
}

export function groupsIn(groups: Groups, scope: Scope): string[] {
  return isList(groups)
    ? groups.flatMap((group) => namesIn(valueOf(group, scope), false))
    : namesIn(valueOf(groups, scope), true);
}

export function resolveTerms(
  run: Run,
  place: Place,
  node: GraphNode,
  config: TaskConfig,
  scope: Scope,
): Attempted<Terms> {
  const value = (given: Json | undefined) => valueOf(given, scope);
  let field = 'assignee';
  try {
    const author = node.assigneeFrom && authorsOf(node.assigneeFrom, run, scopesAround(run.live, place)).at(-1);
    const person = author ?? namesIn(value(config.assignee), false)[0];
    field = 'candidateGroups';
    const groups = groupsIn(config.candidateGroups, scope);
    field = 'priority';
    const priority = priorityIn(value(config.priority));
    field = 'due';
    const due = dueIn(value(config.due), run);

    // What the definition declares decides, not what it resolves to: nobody is not everybody.
    const declared = author !== undefined || hasText(config.assignee) || declaresGroups(config.candidateGroups);
    const audience = declared
      ? compact<Audience>({ person, groups: groups.length > 0 ? groups : undefined })
      : undefined;
    return { value: { audience, priority, due } };
  } catch (cause) {
    const what = fact('error.term', { step: node.name, name: field, cause: causeOf(cause) });
    return { error: failure(node, 'INPUT_RESOLUTION', what, { field, cause }) };
  }
}

function namesIn(value: Json, commaSeparated: boolean): string[] {
  if (value === null) return [];
  if (isListRow(value)) return [value.label.trim()];
  if (isList(value)) return value.flatMap((item) => namesIn(item, false));
  if (typeof value !== 'string' && typeof value !== 'number')
    throw new FactError(fact('error.noName', { value: JSON.stringify(value) }));
  const names = commaSeparated ? `${value}`.split(/[,，、،]/) : [`${value}`];
  return names.map((name) => name.trim()).filter(hasText);
}

function priorityIn(value: Json): number | undefined {
  if (value === null || (typeof value === 'string' && !hasText(value))) return undefined;
  const priority = typeof value === 'string' || typeof value === 'number' ? Number(value) : Number.NaN;
  if (Number.isNaN(priority)) throw new FactError(fact('error.noPriority', { value: JSON.stringify(value) }));
  return Math.min(100, Math.max(0, priority));
}

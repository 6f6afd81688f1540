// Who a task is for, how urgent it is, and when it is wanted.
import { evaluateExpression, type Scope } from '../../expression/index.js';
import { getOwn, isList, type Json } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import { parseDuration } from '../../workflow/duration.js';
import { readMoment } from '../../workflow/fields/dates.js';
import type { TaskConfig } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { isExpression } from '../../workflow/reading.js';
import { failure } from '../flow/errors.js';
import { FactError } from '../refusal.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Audience } from '../state.js';
import { later } from '../time/instants.js';
import { instantIn } from '../time/local-time.js';
import type { Attempted } from './values.js';

export interface Terms {
  readonly audience?: Audience | undefined;
  readonly priority?: number | undefined;
  readonly due?: number | undefined;
}

const DATE_AND_TIME = /^\d{4}-\d\d-\d\d(?<time>T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?<offset>Z|[+-]\d\d:\d\d)?)?$/;

export function resolveTerms(run: Run, node: GraphNode, config: TaskConfig, scope: Scope): Attempted<Terms> {
  const value = (given: Json | undefined): Json =>
    typeof given === 'string' && isExpression(given) ? evaluateExpression(given, scope) : (given ?? null);
  let field = 'assignee';
  try {
    const author = config.assigneeFrom ? getOwn(run.authors ?? {}, config.assigneeFrom)?.at(-1) : undefined;
    const person = author ?? namesIn(value(config.assignee), false)[0];
    field = 'candidateGroups';
    const { candidateGroups } = config;
    const groups = isList(candidateGroups)
      ? candidateGroups.flatMap((group) => namesIn(value(group), false))
      : namesIn(value(candidateGroups), true);
    field = 'priority';
    const priority = priorityIn(value(config.priority));
    field = 'due';
    const due = dueIn(value(config.due), run);

    // What the definition declares decides, not what it resolves to: nobody is not everybody.
    const declared =
      author !== undefined ||
      hasText(config.assignee) ||
      (isList(candidateGroups) ? candidateGroups.length > 0 : hasText(candidateGroups));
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
  if (isList(value)) return value.flatMap((item) => namesIn(item, false));
  if (typeof value !== 'string' && typeof value !== 'number')
    throw new FactError(fact('error.noName', { value: JSON.stringify(value) }));
  const names = commaSeparated ? `${value}`.split(',') : [`${value}`];
  return names.map((name) => name.trim()).filter(hasText);
}

function priorityIn(value: Json): number | undefined {
  if (value === null || (typeof value === 'string' && !hasText(value))) return undefined;
  const priority = typeof value === 'string' || typeof value === 'number' ? Number(value) : Number.NaN;
  if (Number.isNaN(priority)) throw new FactError(fact('error.noPriority', { value: JSON.stringify(value) }));
  return Math.min(100, Math.max(0, priority));
}

/** A date alone means the end of that day. */
function dueIn(value: Json, run: Run): number | undefined {
  const text = typeof value === 'string' ? value.trim() : JSON.stringify(value);
  if (value === null || text === '') return undefined;
  const span = parseDuration(text);
  if (span !== undefined) return later(run.clock, Math.max(0, span));
  const parts = DATE_AND_TIME.exec(text)?.groups;
  const local = `${text}${parts?.['time'] ? '' : 'T23:59:59.999'}Z`;
  const reading = Date.parse(parts?.['offset'] ? text : local);
  if (!parts) throw new FactError(fact('error.noDueDate', { value: text }));
  if (Number.isNaN(reading) || !readMoment('date', text.slice(0, 10)))
    throw new FactError(fact('error.notInCalendar', { value: text }));
  return parts['offset'] ? reading : instantIn(run.host.timeZone, reading);
}

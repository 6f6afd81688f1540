import type { JsonObject } from '../../expression/json.js';
import { getOwn } from '../../expression/json.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { type Field, type FieldProblem, labelOf } from '../../workflow/fields/field.js';
import { type GraphNode, quoted } from '../../workflow/graph/graph.js';
import { declaredFields, hasText } from '../../workflow/reading.js';
import { sameName } from '../audience.js';
import { scopeAt } from '../flow/passes.js';
import { type Refusal, WorkflowError } from '../refusal.js';
import { acceptValues } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { Walker } from '../run/walker.js';
import type { Place, Token } from '../state.js';

export function refuse(refusal: Refusal | undefined): void {
  if (refusal) throw new WorkflowError(refusal.code, refusal.message, refusal.fields);
}

export function notOpen(what: string): WorkflowError {
  return new WorkflowError(
    'NOT_OPEN',
    `${what} is not open any more, or never was. The history says what became of it.`,
  );
}

export function parkedToken(run: Run, visit: string): Token {
  const token = run.live.tokens.get(visit);
  if (!token) throw notOpen('That step');
  return token;
}

/** The values as the node's fields allow them, with defaults, keyed by field name. */
export function checkedValues(run: Run, node: GraphNode, place: Place, given: unknown): JsonObject {
  const fields = declaredFields(node.def);
  const what = node.def.type === 'start' ? 'The start context' : `The answer to ${quoted(node)}`;
  const { values, problems } = checkAnswer(fields, acceptValues(given, what), scopeAt(run, place));
  refuseProblems(what, fields, problems);
  return values;
}

/** `what` begins a sentence, as in "The answer to “Approve”". */
export function refuseProblems(what: string, fields: readonly Field[], problems: readonly FieldProblem[]): void {
  if (problems.length === 0) return;
  const listed = problems.map(({ field, message }) => {
    const declared = fields.find(({ name }) => name === field);
    const label = declared && labelOf(declared);
    return `${label === undefined || label === field ? field : `${label} (${field})`}: ${message}`;
  });
  throw new WorkflowError('INVALID_ANSWER', `${what} was not taken. ${listed.join(' ')}`, problems);
}

/** Records who finished the visit: in its history entry and, where `distinctFrom` will ask, in the state. */
export function recordAuthor(run: Run, token: Walker, onBehalfOf?: string): void {
  const { id, by } = run.stamp;
  if (id !== '') run.journal.update(token.seq, { commandId: id });
  if (by) run.journal.update(token.seq, { by: by.name });
  if (onBehalfOf !== undefined) run.journal.update(token.seq, { onBehalfOf });
  if (run.live.nodeOf(token).distinctFrom.length === 0) return;
  const known = getOwn(run.authors ?? {}, token.nodeId) ?? [];
  const added = [by?.name, onBehalfOf].filter(hasText).filter((name) => !known.some((other) => sameName(other, name)));
  if (added.length > 0) run.authors = { ...run.authors, [token.nodeId]: [...known, ...added] };
  const profiles = run.authorIds ?? [];
  if (by?.id !== undefined && !profiles.some((other) => other.id === by.id && sameName(other.name, by.name))) {
    run.authorIds = [...profiles, { name: by.name, id: by.id }];
  }
}

/** " by Chair", for a sentence about an operator's command. */
export function byWhom(run: Run): string {
  return ` by ${run.stamp.by?.name ?? 'an operator'}`;
}

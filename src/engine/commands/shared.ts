import type { JsonObject } from '../../expression/json.js';
import type { Subject, Values } from '../../messages/en/refusals.js';
import { fact } from '../../messages/fact.js';
import type { Fact } from '../../messages/message.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { type Field, type FieldProblem, labelOf } from '../../workflow/fields/field.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { foldName, sameName, withAuthors } from '../audience.js';
import type { Actor } from '../command.js';
import { scopeAt } from '../flow/passes.js';
import { type Refusal, Refused } from '../refusal.js';
import { acceptValues, compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { MovingToken } from '../run/moving-token.js';
import { isItemScope, scopesAround } from '../scopes/around.js';
import type { Answerer, Place, Token } from '../state.js';
import { withToday } from './answer-day.js';

export function refuse(refusal: Refusal | undefined): void {
  if (refusal) throw new Refused(refusal.code, refusal.message, refusal.fields);
}

export function notOpen(subject: Subject): Refused {
  return new Refused('NOT_OPEN', fact('refused.notOpen', { subject }));
}

export function parkedToken(run: Run, visit: string): Token {
  const token = run.live.token(visit);
  if (!token) throw notOpen('step');
  return token;
}

/** The values as the node's fields allow them, with defaults, keyed by field name. */
export function checkedValues(
  run: Run,
  node: GraphNode,
  place: Place,
  given: unknown,
  answeredAt?: number,
): JsonObject {
  const fields = node.fields;
  const what: Values = node.def.type === 'start' ? { of: 'start' } : { of: 'answer', step: node.name };
  const accepted = acceptValues(given, what);
  const scope = withToday(run, fields, scopeAt(run, place), accepted, answeredAt);
  const { values, problems } = checkAnswer(fields, accepted, scope);
  refuseProblems(what, fields, problems);
  return values;
}

export function refuseProblems(values: Values, fields: readonly Field[], problems: readonly FieldProblem[]): void {
  if (problems.length > 0) throw new Refused('INVALID_ANSWER', describeProblems(values, fields, problems), problems);
}

export function describeProblems(values: Values, fields: readonly Field[], problems: readonly FieldProblem[]): Fact {
  const listed = problems.map(({ field, message }) => {
    const declared = fields.find(({ name }) => name === field);
    return { field, label: declared && labelOf(declared), message };
  });
  return fact('refused.fields', { values, problems: listed });
}

/** Records who finished the visit: in its history entry and, where another step will ask, in the state. */
export function recordAuthor(run: Run, token: MovingToken, onBehalfOf?: string): void {
  const { id, by } = run.stamp;
  if (id !== '') run.journal.update(token.seq, { commandId: id });
  if (by) run.journal.update(token.seq, { by: by.name });
  if (onBehalfOf !== undefined) run.journal.update(token.seq, { onBehalfOf });
  const { distinctFrom, namesAssignee } = run.live.nodeOf(token);
  if (distinctFrom.length === 0 && !namesAssignee) return;
  const latest = [by?.name, onBehalfOf].filter(hasText);
  if (latest.length > 0) {
    run.authors = withAuthors(run.authors, token.nodeId, latest);
    for (const item of scopesAround(run.live, token).filter(isItemScope)) {
      if (item.nodeId === token.nodeId) continue;
      run.live.replacePass({
        ...item,
        scope: { ...item.scope, authors: withAuthors(item.scope.authors, token.nodeId, latest) },
      });
    }
  }
  const profiles = run.authorIds ?? [];
  if (by?.id !== undefined && !profiles.some((other) => other.id === by.id && sameName(other.name, by.name))) {
    run.authorIds = [...profiles, { name: by.name, id: by.id }];
  }
}

/** Notes who has answered in the items around the task, for the lists in which nobody answers two. */
export function recordAnswerers(run: Run, token: Token, onBehalfOf: string | undefined): void {
  if (!run.live.hasScopes) return;
  const { by } = run.stamp;
  const people = [by, { name: onBehalfOf ?? '' }].filter((person): person is Actor => hasText(person?.name));
  for (const item of scopesAround(run.live, token).filter(isItemScope)) {
    if (!run.live.nodeOf(item).forEach?.distinct) continue;
    const { pass: list = '', scope } = item;
    const added = people.map(({ name, id }) =>
      compact<Answerer>({ list, index: scope.index, name: foldName(name), id }),
    );
    run.answerers = run.answerers.concat(added);
  }
}

/** The step that an operator's command is about, and its author, as a fact's params. */
export function stepAndAuthor(run: Run, node: GraphNode) {
  return { step: node.name, by: run.stamp.by?.name };
}

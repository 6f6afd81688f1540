import { isObject, type JsonObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import { checkAnswer } from '../../workflow/fields/check-answer.js';
import { onlyDeclared } from '../../workflow/fields/only-declared.js';
import type { GraphEdge } from '../../workflow/graph/graph.js';
import { accessTo } from '../catches/buttons.js';
import { catchEdgesOf, nameSideBranch } from '../catches/edges.js';
import type { CommandOf, Press } from '../command.js';
import { closeEarly } from '../flow/finish.js';
import { sendSideBranch } from '../flow/leave.js';
import { carry, scopeAt } from '../flow/passes.js';
import type { Visit } from '../history.js';
import { Refused } from '../refusal.js';
import { blankStale } from '../rounds/hidden-answers.js';
import { amend } from '../run/moving-token.js';
import { acceptValues, compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import { scopesAround } from '../scopes/around.js';
import { writeOutput, writesAt } from '../scopes/own-values.js';
import type { LatePress, Stop, Token } from '../state.js';
import { toContextKeys } from '../steps/values.js';
import { toIso } from '../time/instants.js';
import { withToday } from './answer-day.js';
import { notOpen, refuse, refuseProblems } from './shared.js';

export function press(run: Run, command: Press): void {
  const named = run.graph.edges.get(command.edgeId);
  const edge = named?.def.on?.button ? named : undefined;
  const token = run.live.token(command.visit);
  if (token && edge && catchEdgesOf(run.live, token).includes(edge)) return pressOpen(run, token, edge, command);
  if (command.keep) return keepLatePress(run, edge, command);
  if (!edge) throw new Refused('INVALID_COMMAND', fact('refused.noButton', { edgeId: command.edgeId }));
  throw new Refused('NOT_OPEN', fact('refused.buttonClosed', { label: labelOf(edge), step: edge.source.name }));
}

const labelOf = ({ def }: GraphEdge) => def.on?.button ?? '';

function answersIn(run: Run, edge: GraphEdge | undefined, output: JsonObject): JsonObject {
  const keepsAll = !edge || run.host.takesUndeclared || !isObject(output);
  return acceptValues(keepsAll ? output : onlyDeclared(edge.def.on?.outputs ?? [], output), { of: 'answer' });
}

/** What the note of a press and its record in the state have in common. */
function recordOf(run: Run, { edgeId, answeredAt, language }: Press, label: string, output: JsonObject) {
  const { id, at, by } = run.stamp;
  const given = { edgeId, output, by: by?.name };
  const answeredOn = answeredAt === undefined ? undefined : toIso(answeredAt);
  return {
    facts: { ...given, commandId: id || undefined, answeredOn, language },
    pressed: { ...given, label, at: Math.min(at, answeredAt ?? at), seq: run.journal.length },
  };
}

function pressOpen(run: Run, token: Token, edge: GraphEdge, command: Press): void {
  const node = edge.source;
  const label = labelOf(edge);
  const fields = edge.def.on?.outputs ?? [];
  const scope = scopeAt(run, token);
  refuse(accessTo(edge, () => scope, run.stamp.by).refusal);
  const given = answersIn(run, edge, command.output);
  const { values, problems } = checkAnswer(fields, given, withToday(run, fields, scope, given, command.answeredAt));
  refuseProblems({ of: 'answer', step: label }, fields, problems);
  const output = toContextKeys(fields, blankStale(writesAt(run, token), node, fields, values));

  const { facts, pressed } = recordOf(run, command, label, values);
  const about = { label, step: node.name, by: facts.by };
  run.note('pressed', node, fact('note.pressed', about), { ...facts, visit: token.seq });
  writeOutput(run, token, node, token.seq, output);
  // The copy that pressed has run ahead, and is out with whatever comes next.
  const out = command.answeredAt === undefined ? undefined : true;
  const pressId = facts.commandId;
  run.answeredAt = command.answeredAt;
  if (edge.isSide) {
    const id = nameSideBranch(run, token, edge, run.stamp.id);
    return sendSideBranch(run, token, edge, { id, out, pressId, values: carry(run.graph, undefined, output) });
  }

  closeEarly(run, token, 'interrupted', fact('closed.byButton', about));
  run.journal.update(
    token.seq,
    compact<Pick<Visit, 'by' | 'commandId' | 'answeredOn'>>({
      by: facts.by,
      commandId: pressId,
      answeredOn: facts.answeredOn,
    }),
  );
  run.stops = [
    ...run.stops,
    compact<Stop>({ ...pressed, nodeId: node.id, scope: scopesAround(run.live, token)[0]?.id }),
  ];
  const leaving = amend(token, { out, values: carry(run.graph, token.values, output) });
  run.jobs.push({ next: 'exit', token: leaving, edge, pressId });
}

/** Someone wanted work stopped that had ended by then. That must be seen, though it changes nothing. */
function keepLatePress(run: Run, edge: GraphEdge | undefined, command: Press): void {
  const label = edge ? labelOf(edge) : command.edgeId;
  const { facts, pressed } = recordOf(run, command, label, answersIn(run, edge, command.output));
  run.note('late-press', edge?.source, fact('note.latePress', { label, step: edge?.source.name, by: facts.by }), facts);
  run.latePresses = [...run.latePresses, compact<LatePress>({ ...pressed, id: run.stamp.id, nodeId: edge?.source.id })];
}

export function acknowledge(run: Run, { press: id }: CommandOf<'acknowledge'>): void {
  const late = run.latePresses.find((each) => each.id === id);
  if (!late) throw notOpen('press');
  const by = run.stamp.by?.name;
  run.latePresses = run.latePresses.filter((each) => each !== late);
  const node = run.graph.nodes.get(late.nodeId ?? '');
  run.note('acknowledged', node, fact('note.acknowledged', { label: late.label, by }), { by, visit: late.seq });
}

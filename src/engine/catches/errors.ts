// The nearest step with a fitting catch edge takes an error.
import { fact } from '../../messages/fact.js';
import type { GraphEdge } from '../../workflow/graph/graph.js';
import { closeEarly, closeVisit } from '../flow/finish.js';
import type { NodeError } from '../run/host.js';
import { containersAround } from '../run/live.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import type { Run } from '../run/run.js';
import { overlay, scopesAround, valuesSince } from '../scopes/around.js';
import { hasOwnValues } from '../scopes/own-values.js';
import type { Place, Stage, Token } from '../state.js';
import { catchEdgesOf } from './edges.js';

function edgeFor({ live }: Run, token: MovingToken, { code }: NodeError): GraphEdge | undefined {
  const edges = catchEdgesOf(live, token);
  const taking = (wanted: string) => edges.find(({ def }) => def.on?.error === wanted);
  return (code === undefined ? undefined : taking(code)) ?? taking('*');
}

function exit(run: Run, token: MovingToken, edge: GraphEdge, { message }: NodeError): void {
  const said = fact('note.caughtError', { step: edge.source.name, to: edge.target.name, cause: message });
  run.note('caught', edge.source, said, { visit: token.seq, edgeId: edge.id, error: message });
  run.jobs.push({ next: 'exit', token, edge });
}

/** Whether a catch edge has taken the error: one of the step's own, or of a step around it. */
export function catchStepError(run: Run, token: MovingToken, stage: Stage, error: NodeError): boolean {
  const own = edgeFor(run, token, error);
  const around = own ? undefined : catcherAround(run, token, error);
  if (!own && !around) return false;
  if (stage !== 'route') closeVisit(run, token, 'failed', error.message);
  if (own) exit(run, token, own, error);
  if (around) {
    const { container, edge } = around;
    const leaving = amend(container, {
      values: valuesLeaving(run, token, container),
      through: [token.seq],
      out: token.out,
    });
    closeEarly(run, container, 'failed', error.message, token.seq);
    exit(run, leaving, edge, error);
  }
  return true;
}

/** The same, for an error at an open join. */
export function catchJoinError(run: Run, place: Place, error: NodeError): boolean {
  const around = catcherAround(run, place, error);
  if (!around) return false;
  closeEarly(run, around.container, 'failed', error.message);
  exit(run, around.container, around.edge, error);
  return true;
}

function catcherAround(run: Run, place: Place, error: NodeError) {
  for (const container of containersAround(run.live, place)) {
    const edge = edgeFor(run, container, error);
    if (edge) return { container, edge };
  }
  return undefined;
}

/** A drawn subflow shares `branch`, so what was written on the way to the error goes on with it. */
function valuesLeaving({ live }: Run, token: MovingToken, container: Token): Place['values'] {
  const inside = live.insideOf(container);
  const scopes = scopesAround(live, token);
  const crossed = scopes.slice(0, scopes.findIndex(({ id }) => id === inside?.id) + 1);
  const shared = crossed.findLast(hasOwnValues) ?? token;
  const from = shared === token ? token : { pass: shared.pass };
  return overlay(inside?.values, valuesSince(live, from, inside));
}

import { isObject } from '../../expression/json.js';
import { fact } from '../../messages/fact.js';
import type { CommandOf } from '../command.js';
import { applyHistory, isVisit } from '../history.js';
import { Counterparts } from '../move/counterparts.js';
import { planMove } from '../move/plan.js';
import { recover } from '../move/recover.js';
import { renewJoin, renewTask, startNewTimers } from '../move/take-up.js';
import { translate } from '../move/translate.js';
import { Refused } from '../refusal.js';
import { Live } from '../run/live.js';
import type { Run } from '../run/run.js';

/** Moves the instance to another version of its workflow. Open visits keep their ids. */
export function migrate(run: Run, { from, to, nodeMap }: CommandOf<'migrate'>): void {
  const { graph } = run;
  const { next, history: before } = run.host.move ?? {};
  if (from !== graph.hash || !before || next?.hash !== to)
    throw new Refused('WORKFLOW_CHANGED', fact('move.otherVersions'));
  if (!isObject(nodeMap)) throw new Refused('INVALID_COMMAND', fact('move.noMap'));
  const state = run.toState();
  const { obstacles } = planMove(graph, state, next, nodeMap);
  if (obstacles.length > 0)
    throw new Refused('CANNOT_MOVE', fact('move.refused', { reasons: obstacles.map(({ message }) => message) }));
  if (from === to && Object.entries(nodeMap).every(([id, mapped]) => id === mapped)) return;

  const history = [...before];
  applyHistory(history, run.journal.changes());
  const pairs = new Counterparts(graph, next, nodeMap);
  const recovered = recover(state, history, pairs);
  const live = new Live(graph, recovered);
  run.switchTo(next, translate(recovered, live, pairs));
  const firstSteps = state.occurrence?.firstSteps?.map((id) => pairs.nodeId(id));
  run.occurrence = state.occurrence && { ...state.occurrence, ...(firstSteps && { firstSteps }) };
  for (const effect of run.effects.values())
    run.effects.set(effect.visit, { ...effect, nodeId: pairs.nodeId(effect.nodeId) });
  const by = run.stamp.by?.name;
  run.note('migrated', undefined, fact('note.migrated', { by }), {
    by,
    version: { from, to, nodeMap: { ...nodeMap } },
  });

  // Containers come first, since a task is due by the timeouts around it.
  for (const old of [...live.containers.values(), ...live.tokens.values()]) {
    const [was, moved, visit] = [live.nodeOf(old), run.live.token(old.id), history[old.seq]];
    if (!moved || !visit || !isVisit(visit)) continue;
    const token = startNewTimers(run, moved, was, pairs);
    run.journal.update(token.seq, { nodeId: token.nodeId, nodeName: run.live.nodeOf(token).name, version: to });
    if (token.task) renewTask(run, token, token.task, was, visit);
  }
  for (const joinState of run.live.joinStates.values()) renewJoin(run, joinState);
}

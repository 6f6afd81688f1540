import { fillTemplate, type Scope } from '../../expression/index.js';
import type { JsonObject } from '../../expression/json.js';
import type { NodeOf, TaskConfig } from '../../workflow/format.js';
import type { GraphNode } from '../../workflow/graph/graph.js';
import { hasText } from '../../workflow/optional.js';
import { raiseError } from '../flow/errors.js';
import { scopeAt } from '../flow/passes.js';
import { compact, type Mutable } from '../run/records.js';
import type { Run } from '../run/run.js';
import { amend, type MovingToken } from '../run/moving-token.js';
import { starterOf } from '../schedule/occurrence.js';
import type { Task } from '../state.js';
import { timeoutOver } from '../time/deadlines.js';
import { fingerprint, type Shown } from './fingerprint.js';
import { resolveTerms, type Terms } from './task-terms.js';
import { fillTranslations, textFrom } from './translated.js';
import { resolveInputs } from './values.js';

export function beginTask(run: Run, token: MovingToken, def: NodeOf<'human-task'>): void {
  if (token.task) {
    run.park(token, 'person');
    return;
  }
  const node = run.live.nodeOf(token);
  const config = def.config ?? {};
  const scope = scopeAt(run, token);
  const inputs = resolveInputs(node, config.inputs, scope);
  if (inputs.error) return raiseError(run, token, 'enter', inputs.error);
  const terms = resolveTerms(run, token, node, config, scope);
  if (terms.error) return raiseError(run, token, 'enter', terms.error);

  const shown = showTask(node, config, inputs.value, scope);
  run.journal.update(token.seq, { ...shown, ...fillTranslations(run.graph.workflow, def, scope) });
  openTask(run, token, shown, terms.value);
}

export function showTask(node: GraphNode, config: TaskConfig, input: JsonObject, scope: Scope): Shown {
  const shown: Mutable<Shown> = { title: textFrom(config.title, scope) ?? node.name };
  if (Object.keys(input).length > 0) shown.input = input;
  if (hasText(config.body)) {
    const filled = fillTemplate(config.body, scope);
    const body = filled?.text ?? config.description ?? undefined;
    if (body !== undefined) shown.body = body;
    if (filled && filled.holes.length > 0) shown.holes = filled.holes;
  }
  return shown;
}

export function openTask(run: Run, token: MovingToken, shown: Shown, terms: Terms): void {
  run.park(amend(token, { task: makeTask(run, token, shown, terms) }), 'person');
}

function makeTask(run: Run, token: MovingToken, shown: Shown, terms: Terms): Task {
  const due = Math.min(terms.due ?? Infinity, timeoutOver(run.live, token));
  return compact<Task>({
    seen: fingerprint(run.live.nodeOf(token), shown, scopeAt(run, token)),
    audience: terms.audience,
    assignee: terms.audience?.person ?? starterOf(run.occurrence, run.live.nodeOf(token), terms.audience),
    priority: terms.priority,
    due: due === Infinity ? undefined : due,
    held: run.policy.heldDeadline(run, token),
  });
}

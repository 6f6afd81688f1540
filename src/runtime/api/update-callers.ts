// This needs all of a workflow's checks, so it loads at its first use.
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import type { Caller } from '../../protocol/workflows.js';
import type { Problem, Workflow } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { errorsIn } from '../../workflow/problems.js';
import { carriedBy, withCalled } from '../../workflow/subflows.js';
import { validateDesign } from '../../workflow/validate.js';
import type { Transaction } from '../store/transaction.js';
import { compile, publish } from '../store/workflows.js';
import { findCallers, newerOf, versionOf } from './callers.js';

/** A stored version may have errors that do not stop it from running. Those are no reason to hold back its update. */
function newErrors(before: Workflow, after: Workflow): Problem[] {
  const known = errorsIn(validateDesign(before));
  return errorsIn(validateDesign(after)).filter((error) => !known.some((old) => sameJson(old, error)));
}

/** Whatever else a caller carries stays as it is, but for what the changed workflow itself calls. */
export async function updateCallers(tx: Transaction, id: string, only: readonly string[] | undefined) {
  const { current, callers } = await findCallers(tx, id);
  const changed = new Map(current && [[id, current], ...carriedBy(current)]);
  const chosen = callers.filter(({ caller }) => caller.outdated && (only?.includes(caller.id) ?? true));
  // A workflow in the middle of a chain carries fewer than its own callers, who must get its new version.
  chosen.sort((a, b) => carriedBy(a.workflow).size - carriedBy(b.workflow).size);
  const results = new Map<string, Caller & { readonly problem?: Message }>();
  const replaced = new Map<string, { readonly from: Workflow; readonly to: Workflow }>();
  for (const { workflow, caller } of chosen) {
    const lookUp = (called: string) => {
      const carried = carriedBy(workflow).get(called);
      const update = replaced.get(called);
      const isSameVersion = update && carried && versionOf(update.from) === versionOf(carried);
      return isSameVersion ? update.to : newerOf(changed.get(called), carried);
    };
    const updated = withCalled(workflow, lookUp);
    const [first, ...others] = newErrors(workflow, updated);
    if (first) {
      const problem = fact('runtime.invalidWorkflow', { first: first.message, more: others.length });
      results.set(caller.id, { ...caller, problem });
    } else {
      replaced.set(workflow.id, { from: workflow, to: (await publish(tx, compile(updated))).workflow });
      results.set(caller.id, { ...caller, uses: current?.version ?? undefined, outdated: false });
    }
  }
  return callers.flatMap(({ caller }) => results.get(caller.id) ?? []);
}

// Brings a workflow's new version into those that use it. The runtime refuses only what could not run at all, so the
// checks for authors, such as that for a missing input, are made here.
import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { Caller } from '../../protocol/workflows.js';
import type { Workflow } from '../../workflow/format.js';
import { errorsIn } from '../../workflow/problems.js';
import { callsOf, carriedBy, withCalled } from '../../workflow/subflows.js';
import { validateWorkflow } from '../../workflow/validate.js';
import { engine } from '../bridge/engine.js';
import { formatList } from '../ui/format.js';
import { toast, toastError } from '../ui/toast.js';

/** The errors of each carried workflow that calls another, given the version of that which is carried. */
export function misfitsAmongCalled(workflow: Workflow): string[] {
  const carried = carriedBy(workflow);
  return [...carried.values()]
    .filter((called) => callsOf(called).length > 0)
    .flatMap((called) =>
      errorsIn(validateWorkflow(withCalled(called, (id) => carried.get(id)))).map(({ message }) =>
        t('In “{name}”: {message}', { name: called.name, message: wordProblem(message) }),
      ),
    );
}

/** The first error that the caller would have with the current versions of what it uses. */
async function misfitOf({ id }: Caller): Promise<string | undefined> {
  const current = await engine.getWorkflow(id);
  if (!current) return undefined;
  const next = await engine.withCalledWorkflows(current.workflow);
  const [error] = errorsIn(validateWorkflow(next));
  return error ? wordProblem(error.message) : misfitsAmongCalled(next)[0];
}

/** Publishes a new version of each workflow that uses an earlier version of this one, and says how that went. */
export async function updateCallers(id: string): Promise<void> {
  const outdated = (await engine.listCallers(id)).filter((caller) => caller.outdated);
  const checked = await Promise.all(outdated.map(async (caller) => ({ ...caller, reason: await misfitOf(caller) })));
  const fitting = checked.flatMap((caller) => (caller.reason ? [] : caller.id));
  const tried = (await engine.updateCallers(id, fitting)).map(({ name, problem }) => ({
    name,
    reason: problem && wordProblem(problem),
  }));
  const updated = tried.filter(({ reason }) => !reason).map(({ name }) => `“${name}”`);
  if (updated.length > 0)
    toast(
      t('{list} now {count, plural, one {uses} other {use}} this version.', {
        list: formatList(updated, 'and'),
        count: updated.length,
      }),
    );
  for (const { name, reason } of [...checked, ...tried]) {
    if (reason)
      toastError(
        new Error(t('“{name}” keeps the earlier version. Edit it to take the new one. {reason}', { name, reason })),
      );
  }
}

// Of a team's instances, the inbox shows a person only what they can act on.
import type { InstanceSummary } from '../../protocol/instances.js';
import type { Attention } from '../../protocol/tasks.js';
import { eachItem } from '../bridge/pages.js';
import type { AppContext } from '../context.js';
import { operatesTeam } from '../people.js';

/** These ask for a file to be carried. A team's work travels by itself, and the status line counts what waits. */
const ABOUT_FILES: readonly Attention[] = ['unsent', 'unconfirmed', 'unannounced'];
const FOR_OPERATORS: readonly Attention[] = ['incidents', 'held', 'latePresses'];

/** The instances that need this of the person at work, or undefined if all that have it do. */
export async function needingInTeam(app: AppContext, attention: Attention): Promise<InstanceSummary[] | undefined> {
  const skipsTeams =
    ABOUT_FILES.includes(attention) || (FOR_OPERATORS.includes(attention) && !operatesTeam(app.profile));
  if (!skipsTeams) return undefined;
  const own: InstanceSummary[] = [];
  for await (const instance of eachItem((after) => app.engine.listInstances({ attention, after }))) {
    if (!instance.team) own.push(instance);
  }
  return own;
}

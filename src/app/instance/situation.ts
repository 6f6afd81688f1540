import { t } from '../../messages/t.js';
import type { OutboxItem } from '../../protocol/actions.js';
import type { Operation } from '../../protocol/commands.js';
import type { AppContext } from '../context.js';
import { takesEffectLater } from '../ui/pending.js';
import { InstanceView } from './view.js';

/** An instance as it stands, with its outward work. */
export interface Situation {
  readonly app: AppContext;
  readonly view: InstanceView;
  readonly outbox: readonly OutboxItem[];
}

export const SITUATION_TOPICS = ['instances', 'outbox'] as const;

export async function readSituation(app: AppContext, id: string): Promise<Situation | undefined> {
  const [detail, { items }] = await Promise.all([app.engine.getInstance(id, app.actor), app.engine.getOutbox(id)]);
  return detail && { app, view: new InstanceView(detail).seenBy(app.people.value), outbox: items };
}

/** The situation now or, where an operator can do nothing any more, a sentence that says why. */
export async function readOperable({ app, view }: Situation): Promise<Situation | string> {
  const { id, title } = view.detail;
  const now = await readSituation(app, id);
  if (!now) return t('“{title}” is no longer on this device.', { title });
  if (now.view.operable) return now;
  if (!now.view.inTeam && !now.view.detail.home) return t('This device is no longer the home of “{title}”.', { title });
  return now.view.detail.status === 'waiting'
    ? t('Only an operator of the team can do this.')
    : t('“{title}” has ended meanwhile.', { title });
}

/** What to say once a command is stored. Away from home it is not done until home has applied it. */
export function afterOperating({ view }: Situation, done: string): string {
  return view.detail.home ? done : takesEffectLater();
}

export async function operate(
  { app, view }: Situation,
  operation: Operation,
  id: string = crypto.randomUUID(),
): Promise<void> {
  await app.engine.operate({ ...operation, id, by: app.actor, instanceId: view.detail.id });
}

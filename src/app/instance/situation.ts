import type { OutboxItem } from '../../protocol/actions.js';
import type { Operation } from '../../protocol/commands.js';
import { engine } from '../bridge/engine.js';
import { currentActor } from '../preferences/profiles.js';
import { InstanceView } from './view.js';

/** An instance as it stands, with its outward work. */
export interface Situation {
  readonly view: InstanceView;
  readonly outbox: readonly OutboxItem[];
}

export const SITUATION_TOPICS = ['instances', 'outbox'] as const;

export async function readSituation(id: string): Promise<Situation | undefined> {
  const [detail, { items }] = await Promise.all([engine.getInstance(id), engine.getOutbox(id)]);
  return detail && { view: new InstanceView(detail), outbox: items };
}

/** The situation now or, where an operator can do nothing any more, a sentence that says why. */
export async function readOperable({ detail: { id, title } }: InstanceView): Promise<Situation | string> {
  const now = await readSituation(id);
  if (!now) return `“${title}” is no longer on this device.`;
  if (!now.view.detail.home) return `This device is no longer the home of “${title}”.`;
  return now.view.operable ? now : `“${title}” has ended meanwhile.`;
}

export async function operate({ detail }: InstanceView, operation: Operation, id = crypto.randomUUID()): Promise<void> {
  await engine.operate({ ...operation, id, by: currentActor(), instanceId: detail.id });
}

import { sameName } from '../../engine/audience.js';
import { engine } from '../bridge/engine.js';
import { eachItem } from '../bridge/pages.js';
import { actorOf, formerHolder } from '../people.js';
import { preferences } from './preferences.js';

/**
 * Readies a name for a profile, where another profile had it before. A claim records only a name, so what the earlier
 * holder claimed is put under their present one. Tasks that a workflow gives to the name go with the name.
 */
export async function freeName(name: string, forProfileId: string): Promise<void> {
  const holder = formerHolder(preferences.value, name);
  if (!holder || holder.id === forProfileId) return;
  const by = actorOf(holder);
  const tasks = eachItem((after) => engine.listTasks({ view: 'mine', actor: by, after }));
  for await (const { instanceId, visit, assignee, audience, home } of tasks) {
    if (!home || !sameName(assignee, name) || sameName(audience?.person, name)) continue;
    await engine.operate({ type: 'assign', id: crypto.randomUUID(), by, instanceId, visit, to: by.name });
  }
}

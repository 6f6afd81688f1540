import { answersByKey } from '../../../../workflow/answers.js';
import type { Workflow } from '../../../../workflow/format.js';
import { readingAs } from '../answers/keys.js';
import type { Desk } from '../desk.js';
import { type Edit, Slot } from '../slot.js';
import type { Codec } from './basic.js';

/**
 * A slot whose edit reaches across the workflow, as a rename does. Each key of a run is applied to the workflow from
 * before the run, so that typing "Vote comment" does not pick up whatever reads `vote` on the way.
 */
export function following<T>(desk: Desk, slot: Slot<T>, edit: Edit<T>): Slot<T> {
  const { memory, path } = slot;
  return new Slot(slot.value, path, memory, (value, change) => {
    const run = memory.runAt<T>(path, desk.workflow) ?? edit;
    const result = run(value);
    memory.continueRun(path, run, result);
    desk.edit(result, change);
  });
}

/** Has whatever read a step's key follow when an edit of that step replaces it. Another step's key stays where it is. */
function withReadersFollowing(before: Workflow, after: Workflow): Workflow {
  const [old, now] = [answersByKey(before), answersByKey(after)];
  const [lost, ...alsoLost] = [...old.keys()].filter((key) => !now.has(key));
  const [gained, ...alsoGained] = [...now.keys()].filter((key) => !old.has(key));
  const isRename = lost !== undefined && gained !== undefined && alsoLost.length + alsoGained.length === 0;
  return isRename ? readingAs(after, lost, gained) : after;
}

/** The slot of a key that is typed by hand, such as a join's result. */
export function keySlot(desk: Desk, slot: Slot<string>): Slot<string> {
  return following(desk, slot, (key) => {
    let changed = desk.workflow;
    const divert = (workflow: Workflow) => {
      changed = workflow;
    };
    slot.set(key, { label: '', divert });
    return withReadersFollowing(desk.workflow, changed);
  });
}

export function keyCodec(workflow: Workflow, own: string): Codec<string> {
  return {
    write: String,
    read: (text) => {
      const key = text.trim();
      if (key === '') return { fault: 'Enter a name.' };
      const isTaken = key !== own && answersByKey(workflow).has(key);
      return isTaken ? { fault: 'Another answer is saved under this name.' } : { value: key };
    },
  };
}

import { t } from '../../../../messages/t.js';
import { answersByKey } from '../../../../workflow/answers.js';
import type { Workflow } from '../../../../workflow/format.js';
import { everyStep } from '../../../diagram/every-step.js';
import { wholeOf } from '../../../diagram/levels.js';
import { readingAs } from '../answers/keys.js';
import { Binding, type Rewrite } from '../binding.js';
import type { PanelContext } from '../context.js';
import type { Codec } from './basic.js';

/**
 * A binding whose edit reaches across the workflow, as a rename does. Each key that is typed is applied to the workflow
 * from before the first, so that typing "Vote comment" does not pick up whatever reads `vote` on the way.
 */
export function following<T>(panel: PanelContext, binding: Binding<T>, edit: Rewrite<T>): Binding<T> {
  const { memory, path } = binding;
  return new Binding(binding.value, path, memory, (value, change) => {
    const typing = memory.typingAt<T>(path, wholeOf(panel.workflow)) ?? edit;
    const result = wholeOf(typing(value));
    memory.continueTyping(path, typing, result);
    panel.edit(result, change);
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

/** The binding of a key that is typed by hand, such as a join's result. */
export function savedKeyBinding(panel: PanelContext, binding: Binding<string>): Binding<string> {
  return following(panel, binding, (key) => {
    let changed = panel.workflow;
    const divert = (workflow: Workflow) => {
      changed = workflow;
    };
    binding.set(key, { label: '', divert });
    return withReadersFollowing(everyStep(panel.workflow), everyStep(changed));
  });
}

export function keyCodec(workflow: Workflow, own: string): Codec<string> {
  return {
    write: String,
    read: (text) => {
      const key = text.trim();
      if (key === '') return { fault: t('Enter a name.') };
      const isTaken = key !== own && answersByKey(workflow).has(key);
      return isTaken ? { fault: t('Another answer is saved under this name.') } : { value: key };
    },
  };
}

// Who may press a button.
import type { Scope } from '../../expression/index.js';
import { fact } from '../../messages/fact.js';
import { causeOf } from '../../messages/message.js';
import type { GraphEdge } from '../../workflow/graph/graph.js';
import { inAudience } from '../audience.js';
import type { Actor } from '../command.js';
import type { Refusal } from '../refusal.js';
import { declaresGroups, groupsIn } from '../steps/task-terms.js';

export interface Access {
  /** Whose button it is. Absent if it is anyone's. */
  readonly groups?: readonly string[];
  /** Why the person may not press it. */
  readonly refusal?: Refusal;
}

export function accessTo({ def: { on } }: GraphEdge, scope: () => Scope, by: Actor | undefined): Access {
  if (!declaresGroups(on?.candidateGroups)) return {};
  const label = on?.button ?? '';
  const code = 'NOT_IN_AUDIENCE';
  try {
    const groups = groupsIn(on?.candidateGroups, scope());
    if (inAudience({ audience: { groups } }, by)) return { groups };
    return { groups, refusal: { code, message: fact('refused.buttonOfOthers', { label, groups }) } };
  } catch (cause) {
    return { groups: [], refusal: { code, message: fact('refused.buttonGroups', { label, cause: causeOf(cause) }) } };
  }
}

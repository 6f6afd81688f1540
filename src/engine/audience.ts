// Who may answer a task. Names are what each device says they are, so this guards against slips, not fraud.
import { getOwn } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Graph, GraphNode } from '../workflow/graph/graph.js';
import { hasText } from '../workflow/optional.js';
import type { Actor } from './command.js';
import type { Refusal } from './refusal.js';
import type { State, Task, Token } from './state.js';

/** Who a task is for, and who has it. */
type Offer = Pick<Task, 'audience' | 'assignee'>;

/** A name or group as it is compared: case, spacing and Unicode form do not matter. */
export function foldName(name: string): string {
  return name.normalize('NFKC').trim().replaceAll(/\s+/g, ' ').toLowerCase();
}

export function sameName(a: string | undefined, b: string | undefined): boolean {
  return a !== undefined && b !== undefined && foldName(a) === foldName(b);
}

/** Whether the name is the person's, or was before they changed it. */
export function goesBy(actor: Actor | undefined, name: string | undefined): boolean {
  return sameName(actor?.name, name) || (actor?.formerNames ?? []).some((former) => sameName(former, name));
}

export function inAudience({ audience, assignee }: Offer, actor: Actor | undefined): boolean {
  if (!audience) return true;
  if (goesBy(actor, audience.person) || goesBy(actor, assignee)) return true;
  return (audience.groups ?? []).some((group) => actor?.groups?.some((own) => sameName(own, group)));
}

/** Who has claimed the task or been given it, if that is someone else. */
export function takenByOther({ audience, assignee }: Offer, actor: Actor | undefined): string | undefined {
  return sameName(assignee, audience?.person) || goesBy(actor, assignee) ? undefined : assignee;
}

/** Whether the person may answer in their own name, `distinctFrom` aside. */
export function isFor(task: Offer, actor: Actor | undefined): boolean {
  return inAudience(task, actor) && takenByOther(task, actor) === undefined;
}

/** The person on whose behalf an answer is given. One's own name is not someone else's. */
export function represented(by: Actor | undefined, onBehalfOf: string | undefined): string | undefined {
  return hasText(onBehalfOf) && !sameName(by?.name, onBehalfOf) ? onBehalfOf.trim() : undefined;
}

/** The part of a state that says who answered the steps that `distinctFrom` ties together. */
export interface Authors {
  readonly authors?: State['authors'] | undefined;
  readonly authorIds?: State['authorIds'] | undefined;
}

/** A former name may be someone else's by now, so it counts only where the author's profile is not known. */
export function isAuthor(actor: Actor, author: string, ids: Authors['authorIds'] = []): boolean {
  const profiles = ids.filter(({ name }) => sameName(name, author));
  if (profiles.length === 0 || actor.id === undefined) return goesBy(actor, author);
  return sameName(actor.name, author) || profiles.some(({ id }) => id === actor.id);
}

export function whyNotDistinct(node: GraphNode, { authors, authorIds }: Authors, actor: Actor): Refusal | undefined {
  const other = node.distinctFrom.find(({ id }) =>
    getOwn(authors ?? {}, id)?.some((author) => isAuthor(actor, author, authorIds)),
  );
  if (!other) return undefined;
  const who = { step: node.name, name: actor.name };
  const isStart = other.def.type === 'start';
  const message = isStart
    ? fact('refused.sameAsStarter', who)
    : fact('refused.sameAsAuthor', { ...who, answered: other.name });
  return { code: 'NOT_DISTINCT', message };
}

export function whyNotAllowed(
  graph: Graph,
  authors: Authors,
  token: Token,
  by: Actor | undefined,
  onBehalfOf?: string,
): Refusal | undefined {
  const node = graph.nodes.get(token.nodeId);
  const { task } = token;
  if (!node || !task) return undefined;
  const principal = represented(by, onBehalfOf);
  if (principal === undefined && !isFor(task, by)) {
    const holder = inAudience(task, by) ? takenByOther(task, by) : undefined;
    const step = node.name;
    const message =
      holder === undefined
        ? fact('refused.notInAudience', { step, ...task.audience })
        : fact('refused.withOther', { step, holder });
    return { code: 'NOT_IN_AUDIENCE', message };
  }
  const people = [by, { name: principal ?? '' }].filter((person): person is Actor => hasText(person?.name));
  if (people.length === 0 && node.def.type === 'human-task' && node.def.config?.distinctFrom?.length) {
    return { code: 'NOT_DISTINCT', message: fact('refused.needsAuthor', { step: node.name }) };
  }
  return people.map((person) => whyNotDistinct(node, authors, person)).find((refusal) => refusal !== undefined);
}

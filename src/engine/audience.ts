// Who may answer a task. Names are what each device says they are, so this guards against slips, not fraud.
import { getOwn } from '../expression/json.js';
import { fact } from '../messages/fact.js';
import type { Graph, GraphNode } from '../workflow/graph/graph.js';
import { stepsAround } from '../workflow/graph/nesting.js';
import { hasText } from '../workflow/optional.js';
import type { Actor } from './command.js';
import type { Refusal } from './refusal.js';
import { indexPasses, isItemScope, type Passes, type ScopePass, scopesAround } from './scopes/around.js';
import type { Answerer, State, Task, Token } from './state.js';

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
  /** Needed for a task inside an item. */
  readonly answerers?: State['answerers'] | undefined;
  readonly passes?: State['passes'] | undefined;
}

/** The list with these people as the latest to have answered the step. */
export function withAuthors(
  authors: State['authors'],
  nodeId: string,
  latest: readonly string[],
): NonNullable<State['authors']> {
  const earlier = (getOwn(authors ?? {}, nodeId) ?? []).filter(
    (name) => !latest.some((other) => sameName(other, name)),
  );
  return { ...authors, [nodeId]: [...earlier, ...latest] };
}

/** Who has answered the step, as a task in these scopes sees it: a step of its own item, for that item alone. */
export function authorsOf(step: GraphNode, { authors }: Authors, scopes: readonly ScopePass[]): readonly string[] {
  const item = scopes
    .filter(isItemScope)
    .find(({ nodeId }) => nodeId !== step.id && stepsAround(step).some(({ id }) => id === nodeId));
  return getOwn((item ? item.scope.authors : authors) ?? {}, step.id) ?? [];
}

/** Whether the person has answered another item of a `distinct` list that these scopes lie in. */
function answeredOtherItem({ answerers = [] }: Authors, actor: Actor, scopes: readonly ScopePass[]): boolean {
  if (answerers.length === 0) return false;
  const name = foldName(actor.name);
  const former = (actor.formerNames ?? []).map(foldName);
  const isActor = (other: Answerer) =>
    other.name === name || (other.id && actor.id ? other.id === actor.id : former.includes(other.name));
  return scopes
    .filter(isItemScope)
    .some(({ pass, scope }) =>
      answerers.some((other) => isActor(other) && other.list === pass && other.index !== scope.index),
    );
}

/** A former name may be someone else's by now, so it counts only where the author's profile is not known. */
export function isAuthor(actor: Actor, author: string, ids: Authors['authorIds'] = []): boolean {
  const profiles = ids.filter(({ name }) => sameName(name, author));
  if (profiles.length === 0 || actor.id === undefined) return goesBy(actor, author);
  return sameName(actor.name, author) || profiles.some(({ id }) => id === actor.id);
}

/** `scopes` are those around the task. */
export function whyNotDistinct(
  node: GraphNode,
  known: Authors,
  actor: Actor,
  scopes: readonly ScopePass[] = [],
): Refusal | undefined {
  const who = { step: node.name, name: actor.name };
  if (answeredOtherItem(known, actor, scopes))
    return { code: 'NOT_DISTINCT', message: fact('refused.secondItem', who) };
  const other = node.distinctFrom.find((step) =>
    authorsOf(step, known, scopes).some((author) => isAuthor(actor, author, known.authorIds)),
  );
  if (!other) return undefined;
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
  passes?: Passes,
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
  const namesOthers = node.def.type === 'human-task' && Boolean(node.def.config?.distinctFrom?.length);
  const isDistinct = stepsAround(node).some(({ forEach }) => forEach?.distinct);
  if (!namesOthers && !isDistinct && node.distinctFrom.length === 0) return undefined;
  const people = [by, { name: principal ?? '' }].filter((person): person is Actor => hasText(person?.name));
  if (people.length === 0 && namesOthers)
    return { code: 'NOT_DISTINCT', message: fact('refused.needsAuthor', { step: node.name }) };
  if (people.length === 0 && isDistinct)
    return { code: 'NOT_DISTINCT', message: fact('refused.needsAnswerer', { step: node.name }) };
  const mayBeTied = isDistinct || (node.parent && node.distinctFrom.length > 0);
  const scopes = mayBeTied ? scopesAround(passes ?? indexPasses(authors.passes ?? []), token) : [];
  return people.map((person) => whyNotDistinct(node, authors, person, scopes)).find((refusal) => refusal !== undefined);
}

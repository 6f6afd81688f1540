// Admins may edit the roster at the same time, so its chain can fork and join. The same entries give the same roster
// on every device, in whatever order they came.
import { verify } from '../../crypto/sign.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { hashJson, sameJson } from '../../workflow/json.js';
import type { Entry, SignedEntry } from './entries.js';
import { RosterState } from './state.js';

/** An entry that was rightly signed, and that its author could make in the roster that it knew. */
export interface ChainLink {
  readonly hash: string;
  readonly entry: Entry;
  /** One more than its deepest parent's. */
  readonly depth: number;
  /** The devices that it took a role from. */
  readonly demotes: readonly string[];
}

type Links = ReadonlyMap<string, ChainLink>;

const inOrder = (links: Iterable<ChainLink>) =>
  [...links].sort((a, b) => a.depth - b.depth || (a.hash < b.hash ? -1 : 1));

function ancestry(links: Links, hashes: readonly string[]): Map<string, ChainLink> {
  const found = new Map<string, ChainLink>();
  const queue = new Set(hashes);
  for (const hash of queue) {
    const link = links.get(hash);
    if (link) found.set(hash, link);
    for (const parent of link?.entry.parents ?? []) queue.add(parent);
  }
  return found;
}

/** The entries that a demoted device made, which its demotion did not know of and which do not know of it. */
function overriddenBy(demotion: ChainLink, ordered: readonly ChainLink[], links: Links): string[] {
  const earlier = ancestry(links, [demotion.hash]);
  const later = new Set([demotion.hash]);
  for (const { hash, entry } of ordered) if (entry.parents.some((parent) => later.has(parent))) later.add(hash);
  return ordered
    .filter(({ hash, entry }) => demotion.demotes.includes(entry.by) && !earlier.has(hash) && !later.has(hash))
    .map(({ hash }) => hash);
}

/** A removal always stands. Any other entry is void if its author lost a role at the same time, or it no longer fits. */
function resolve(links: Links): { state: RosterState; voids: Map<string, Message> } {
  const ordered = inOrder(links.values());
  const isRemoval = ({ entry }: ChainLink) => entry.change.type === 'remove';
  const demotions = ordered.filter(({ demotes }) => demotes.length > 0);
  const byRemovals = new Set(demotions.filter(isRemoval).flatMap((link) => overriddenBy(link, ordered, links)));
  const others = demotions.filter((link) => !isRemoval(link) && !byRemovals.has(link.hash));
  const overridden = new Set([...byRemovals, ...others.flatMap((link) => overriddenBy(link, ordered, links))]);
  const state = new RosterState();
  const voids = new Map<string, Message>();
  for (const link of ordered) {
    const why = overridden.has(link.hash) ? fact('team.oldRoster') : state.whyNot(link.entry);
    if (why && !isRemoval(link)) voids.set(link.hash, why);
    else state.apply(link.entry);
  }
  return { state, voids };
}

export class Chain {
  /** The hash of the first entry. */
  readonly team: string;
  readonly links: Map<string, ChainLink>;
  state: RosterState;
  /** The entries that no other follows, sorted. */
  heads: readonly string[];

  /** `links` were checked when they first came. */
  constructor(team: string, links: readonly ChainLink[] = []) {
    this.team = team;
    this.links = new Map(links.map((link) => [link.hash, link]));
    this.state = resolve(this.links).state;
    const followed = new Set(links.flatMap(({ entry }) => entry.parents));
    this.heads = [...this.links.keys()].filter((hash) => !followed.has(hash)).sort();
  }

  knows(hashes: readonly string[]): boolean {
    return hashes.every((hash) => this.links.has(hash));
  }

  /** The entry's parents must be known. One that is void is kept, with a `refusal`, since others may follow it. */
  async add(signed: SignedEntry): Promise<{ readonly link?: ChainLink; readonly refusal?: Message | undefined }> {
    const { entry } = signed;
    const hash = hashJson(entry);
    if (entry.parents.length === 0 && hash !== this.team) return { refusal: fact('team.otherTeam') };
    const followsAll = sameJson(entry.parents, this.heads);
    const known = followsAll ? this.state : resolve(ancestry(this.links, entry.parents)).state;
    const refusal = (await whyNotSigned(signed, known)) ?? known.whyNot(entry);
    if (refusal) return { refusal };

    const standingOf = (id: string) => known.rankOf(id) + Number(known.office === id) / 2;
    const before = [...known.devices.keys()].map((id) => [id, standingOf(id)] as const);
    known.apply(entry);
    const demotes = before.filter(([id, standing]) => standingOf(id) < standing).map(([id]) => id);
    const depth = 1 + Math.max(0, ...entry.parents.map((parent) => this.links.get(parent)?.depth ?? 0));
    const link = { hash, entry, depth, demotes };
    this.links.set(hash, link);
    this.heads = [...this.heads.filter((head) => !entry.parents.includes(head)), hash].sort();
    if (followsAll) return { link };
    const { state, voids } = resolve(this.links);
    this.state = state;
    return { link, refusal: voids.get(hash) };
  }

  /** The newest key that every listed device has, and no other. There may be none after edits at the same time. */
  currentKey(): string | undefined {
    const live = this.state.liveDevices().map(({ id }) => id);
    const entries = [...this.links.values()].map(({ entry }) => entry);
    return this.state.keys.findLast((key) => {
      const holders = new Set(entries.flatMap((entry) => holdersOf(key, entry)));
      return holders.size === live.length && live.every((id) => holders.has(id));
    });
  }
}

/** Whoever brings a key in has it, whatever their grant says. */
function holdersOf(key: string, { by, newKey, grant }: Entry): string[] {
  if (grant?.keys.includes(key)) return [by, ...grant.to];
  return newKey === key ? [by] : [];
}

async function whyNotSigned({ entry, signature }: SignedEntry, known: RosterState): Promise<Message | undefined> {
  const { change } = entry;
  const key = change.type === 'found' ? change.recovery.signing : known.devices.get(entry.by)?.signing;
  if (!key || !(await verify(key, 'roster-entry', entry, signature))) return fact('team.badSignature');
  if (change.type !== 'admit') return undefined;
  const { invitation, device, signature: consent } = change.request;
  const invitationKey = known.invitations.get(invitation)?.key ?? '';
  return (await verify(invitationKey, 'join-request', device, consent)) ? undefined : fact('team.badSignature');
}

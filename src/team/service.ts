// A runtime's side of its team. Of several tabs, the one that was last opened or looked at syncs for them all.
import { fact } from '../messages/fact.js';
import type { Change } from '../protocol/change.js';
import type { TeamApi, TeamStatus } from '../protocol/team.js';
import type { Database } from '../runtime/store/database.js';
import type { TeamService } from '../runtime/team.js';
import { readCode } from './codes.js';
import { editRoster, invite } from './editing.js';
import { askToJoin, previewCode, recover } from './joining.js';
import { urlOf } from './mailbox/couch.js';
import { Member } from './member.js';
import { describeRoster } from './roster/summary.js';
import { allRows, getRow, putRow } from './rows.js';
import { fetchAttachment } from './sync/attachments.js';
import { Post } from './sync/post.js';
import { Session } from './sync/session.js';
import { sharePublished, shareWorkflow } from './sync/workflows.js';
import { notAllowed, Trouble } from './trouble.js';
import { Turns } from './turns.js';

const sameBytes = (a: Uint8Array | undefined, b: Uint8Array | undefined) => String(a) === String(b);

export class Service implements TeamService {
  readonly #database: Database;
  readonly #turns = new Turns();
  #member: Member | undefined;
  #session: Session | undefined;
  /** The lock of the tab whose end this one is waiting for. */
  #watched: { readonly leader: string; readonly stop: AbortController } | undefined;
  #isClosed = false;

  constructor(database: Database) {
    this.#database = database;
    this.wake();
  }

  readonly api: TeamApi = {
    getTeamStatus: () => this.#status(),

    getTeam: async () => {
      const member = await this.#update(false);
      if (!member?.roster.devices.has(member.id)) return undefined;
      const [heard, refusals] = await this.#database.read((tx) =>
        Promise.all([getRow(tx, 'heard'), getRow(tx, 'refusals')]),
      );
      const about = { id: member.team, url: urlOf(member.membership.address), thisDevice: member.id };
      return { ...about, ...describeRoster(member.roster, this.#database.now(), heard, refusals) };
    },

    previewTeamCode: async (text) => previewCode(this.#database, readCode(text), await this.#update(false)),

    joinTeam: async (text, options = {}) => {
      const code = readCode(text);
      await this.#turns.take(async () => {
        const member = await this.#load();
        if (code.kind === 'recovery') return recover(this.#database, code, options, member);
        if (sameBytes(member?.membership.invitation?.secret, code.secret)) return;
        if (member && !member.membership.invitation)
          throw notAllowed(fact('team.inTeam', { name: member.membership.teamName }));
        await askToJoin(this.#database, code);
      });
      await this.#update(true);
      this.#session?.wake();
    },

    leaveTeam: () =>
      this.#turns.take(async () => {
        this.#member?.mailbox.couch.close();
        await this.#endSession();
        this.#member = undefined;
        await this.#database.write(async (tx) => {
          await tx.tables.team.deleteRange({ from: [''] });
          await tx.changeSettings(() => ({ team: undefined }));
          tx.touch('team', 'instances');
        });
        await this.#load();
      }),

    inviteToTeam: async (request) => invite(await this.#listed(), request),

    editRoster: async (edit) => {
      const member = await this.#listed();
      // A removal notes how far the device's commands had got, so what has been heard is stored first.
      await this.#session?.settle();
      await editRoster(member, edit);
    },

    shareWorkflow: async (workflowId, shared = true) => shareWorkflow(await this.#listed(), workflowId, shared),

    syncTeam: async () => {
      await this.#update(true);
      await this.#session?.checkNow();
      return this.#status();
    },
  };

  notice(change: Pick<Change, 'topics'>, isPeers: boolean): void {
    if (isPeers && change.topics.includes('team'))
      void this.#update(false).then(() => this.#session?.notice(change), noop);
    else this.#session?.notice(change);
  }

  wake(): void {
    void this.#update(true).then(() => this.#session?.wake(), noop);
  }

  async published(): Promise<void> {
    const member = await this.#update(false);
    if (member) await sharePublished(member);
  }

  async fetchAttachment(hash: string) {
    const member = await this.#update(false);
    if (!member) return undefined;
    return fetchAttachment(new Post(member), hash).catch((error: unknown) => {
      if (error instanceof Trouble) return undefined;
      throw error;
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#watched?.stop.abort();
    this.#member?.mailbox.couch.close();
    await this.#turns.take(() => this.#endSession());
  }

  async #listed(): Promise<Member> {
    const member = await this.#update(false);
    if (!member?.roster.devices.has(member.id)) throw notAllowed(fact('team.notInTeam'));
    return member;
  }

  /** Catches up with the store, and begins or ends the session. With `claims`, this tab takes the syncing over. */
  #update(claims: boolean): Promise<Member | undefined> {
    return this.#turns.take(async () => {
      const { lifeline } = this.#database;
      const member = await this.#load();
      if (!member || this.#isClosed) return member;
      let leader = await this.#database.read((tx) => getRow(tx, 'leader'));
      if (leader === undefined || (claims && leader !== lifeline)) {
        leader = lifeline;
        await member.write(async (tx) => {
          putRow(tx, 'leader', lifeline);
          tx.touch('team');
        });
      }
      if (leader === lifeline) this.#session ??= new Session(member);
      else await this.#standBy(leader);
      return member;
    });
  }

  async #load(): Promise<Member | undefined> {
    const membership = await this.#database.read((tx) => getRow(tx, 'membership'));
    if (membership && this.#member && sameBytes(this.#member.membership.secret, membership.secret)) {
      this.#member.membership = membership;
      await this.#member.refresh();
    } else {
      this.#member?.mailbox.couch.close();
      await this.#endSession();
      if (!membership) this.#database.roster = undefined;
      this.#member = membership && (await Member.open(this.#database, membership));
    }
    return this.#member;
  }

  async #standBy(leader: string): Promise<void> {
    await this.#endSession();
    if (this.#watched?.leader === leader) return;
    this.#watched?.stop.abort();
    const stop = new AbortController();
    this.#watched = { leader, stop };
    this.#database.peers.whenReleased(leader, stop.signal).then(() => this.wake(), noop);
  }

  async #endSession(): Promise<void> {
    await this.#session?.stop();
    this.#session = undefined;
  }

  async #status(): Promise<TeamStatus | undefined> {
    return this.#database.read(async (tx) => {
      const [membership, status, roster, owed] = await Promise.all([
        getRow(tx, 'membership'),
        getRow(tx, 'status'),
        getRow(tx, 'roster'),
        allRows(tx, 'owed'),
      ]);
      if (!membership) return undefined;
      const { id } = tx.device;
      const waiting = owed.reduce((sum, each) => sum + each.waiting, 0);
      const offline = this.#database.network.isOnline() ? undefined : new Trouble('offline');
      const trouble = offline ? { cause: offline.trouble, message: offline.fact } : status?.trouble;
      const state = trouble ? 'trouble' : (status?.state ?? 'catching-up');
      return {
        teamName: membership.teamName,
        state: state === 'in-step' && waiting > 0 ? 'waiting' : state,
        waiting,
        trouble,
        people: roster?.devices.find((device) => device.id === id)?.people ?? [],
        isOffice: roster?.office === id,
      };
    });
  }
}

/** Whatever made this fail makes the next call fail too, and that one says why. */
function noop(): void {}

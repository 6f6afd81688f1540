// The steps that bring a device in step with its team. Each can be made any number of times. `Session` says when.
import { inBatches } from '../../runtime/exchange/stored.js';
import { beginRecordAt } from '../../runtime/schedules/handing-on.js';
import { markOwed } from '../../runtime/store/owed.js';
import { sameJson } from '../../workflow/json.js';
import type { Changes, Document } from '../mailbox/mailbox.js';
import type { Member } from '../member.js';
import { changeNotes, deleteRow, getRow, type Heard, type OfficeRun, putRow } from '../rows.js';
import { admit, keepAccounts, openRequests } from '../steward.js';
import { Trouble } from '../trouble.js';
import { answerWants, fetchLacking } from './attachments.js';
import { exchangeEditions } from './editions.js';
import { heardIn, noteHeard } from './heard.js';
import { type Letter, type LetterOf, ofKind } from './letters.js';
import { followList, makeList, officesList, teamHeads } from './lists.js';
import { beginRun, isLater, standDown } from './office.js';
import { Post } from './post.js';
import { type Office, Receiver } from './receiver.js';
import { offerUnposted } from './refill.js';
import { Sender } from './sender.js';
import { installShared, postDefinitions } from './workflows.js';

/** A list is due after this many documents, or after as many as it has instances. A new device reads no more than that. */
const DOCUMENTS_PER_LIST = 200;
/** After a lull, a list also shows a device that the last thing said was kept from it. */
const LIST_PAUSE = 10 * 60_000;

const ofType = (documents: readonly Document[], ...types: string[]) =>
  documents.filter(({ _id: id }) => types.some((type) => id.startsWith(`${type}:`)));

export class Sync implements Office {
  readonly post: Post;
  readonly sender: Sender;
  /** Where the feed goes on. */
  since = '0';
  isCaughtUp = false;
  /** A later start of this office is known. */
  hasStoodDown = false;
  readonly #member: Member;
  readonly #receiver: Receiver;
  /** The last document that was found to be still there, and the last that the feed brought. */
  #marks: readonly string[] = [];
  #heard: [string, Heard][] = [];
  #isSaved = true;
  #latestRun: OfficeRun | undefined;
  /** The roster that `followRoster` has last acted on. */
  #followed: readonly string[] = [];
  #removedDevices: number | undefined;
  #lacksWorkflows = false;
  #list = { at: -Infinity, length: 0, documents: 0 };
  readonly #triedFiles = new Set<string>();

  constructor(member: Member) {
    this.#member = member;
    this.post = new Post(member);
    this.sender = new Sender(this.post);
    this.#receiver = new Receiver(this.post, this);
  }

  get decides(): boolean {
    return this.#member.isOffice && !this.hasStoodDown;
  }

  /** Compares everything with the server, reads the feed to its end, and posts what is owed. */
  async check(): Promise<void> {
    const member = this.#member;
    await this.save();
    const feed = await member.database.read((tx) => getRow(tx, 'feed'));
    [this.since, this.#marks, this.isCaughtUp] = [feed?.since ?? '0', feed?.marks ?? [], false];
    this.post.forgetAsked();
    this.#triedFiles.clear();
    await member.exchangeEntries();
    if (member.roster.rankOf(member.id) < 0) throw new Trouble('removed');
    if (!feed || (await this.hasLostDocuments())) await this.#startOver(feed !== undefined);
    const list = await officesList(this.post);
    if (list) await this.#noteRuns([list]);
    // The office itself must not skip the commands that came while it was away.
    if (list && !feed && !member.isOffice) {
      this.since = list.body.since;
      await member.write((tx) => beginRecordAt(tx, list.at, list.body.done ?? []));
    }
    await this.#readToEnd();
    if (list && !this.decides) await this.#followList(list);
    this.isCaughtUp = true;
    this.#followed = [];
    if (member.roster.isSteward(member.id)) await admit(member, await openRequests(member));
    await this.followRoster();
    await this.send(true);
    await this.save();
  }

  /** Whether the server was wiped or restored since these documents were seen. Its feed does not tell. */
  async hasLostDocuments(): Promise<boolean> {
    const marks = [...new Set(this.#marks)];
    if ((await this.#member.mailbox.ids(marks)).length < marks.length) return true;
    this.#marks = this.#marks.slice(-1);
    return false;
  }

  /** Takes one page of the feed. */
  async take({ documents, since }: Changes): Promise<void> {
    const member = this.#member;
    const entries = ofType(documents, 'roster');
    // An entry may have come ahead of one that it follows.
    if (entries.length > 0 && !(await member.takeEntries(entries))) await member.exchangeEntries();
    const isSteward = member.roster.isSteward(member.id);
    if (isSteward) await admit(member, ofType(documents, 'join'));
    const hasFiles = ofType(documents, 'file').length > 0;
    if (hasFiles) this.#triedFiles.clear();
    if (hasFiles && this.#lacksWorkflows) await this.installWorkflows();
    // With an office, commands concern only that, and admins, who note how far each device has got.
    const readsCommands = member.roster.office === undefined || isSteward;
    const wanted = ofType(documents, 'log', 'want', 'list', ...(readsCommands ? ['pending'] : []));
    const letters = await this.post.open(wanted.filter(({ _id: id }) => !this.post.own.delete(id)));
    await this.#noteRuns(letters);
    if (isSteward) this.#heard.push(...heardIn(member, letters));
    await this.#receiver.take(letters);
    await this.#answer(letters.filter(({ from }) => member.roster.rankOf(from) >= 0));

    const { _id: mark } = documents.findLast(({ _id: id }) => /^[a-z]+:[\w:]+$/.test(id)) ?? {};
    if (mark !== undefined) this.#marks = [...this.#marks.slice(0, 1), mark];
    this.#list.documents += ofType(documents, 'log', 'pending').length;
    this.#isSaved &&= since === this.since;
    this.since = since;
  }

  /** Does what follows from the roster as it is now, if it has changed. */
  async followRoster(): Promise<void> {
    const member = this.#member;
    if (sameJson(this.#followed, member.chain.heads)) return;
    if (member.roster.rankOf(member.id) < 0) throw new Trouble('removed');
    if (member.roster.isSteward(member.id) && member.sendingKey() === undefined) await member.edit({ type: 'new-key' });
    await this.#admitAfterRemovals();
    await this.installWorkflows();
    const { heads } = member.chain;
    // A definition goes ahead of the entry that shares it, and an entry ahead of the account that it makes.
    if (member.sendingKey() !== undefined) await postDefinitions(member);
    await member.exchangeEntries();
    await this.keepAccounts();
    if (!member.isOffice) this.post.run = undefined;
    else if (!this.post.run) {
      this.post.run = await beginRun(member, this.#latestRun);
      this.#list.at = -Infinity;
    }
    await this.#reviewHomes();
    this.sender.hurry();
    this.#followed = heads;
  }

  async installWorkflows(): Promise<void> {
    this.#lacksWorkflows = [await installShared(this.post), await exchangeEditions(this.post)].includes(false);
  }

  /** A device that has just become a steward is refused, until another has changed its own account. */
  async keepAccounts(all = false): Promise<void> {
    const member = this.#member;
    if (!member.roster.isSteward(member.id)) return;
    await keepAccounts(member, all).catch((error: unknown) => {
      if (!(error instanceof Trouble && ['server-error', 'no-database'].includes(error.trouble))) throw error;
    });
  }

  /** Posts what is owed, and a list if one is due. */
  async send(wantsList = false): Promise<void> {
    const member = this.#member;
    await this.sender.pass();
    const { at, length, documents } = this.#list;
    const now = member.database.now();
    const isWorthIt = documents >= Math.max(DOCUMENTS_PER_LIST, length) || (documents > 0 && now - at >= LIST_PAUSE);
    const keepsList = !this.hasStoodDown && (member.roster.office ?? member.id) === member.id;
    if (!keepsList || !(isWorthIt || at === -Infinity || (wantsList && documents > 0))) return;
    await this.save();
    const list = await makeList(member, this.since);
    if (list) await this.post.send([list]);
    this.#list = { at: now, length: list?.running.length ?? 0, documents: 0 };
  }

  fetchAttachments(): Promise<void> {
    return fetchLacking(this.post, this.#triedFiles);
  }

  /** Reading a document twice does no harm, so the feed's place is stored only now and then. */
  async save(): Promise<void> {
    if (this.#isSaved) return;
    await this.#member.write(async (tx) => {
      putRow(tx, 'feed', { since: this.since, marks: this.#marks });
      await noteHeard(tx, this.#heard);
    });
    this.#heard = [];
    this.#isSaved = true;
  }

  /** A device that was refused because it was still listed, or because the team was full, may fit now. */
  async #admitAfterRemovals(): Promise<void> {
    const member = this.#member;
    const count = () => [...member.roster.devices.values()].filter(({ removed }) => removed).length;
    const hasGrown = count() > (this.#removedDevices ?? Infinity);
    if (hasGrown && member.roster.isSteward(member.id)) await admit(member, await openRequests(member));
    this.#removedDevices = count();
  }

  async #readToEnd(): Promise<void> {
    for (let hasMore = true; hasMore; ) {
      const page = await this.#member.mailbox.changes(this.since);
      await this.take(page);
      hasMore = page.hasMore;
    }
    this.#isSaved = false;
  }

  async #answer(letters: readonly Letter[]): Promise<void> {
    const member = this.#member;
    const wants = ofKind(letters, 'want').flatMap(({ body }) => (body.to === member.id ? [body] : []));
    await answerWants(member, wants);
    if (wants.some(({ files }) => files.length > 0)) this.sender.hurry();
    const lists = new Map(
      ofKind(letters, 'list')
        .sort((a, b) => a.at - b.at)
        .map((list) => [list.from, list]),
    );
    if (!this.hasStoodDown) lists.delete(member.id);
    // An old list would only have it ask for what the rest of the feed is about to bring.
    if (!this.isCaughtUp) lists.delete(member.roster.office ?? '');
    for (const list of lists.values()) await this.#followList(list);
  }

  async #followList(list: LetterOf<'list'>): Promise<void> {
    await followList(this.post, this.#receiver, list);
    await offerUnposted(this.#member, list);
  }

  /** Another tab of this browser is no rival: its run is the one in the store. */
  async #noteRuns(letters: readonly Letter[]): Promise<void> {
    const member = this.#member;
    for (const { from, run } of letters) {
      if (from === member.id && run && (!this.#latestRun || isLater(run, this.#latestRun))) this.#latestRun = run;
    }
    const [latest, own] = [this.#latestRun, this.post.run];
    if (!latest || !own || this.hasStoodDown || !isLater(latest, own)) return;
    if (!isLater(latest, (await member.database.read((tx) => getRow(tx, 'run'))) ?? own)) return;
    await standDown(member);
    this.hasStoodDown = true;
  }

  /** The roster may have named another office, or removed a home. */
  async #reviewHomes(): Promise<void> {
    const member = this.#member;
    if (member.roster.office === undefined) return;
    const open = (await teamHeads(member)).filter(
      ({ custody, isRunning }) => isRunning || custody.moving || custody.pending > 0,
    );
    const idsOf = (role: string) => open.filter(({ custody }) => custody.role === role).map(({ id }) => id);
    if (this.decides) return this.#receiver.review(idsOf('copy'));
    const leaving = idsOf('home');
    if (leaving.length > 0) await member.write((tx) => Promise.all(leaving.map((id) => markOwed(tx, id))));
  }

  /** The server has nothing from this device that can be relied on: it is new to the team, or documents were lost. */
  async #startOver(hasLost: boolean): Promise<void> {
    const member = this.#member;
    const own = (await teamHeads(member)).filter(
      ({ custody }) => custody.role === 'home' || custody.moving || custody.pending > 0,
    );
    for (const [batch] of inBatches(own)) {
      await member.write((tx) =>
        Promise.all(batch.flatMap(({ id }) => [changeNotes(tx, id, { posted: undefined }), markOwed(tx, id)])),
      );
    }
    [this.since, this.#marks, this.#list.at] = ['0', [], -Infinity];
    if (!hasLost) return;
    await member.write(async (tx) => {
      deleteRow(tx, 'accounts');
      putRow(tx, 'lostAt', tx.device.now);
      putRow(tx, 'feed', { since: '0', marks: [] });
    });
  }
}

// How a device comes into a team: by an invitation, which a steward confirms, or by the recovery key.
import { importPair } from '../crypto/keys.js';
import { createSecret } from '../crypto/seal.js';
import { sign } from '../crypto/sign.js';
import { sameName } from '../engine/audience.js';
import { fact } from '../messages/fact.js';
import type { CodePreview, JoinOptions } from '../protocol/team.js';
import type { Database } from '../runtime/store/database.js';
import { sameJson } from '../workflow/json.js';
import { nonce } from './bytes.js';
import { type Code, codeId, type Locker, openLocker } from './codes.js';
import { checked } from './editing.js';
import { accountId, accountOf, roleOf } from './mailbox/accounts.js';
import { Couch, urlOf } from './mailbox/couch.js';
import { Mailbox } from './mailbox/mailbox.js';
import { Member } from './member.js';
import { type JoinRequest, RECOVERY } from './roster/entries.js';
import { getRow, type Membership, putRow } from './rows.js';
import { keepAccounts } from './steward.js';
import { notAllowed, Trouble } from './trouble.js';

async function mailboxFor(
  { network }: Database,
  { address, secret }: Pick<Code, 'address' | 'secret'>,
): Promise<Mailbox> {
  return new Mailbox(new Couch(address, await accountOf(address.database, secret), network));
}

/** Throws the cause if the invitation's account is closed, unless it was this device that used it. */
async function isUsedBy({ couch }: Mailbox, request?: JoinRequest): Promise<boolean> {
  const { database } = couch.address;
  const [role] = await couch.roles();
  if (request && role === roleOf(database, `used-by-${accountId(request.device.account)}`)) return true;
  if (role === roleOf(database, 'expired')) throw new Trouble('invitation-expired');
  if (role === roleOf(database, 'revoked')) throw new Trouble('invitation-revoked');
  if (String(role).startsWith(roleOf(database, 'used-by-'))) throw new Trouble('invitation-used');
  return false;
}

async function unlock(database: Database, code: Code): Promise<{ mailbox: Mailbox; locker: Locker }> {
  const mailbox = await mailboxFor(database, code);
  await isUsedBy(mailbox).catch((error: unknown) => {
    throw error instanceof Trouble && error.trouble === 'no-account' ? notAllowed(fact('team.unknownCode')) : error;
  });
  const locker = await openLocker(mailbox, code.secret);
  if ((locker.expiresAt ?? Infinity) <= database.now()) throw new Trouble('invitation-expired');
  return { mailbox, locker };
}

async function isRecoveryKeyOf(member: Member, { address, secret }: Code): Promise<boolean> {
  return sameJson((await accountOf(address.database, secret)).verifier, member.roster.devices.get(RECOVERY)?.account);
}

export async function previewCode(database: Database, code: Code, member: Member | undefined): Promise<CodePreview> {
  const about = { kind: code.kind, url: urlOf(code.address) };
  // A wiped server has no locker, and that is when a device in the team is given the key.
  if (member && (await isRecoveryKeyOf(member, code))) return { ...about, teamName: member.roster.name, people: [] };
  const { teamName, people, expiresAt } = (await unlock(database, code)).locker;
  return { ...about, teamName, people, expiresAt };
}

function storeMembership(database: Database, membership: Membership): Promise<void> {
  return database.write(async (tx) => {
    const before = await getRow(tx, 'membership');
    if (before && !before.invitation) throw notAllowed(fact('team.inTeam', { name: before.teamName }));
    putRow(tx, 'membership', membership);
    putRow(tx, 'status', { state: membership.invitation ? 'joining' : 'catching-up' });
    await tx.changeSettings(() => ({ team: membership.team }));
    tx.touch('team');
  });
}

const requestDocument = (request: JoinRequest) => ({ _id: `join:${request.invitation}:${nonce()}`, request });

export async function askToJoin(database: Database, code: Code): Promise<void> {
  const { mailbox, locker } = await unlock(database, code);
  const signing = await importPair('signing', locker.signing);
  if (!signing || locker.expiresAt === undefined) throw notAllowed(fact('team.noCode'));
  const membership = { team: locker.team, teamName: locker.teamName, address: code.address, secret: createSecret() };
  const { identity: device } = await Member.open(database, membership);
  const request = {
    invitation: await codeId(code.secret),
    device,
    signature: await sign(signing, 'join-request', device),
  };
  await storeMembership(database, {
    ...membership,
    invitation: { secret: code.secret, request, expiresAt: locker.expiresAt },
  });
  // If this is lost, `isLetIn` posts it again.
  await mailbox.post([requestDocument(request)]).catch(() => undefined);
}

/** Asks the server once how the device's request stands, and stores it if the device is in. */
export async function isLetIn(member: Member): Promise<boolean> {
  const { database } = member;
  const { invitation, ...membership } = (await database.read((tx) => getRow(tx, 'membership'))) ?? member.membership;
  if (!invitation) return true;
  const { request, secret, expiresAt } = invitation;
  const mailbox = await mailboxFor(database, { address: membership.address, secret });
  if (!(await isUsedBy(mailbox, request))) {
    if (expiresAt <= database.now()) throw new Trouble('invitation-expired');
    const posted = await mailbox.under([`join:${request.invitation}:`]);
    if (!posted.some((each) => sameJson(each.request, request))) await mailbox.post([requestDocument(request)]);
    return false;
  }
  await member.exchangeEntries();
  if (!sameJson(member.roster.devices.get(member.id)?.account, member.identity.account)) return false;
  await member.write(async (tx) => putRow(tx, 'membership', membership));
  return true;
}

/** Each step can be made again, so a recovery that was cut short goes on when the key is given once more. */
export async function recover(
  database: Database,
  code: Code,
  options: JoinOptions,
  present: Member | undefined,
): Promise<void> {
  if (present && present.roster.rankOf(present.id) >= 0) {
    if (!(await isRecoveryKeyOf(present, code))) throw notAllowed(fact('team.inTeam', { name: present.roster.name }));
    const { couch } = await mailboxFor(database, { ...code, address: present.membership.address });
    return keepAccounts(present, true, couch);
  }
  const { mailbox, locker } = await unlock(database, code);
  const [signing, sealing] = await Promise.all([
    importPair('signing', locker.signing),
    locker.sealing && importPair('sealing', locker.sealing),
  ]);
  if (!signing || !sealing) throw notAllowed(fact('team.noCode'));
  const name = options.name?.trim() ?? '';
  const label = options.label ?? name;
  const newAdmin = { id: database.newId(), name, groups: [], role: 'admin' as const };
  checked({ type: 'person', person: newAdmin });
  checked({ type: 'device', id: '', label, people: [] });
  const documents = await mailbox.under(['roster:']);

  const membership = { team: locker.team, teamName: locker.teamName, address: code.address, secret: createSecret() };
  const isResumed =
    present?.team === locker.team && !present.membership.invitation && !present.roster.devices.has(present.id);
  if (!isResumed) await storeMembership(database, membership);
  const member = isResumed ? present : await Member.open(database, membership);
  await member.takeEntries(documents, sealing);
  const known = member.roster.livePeople().find((person) => sameName(person.name, name));
  const person = known ? { id: known.id, name: known.name, groups: [...known.groups], role: newAdmin.role } : newAdmin;
  await member.edit({ type: 'recover', device: member.identity, person, label }, { author: { id: RECOVERY, signing } });
  await keepAccounts(member, true, mailbox.couch);
  await member.exchangeEntries();
}

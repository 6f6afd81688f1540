// An admin's calls, as entries of the roster.
import * as v from 'valibot';
import { createExportedPair } from '../crypto/keys.js';
import { createSecret } from '../crypto/seal.js';
import { fact } from '../messages/fact.js';
import type { Invitation, InvitationRequest, RosterEdit } from '../protocol/team.js';
import { HostError } from '../runtime/store/failure.js';
import { codeId, sealLocker, writeCode } from './codes.js';
import { accountOf } from './mailbox/accounts.js';
import type { Member } from './member.js';
import { type Change, changeSchema, LONGEST_NAME } from './roster/entries.js';
import { getRow } from './rows.js';
import { keepAccounts } from './steward.js';
import { notAllowed } from './trouble.js';

const DAY = 86_400_000;
const USUALLY_VALID = 3 * DAY;
const LONGEST_VALID = 30 * DAY;

/** Other devices would refuse an entry of the wrong shape, and with it every entry that follows. */
export function checked(change: unknown): Change {
  const { success, output, issues } = v.safeParse(changeSchema, change, { abortEarly: true });
  if (success) return output;
  const member = v.getDotPath(issues[0]) ?? 'type';
  const isName = /(^|\.)(name|label|groups\.\d+)$/.test(member);
  throw new HostError(
    'INVALID_COMMAND',
    isName ? fact('team.badName', { most: LONGEST_NAME }) : fact('runtime.memberWrong', { member }),
  );
}

/** Nothing, if the roster is like that already, as it is when a call is repeated. */
async function changeFor(member: Member, edit: RosterEdit): Promise<Change | undefined> {
  const { roster } = member;
  const heard = await member.database.read((tx) => getRow(tx, 'heard'));
  const leaving = (id: string) => ({ id, after: heard?.get(id)?.sequence ?? 0 });
  switch (edit.type) {
    case 'remove-device':
      return roster.devices.get(edit.id)?.removed
        ? undefined
        : checked({ type: 'remove', devices: [leaving(edit.id)] });
    case 'remove-person': {
      const own = roster.liveDevices().filter(({ people }) => people.length === 1 && people[0] === edit.id);
      const change = { type: 'remove', person: edit.id, devices: own.map(({ id }) => leaving(id)) };
      return roster.removedPeople.has(edit.id) ? undefined : checked(change);
    }
    case 'revoke-invitation':
      return checked({ type: 'revoke', id: edit.id });
    case 'person':
    case 'device':
    case 'office':
      return checked(edit);
    default:
      throw new HostError('INVALID_COMMAND', fact('runtime.memberWrong', { member: 'type' }));
  }
}

/** A device cannot close its own account, nor make a key that it does not know. */
function demotesSelf({ roster, id }: Member, change: Change): boolean {
  const own = roster.devices.get(id)?.people ?? [];
  const hasAdmin = (people: readonly string[]) => roster.peopleOf({ people }).some(({ role }) => role === 'admin');
  if (change.type === 'device') return change.id === id && !hasAdmin(change.people);
  if (change.type === 'person')
    return change.person.role !== 'admin' && !hasAdmin(own.filter((each) => each !== change.person.id));
  if (change.type !== 'remove') return false;
  return change.devices.some((device) => device.id === id) || !hasAdmin(own.filter((each) => each !== change.person));
}

export async function editRoster(member: Member, edit: RosterEdit): Promise<void> {
  if (!member.roster.has(member.id, 'admin')) throw notAllowed(fact('team.notAdmin'));
  const change = await changeFor(member, edit);
  if (!change) return;
  if (demotesSelf(member, change)) throw notAllowed(fact('team.notSelf'));
  await member.edit(change);
}

export async function invite(member: Member, request: InvitationRequest): Promise<Invitation> {
  const { people, office = false, validFor = USUALLY_VALID } = request;
  const { address } = member.membership;
  if (!member.roster.has(member.id, 'admin')) throw notAllowed(fact('team.notAdmin'));
  if (!Array.isArray(people) || (people.length === 0 && !office)) throw notAllowed(fact('team.inviteWhom'));
  if (!(validFor > 0 && validFor <= LONGEST_VALID))
    throw notAllowed(fact('team.badExpiry', { days: LONGEST_VALID / DAY }));
  await member.exchangeEntries();
  const names = member.roster.peopleOf(request).map(({ name }) => name);
  const secret = createSecret();
  const [id, signing, { verifier }] = await Promise.all([
    codeId(secret),
    createExportedPair('signing'),
    accountOf(address.database, secret),
  ]);
  const expiresAt = Math.ceil(member.database.now() + validFor);
  const label = request.label ?? (names.join(', ').slice(0, LONGEST_NAME) || member.roster.name);
  const invitation = { id, key: signing.publicKey, account: verifier, people, label, office, expiresAt };
  const locker = await sealLocker(secret, {
    team: member.team,
    teamName: member.roster.name,
    signing,
    people: names,
    expiresAt,
  });
  await member.edit(checked({ type: 'invite', invitation }), { code: { tag: id, locker } });
  await member.exchangeEntries();
  await keepAccounts(member);
  return { id, code: writeCode({ kind: 'invitation', address, secret }), expiresAt };
}

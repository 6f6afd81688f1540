// What an admin's device and the office do by themselves: let devices in, replace the key, and keep the accounts right.
import * as v from 'valibot';
import { importPublicKey } from '../crypto/keys.js';
import { verify } from '../crypto/sign.js';
import { fact } from '../messages/fact.js';
import { sameJson } from '../workflow/json.js';
import { accountId, putAccount, type Standing, type Verifier } from './mailbox/accounts.js';
import type { Couch } from './mailbox/couch.js';
import type { Document } from './mailbox/mailbox.js';
import { type Member, newcomersIn } from './member.js';
import { requestSchema } from './roster/entries.js';
import type { Invitation } from './roster/state.js';
import { getRow, putRow } from './rows.js';

/** Lets in the first device that redeems each invitation, and says whether it let in any. */
export async function admit(member: Member, documents: readonly Document[]): Promise<boolean> {
  let hasAdmitted = false;
  for (const document of documents) {
    const { success, output: request } = v.safeParse(requestSchema, document.request);
    const invitation = success ? member.roster.invitations.get(request.invitation) : undefined;
    if (!success || !invitation || sameJson(invitation.usedBy, request.device)) continue;
    const change = { type: 'admit', request } as const;
    // Keys could never again be wrapped for a team in which one device's key is no point on the curve.
    const isSound =
      (await verify(invitation.key, 'join-request', request.device, request.signature)) &&
      (await importPublicKey('sealing', request.device.sealing));
    const why = isSound
      ? member.roster.whyNot({ by: member.id, at: member.database.now(), change })
      : fact('team.badSignature');
    if (why) await member.refuse(fact('team.notLetIn', { label: invitation.label, why }));
    else hasAdmitted = await member.edit(change);
  }
  return hasAdmitted;
}

export function openRequests(member: Member): Promise<Document[]> {
  const open = [...member.roster.invitations.values()].filter((each) => standingOf(member, each) === 'invited');
  return member.mailbox.under(open.map(({ id }) => `join:${id}:`));
}

function standingOf({ database }: Member, { usedBy, revoked, expiresAt }: Invitation): Standing {
  if (usedBy) return `used-by-${accountId(usedBy.account)}`;
  if (revoked) return 'revoked';
  return expiresAt <= database.now() ? 'expired' : 'invited';
}

/** Devices come first, so that a newcomer's own account is there by the time its invitation's is closed. */
function wantedAccounts(member: Member): Map<string, readonly [Verifier, Standing]> {
  const { roster, chain } = member;
  const changes = [...chain.links.values()].map(({ entry }) => entry.change);
  const accounts: (readonly [Verifier, Standing])[] = [
    ...changes.flatMap(newcomersIn).map(({ account }) => [account, 'removed'] as const),
    ...roster.liveDevices().map(({ id, account }) => [account, roster.isSteward(id) ? 'steward' : 'device'] as const),
    ...changes.flatMap((change) => (change.type === 'invite' ? [[change.invitation.account, 'revoked'] as const] : [])),
    ...[...roster.invitations.values()].map((each) => [each.account, standingOf(member, each)] as const),
  ];
  return new Map(accounts.map((account) => [accountId(account[0]), account]));
}

/** Brings the server's accounts in line with the roster. With `all`, also those that this device has seen to before. */
export async function keepAccounts(member: Member, all = false, couch: Couch = member.mailbox.couch): Promise<void> {
  const done = all ? undefined : await member.database.read((tx) => getRow(tx, 'accounts'));
  const wanted = wantedAccounts(member);
  const due = [...wanted].filter(([id, [, standing]]) => done?.get(id) !== standing);
  if (due.length === 0) return;
  for (const [, [verifier, standing]] of due) await putAccount(couch, verifier, standing);
  await member.write(async (tx) =>
    putRow(tx, 'accounts', new Map([...wanted].map(([id, [, standing]]) => [id, standing]))),
  );
}

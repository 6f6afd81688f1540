// A team: why a device is not in step, what the roster does not allow, and what `anabranch team setup` says.
import type { Message, Say } from '../message.js';

const TROUBLES = {
  offline: 'This device has no network. Its work is kept, and goes when it has one.',
  unreachable: 'The team’s server does not answer. Work is kept here, and goes when it does.',
  cors: 'The team’s server does not allow this app’s address (CORS). An admin can add it with “anabranch team setup --origin”.',
  removed:
    'This device was removed from the team. What it has is still here. To come back, leave the team and ask an admin for a new invitation.',
  'no-account':
    'The team’s server does not know this device. If the server was wiped, an admin must set it up again with the recovery key.',
  'no-database': 'The team’s database is missing from its server. An admin must run “anabranch team setup” again.',
  'server-full': 'The team’s server is full. Work is kept here, and goes when the server has room.',
  'server-error': 'The team’s server reported an error. Work is kept here, and is sent again by itself.',
  'needs-key':
    'The team’s key must be replaced before anything is sent. That happens when an admin’s device or the office is next online.',
  'other-office':
    'This office was started a second time elsewhere, so this one has stopped deciding. Keep only one running.',
  storage: 'This device could not store what the team sent.',
  'invitation-used':
    'This invitation has been used on another device. If that was not you, tell an admin. Otherwise ask for a new one.',
  'invitation-expired': 'This invitation has expired. Ask an admin for a new one.',
  'invitation-revoked': 'This invitation was withdrawn. Ask an admin for a new one.',
};

export const team = {
  'team.trouble': (p: { cause: keyof typeof TROUBLES; detail?: Message | undefined }, say: Say) =>
    p.detail === undefined ? TROUBLES[p.cause] : `${TROUBLES[p.cause]} (${say(p.detail)})`,
  'team.notCouch': () => 'Its answer was not CouchDB’s.',
  'team.badAddress': () =>
    'That is not a database’s address. It ends in a name of lower-case letters, digits, “-” and “_”, as in https://couch.example.org/crew.',
  'team.needsHttps': () => 'A team’s server needs an https:// address, unless it is on this computer.',
  'team.notGiven': () => 'Teams are not switched on here. Give the runtime the option “team”.',
  'team.noCode': () =>
    'There is no whole invitation or recovery key in this text. It may have been cut short: copy all of it.',
  'team.unknownCode': () =>
    'The server does not know this invitation or recovery key. Check that you have all of it, or ask an admin.',
  'team.noLocker': () =>
    'The server has lost what this code opens. Try again once a device that is in the team has been online.',
  'team.inTeam': (p: { name: string }) => `This device is in the team “${p.name}”. Leave that first.`,
  'team.notInTeam': () => 'This device is not in a team.',
  'team.notAdmin': () => 'Only an admin’s device can change the roster.',
  'team.notOperator': () => 'Only an operator or an admin can share a workflow.',
  'team.notSelf': () =>
    'This would take away this device’s own right to change the roster. Do it on another admin’s device.',
  'team.notListed': () => 'That person, device or invitation is not on the roster, or no longer is.',
  'team.alreadyListed': () => 'That device is on the roster already. Remove it there before it joins again.',
  'team.nameTaken': (p: { name: string }) =>
    `Someone on the roster is called ${p.name} already. Add something that tells them apart.`,
  'team.badName': (p: { most: number }) => `A name is needed, of at most ${p.most} characters.`,
  'team.tooManyDevices': (p: { most: number }) =>
    `A team can have at most ${p.most} devices. Remove one that is no longer used.`,
  'team.inviteWhom': () => 'Say who will work on the device, or invite it as the office.',
  'team.badExpiry': (p: { days: number }) => `An invitation must expire within ${p.days} days.`,
  'team.notLetIn': (p: { label: string; why: Message }, say: Say) =>
    `A device that asked to join as “${p.label}” was not let in. ${say(p.why)}`,
  'team.oldRoster': () =>
    'A change to the roster was left out. It was made on an old roster, by a device that has since lost the right to make it.',
  'team.badSignature': () => 'Something was left out that was not signed by the device in whose name it came.',
  'team.altered': () => 'Something was left out that had been changed on the server or on the way.',
  'team.unreadable': () => 'Something was left out that this version of the app cannot read. Update the app.',
  'team.otherTeam': () => 'Something was left out that belongs to another team.',
  'team.notShared': () => 'An instance was left out, since its workflow was never shared with the team.',
  'team.seized': () =>
    'An instance was left out, since the device that claims to be its home has no right to be: it was removed, or neither the earlier home nor an admin named it.',
  'team.notHandedOver': (p: { why: Message }, say: Say) =>
    `The office did not take over an instance, since something in it does not count. ${say(p.why)} An admin can look at it, and take it over.`,
  'team.unlistedDevice': () => 'It was not signed by a device on the team’s roster.',
  'team.afterRemoval': () => 'It is from a device that was removed from the team, and had not been sent by then.',
  'team.notTheirDevice': (p: { name: string }) =>
    `The team’s roster does not list ${p.name} for the device that this was done on.`,
  'team.needsOperator': (p: { name: string }) => `Only an operator can do this in a team, and ${p.name} is not one.`,
  'team.needsAuthor': () => 'In a team, this must be done in the name of someone who is listed for the device.',
  'team.inTimeNotCounted': () => 'Given in time, not counted: it arrived after the deadline had been closed.',
  'team.otherVersion': () =>
    'This is not a version that the team shares. Start the team’s version, or have an operator publish this one.',
  'team.noTakeOver': () => 'Only the office or an admin’s device can take over one of the team’s instances.',
  'team.noDeleting': () =>
    'This instance is the team’s, and is running or has work to send. It can be deleted once it has ended and is in step.',

  'setup.created': (p: { database: string }) => `Created the database ${p.database}.`,
  'setup.setting': (p: { setting: string; value: string; node?: string | undefined }) =>
    `Set ${p.setting} to ${p.value}${p.node === undefined ? '' : ` on ${p.node}`}.`,
  'setup.roles': (p: { database: string; as: string; roles: readonly string[] }) =>
    `Made ${p.roles.join(', ')} ${p.as} of ${p.database}.`,
  'setup.rules': (p: { database: string }) => `Made ${p.database} append-only.`,
  'setup.founded': (p: { name: string }) => `Made the team “${p.name}”.`,
  'setup.recoveryAccount': () =>
    'Made the recovery key’s account again. Give the key to an admin’s device, which then restores the others.',
  'setup.noServer': (p: { server: string }) =>
    `No CouchDB answers at ${p.server}. Check the address, and that the server is running.`,
  'setup.notAdmin': () => 'That is not the name and password of an admin of the server.',
  'setup.oldServer': (p: { version: string }) => `The server is CouchDB ${p.version}. A team needs version 3.`,
  'setup.otherAccounts': () =>
    'This server has other accounts, and a team’s admins can change every account on their server. Give the team a CouchDB of its own, or pass --share-server if you trust them with this one.',
  'setup.notEmpty': (p: { database: string }) =>
    `The database ${p.database} is in use. Choose another name or, if it is a team’s whose accounts were lost, give that team’s key in ANABRANCH_RECOVERY_KEY.`,
  'setup.otherKey': (p: { database: string }) =>
    `That is not the recovery key of a team in the database ${p.database}.`,
  'setup.otherDatabase': (p: { database: string }) => `The public address must end in /${p.database} too.`,
  'setup.badOrigin': (p: { text: string }) => `“${p.text}” is not an origin. Write it as in https://app.example.org.`,
};

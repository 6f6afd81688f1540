// A team: why a device is not in step, what the roster does not allow, and what `anabranch team setup` says.
import type { Message, Say } from '../message.js';
import { t, texts } from '../t.js';

const TROUBLES = texts({
  offline: 'This device has no network. Its work is kept, and goes when it has one.',
  unreachable: 'The team’s server does not answer. Work is kept here, and goes when it does.',
  cors: 'The team’s server does not allow this app’s address (CORS). An admin can add it with “anabranch team setup --origin”.',
  removed:
    'This device was removed from the team. What it has is still here. To come back, ask an admin for a new invitation.',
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
});

export const team = {
  'team.trouble': (p: { cause: keyof typeof TROUBLES; detail?: Message | undefined }, say: Say) =>
    p.detail === undefined ? TROUBLES[p.cause] : `${TROUBLES[p.cause]} (${say(p.detail)})`,
  'team.notCouch': () => t('Its answer was not CouchDB’s.'),
  'team.badAddress': () =>
    t(
      'That is not a database’s address. It ends in a name of lower-case letters, digits, “-” and “_”, as in https://couch.example.org/crew.',
    ),
  'team.needsHttps': () => t('A team’s server needs an https:// address, unless it is on this computer.'),
  'team.notGiven': () => t('Teams are not switched on here. Give the runtime the option “team”.'),
  'team.noCode': () =>
    t('There is no whole invitation or recovery key in this text. It may have been cut short: copy all of it.'),
  'team.unknownCode': () =>
    t('The server does not know this invitation or recovery key. Check that you have all of it, or ask an admin.'),
  'team.noLocker': () =>
    t('The server has lost what this code opens. Try again once a device that is in the team has been online.'),
  'team.inTeam': (p: { name: string }) => t('This device is in the team “{name}”. Leave that first.', { name: p.name }),
  'team.notInTeam': () => t('This device is not in a team.'),
  'team.notAdmin': () => t('Only an admin’s device can change the roster.'),
  'team.notOperator': () => t('Only an operator or an admin can share a workflow.'),
  'team.notSelf': () =>
    t('This would take away this device’s own right to change the roster. Do it on another admin’s device.'),
  'team.notListed': () => t('That person, device or invitation is not on the roster, or no longer is.'),
  'team.alreadyListed': () => t('That device is on the roster already. Remove it there before it joins again.'),
  'team.nameTaken': (p: { name: string }) =>
    t('Someone on the roster is called {name} already. Add something that tells them apart.', { name: p.name }),
  'team.badName': (p: { most: number }) => t('A name is needed, of at most {most} characters.', { most: p.most }),
  'team.tooManyDevices': (p: { most: number }) =>
    t('A team can have at most {most} devices. Remove one that is no longer used.', { most: p.most }),
  'team.inviteWhom': () => t('Say who will work on the device, or invite it as the office.'),
  'team.badExpiry': (p: { days: number }) => t('An invitation must expire within {days} days.', { days: p.days }),
  'team.notLetIn': (p: { label: string; why: Message }, say: Say) =>
    t('A device that asked to join as “{label}” was not let in. {why}', { label: p.label, why: say(p.why) }),
  'team.oldRoster': () =>
    t(
      'A change to the roster was left out. It was made on an old roster, by a device that has since lost the right to make it.',
    ),
  'team.badSignature': () => t('Something was left out that was not signed by the device in whose name it came.'),
  'team.altered': () => t('Something was left out that had been changed on the server or on the way.'),
  'team.unreadable': () => t('Something was left out that this version of the app cannot read. Update the app.'),
  'team.otherTeam': () => t('Something was left out that belongs to another team.'),
  'team.notShared': () => t('An instance was left out, since its workflow was never shared with the team.'),
  'team.seized': () =>
    t(
      'An instance was left out, since the device that claims to be its home has no right to be: it was removed, or neither the earlier home nor an admin named it.',
    ),
  'team.notByItsLog': () => t('Its state does not follow from its log.'),
  'team.notHandedOn': (p: { why: Message }, say: Say) =>
    t('The office did not accept an instance that ended on another device. {why}', { why: say(p.why) }),
  'team.notHandedOver': (p: { why: Message }, say: Say) =>
    t(
      'The office did not take over an instance, since something in it does not count. {why} An admin can look at it, and take it over.',
      { why: say(p.why) },
    ),
  'team.unlistedDevice': () => t('It was not signed by a device on the team’s roster.'),
  'team.afterRemoval': () => t('It is from a device that was removed from the team, and had not been sent by then.'),
  'team.notTheirDevice': (p: { name: string }) =>
    t('The team’s roster does not list {name} for the device that this was done on.', { name: p.name }),
  'team.needsOperator': (p: { name: string }) =>
    t('Only an operator can do this in a team, and {name} is not one.', { name: p.name }),
  'team.needsAuthor': () => t('In a team, this must be done in the name of someone who is listed for the device.'),
  'team.inTimeNotCounted': () => t('Given in time, not counted: it arrived after the deadline had been closed.'),
  'team.otherVersion': () =>
    t('This is not a version that the team shares. Start the team’s version, or have an operator publish this one.'),
  'team.noTakeOver': () => t('Only the office or an admin’s device can take over one of the team’s instances.'),
  'team.noDeleting': () =>
    t(
      'This instance is the team’s, and is running or has work to send. It can be deleted once it has ended and is in step.',
    ),

  'setup.created': (p: { database: string }) => t('Created the database {database}.', { database: p.database }),
  'setup.setting': (p: { setting: string; value: string; node?: string | undefined }) =>
    p.node === undefined
      ? t('Set {setting} to {value}.', { setting: p.setting, value: p.value })
      : t('Set {setting} to {value} on {node}.', { setting: p.setting, value: p.value, node: p.node }),
  'setup.roles': (p: { database: string; as: string; roles: readonly string[] }) =>
    t('Made {list} {as} of {database}.', { list: p.roles.join(', '), as: p.as, database: p.database }),
  'setup.rules': (p: { database: string }) => t('Made {database} append-only.', { database: p.database }),
  'setup.founded': (p: { name: string }) => t('Made the team “{name}”.', { name: p.name }),
  'setup.recoveryAccount': () =>
    t('Made the recovery key’s account again. Give the key to an admin’s device, which then restores the others.'),
  'setup.noServer': (p: { server: string }) =>
    t('No CouchDB answers at {server}. Check the address, and that the server is running.', { server: p.server }),
  'setup.notAdmin': () => t('That is not the name and password of an admin of the server.'),
  'setup.oldServer': (p: { version: string }) =>
    t('The server is CouchDB {version}. A team needs version 3.', { version: p.version }),
  'setup.otherAccounts': () =>
    t(
      'This server has other accounts, and a team’s admins can change every account on their server. Give the team a CouchDB of its own, or pass --share-server if you trust them with this one.',
    ),
  'setup.notEmpty': (p: { database: string }) =>
    t(
      'The database {database} is in use. Choose another name or, if it is a team’s whose accounts were lost, give that team’s key in ANABRANCH_RECOVERY_KEY.',
      { database: p.database },
    ),
  'setup.otherKey': (p: { database: string }) =>
    t('That is not the recovery key of a team in the database {database}.', { database: p.database }),
  'setup.otherDatabase': (p: { database: string }) =>
    t('The public address must end in /{database} too.', { database: p.database }),
  'setup.badOrigin': (p: { text: string }) =>
    t('“{text}” is not an origin. Write it as in https://app.example.org.', { text: p.text }),
};

// Prepares a CouchDB for a team. It looks before each change, so it can be run any number of times.
import { createExportedPair, importPair } from '../crypto/keys.js';
import { createSecret } from '../crypto/seal.js';
import { fact } from '../messages/fact.js';
import type { Message } from '../messages/message.js';
import type { Network } from '../runtime/environment.js';
import { hashJson, sameJson } from '../workflow/json.js';
import { codeId, readCode, sealLocker, writeCode } from './codes.js';
import { accountOf, OPEN_STANDINGS, putAccount, roleOf } from './mailbox/accounts.js';
import { type Address, Couch, jsonOf, type Login, parseAddress } from './mailbox/couch.js';
import { Mailbox } from './mailbox/mailbox.js';
import { documentOf, sealEntry } from './roster/documents.js';
import { LONGEST_NAME, RECOVERY } from './roster/entries.js';
import { notAllowed, Trouble } from './trouble.js';

export interface SetupOptions {
  /** The database's address. Its last part is the database's name. */
  readonly url: string;
  /** The server's admin. It is used for these requests and kept nowhere. */
  readonly admin: Login;
  /** The origins that serve the app. */
  readonly origins?: readonly string[] | undefined;
  /** A new team's name. The database's unless given. */
  readonly name?: string | undefined;
  /** The address under which devices reach the database, if it is not `url`. */
  readonly publicUrl?: string | undefined;
  /** Prepares a wiped server for the team that has this key, in place of a new team. */
  readonly recoveryKey?: string | undefined;
  /** Goes on though the server has other accounts, which the team's admins will be able to change. */
  readonly sharesServer?: boolean | undefined;
  /** Hears of each change as it is made. */
  readonly onChange?: ((change: Message) => void) | undefined;
}

type Report = (change: Message) => void;

interface Security {
  readonly admins?: { readonly roles?: readonly string[] };
  readonly members?: { readonly roles?: readonly string[] };
}

const NETWORK: Network = { fetch: (input, init) => fetch(input, init), isOnline: () => true };

/** CouchDB runs this for every write, in an engine that knows only old JavaScript. */
const rulesFor = (database: string) => `function (doc, stored, user) {
  if (user.roles.indexOf('_admin') >= 0) return;
  if (stored || doc._deleted) throw { forbidden: 'Documents here are never changed or deleted.' };
  if (user.roles.indexOf('${roleOf(database, 'invited')}') >= 0 && (doc._id.indexOf('join:') !== 0 || doc._attachments)) {
    throw { forbidden: 'An invitation can only ask to join.' };
  }
}`;

/** Resolves with the recovery key if it made a new team. That is the only time when the key is known. */
export async function setUpTeam(options: SetupOptions): Promise<{ readonly recoveryKey?: string }> {
  const { onChange: report = () => undefined } = options;
  const address = parseAddress(options.url);
  const { database } = address;
  const publicAddress = parseAddress(options.publicUrl ?? options.url);
  if (publicAddress.database !== database) throw notAllowed(fact('setup.otherDatabase', { database }));
  const recovery = options.recoveryKey === undefined ? undefined : readCode(options.recoveryKey);
  if (recovery && (recovery.kind !== 'recovery' || recovery.address.database !== database)) {
    throw notAllowed(fact('setup.otherKey', { database }));
  }
  const name = (options.name ?? database).trim();
  if (name === '' || name.length > LONGEST_NAME) throw notAllowed(fact('team.badName', { most: LONGEST_NAME }));
  const origins = (options.origins ?? []).map(originOf);

  const couch = new Couch(address, options.admin, NETWORK);
  await checkServer(couch);
  const accounts = await idsIn(couch, '_users');
  const own = accounts.filter((id) => id.startsWith(`org.couchdb.user:${database}.`));
  if (own.length === 0 && accounts.length > 0 && !options.sharesServer) throw notAllowed(fact('setup.otherAccounts'));
  const isNew = own.length === 0 && !recovery;
  // A set-up that was cut short may have left a roster's first entry, which nobody can read.
  if (isNew && (await idsIn(couch, database)).some((id) => !id.startsWith('roster:'))) {
    throw notAllowed(fact('setup.notEmpty', { database }));
  }

  await configure(couch, origins, report);
  await prepareDatabase(couch, '_users', 'admins', [roleOf(database, 'steward')], report);
  await prepareDatabase(
    couch,
    database,
    'members',
    OPEN_STANDINGS.map((each) => roleOf(database, each)),
    report,
  );
  await putRules(couch, report);
  if (isNew) {
    const recoveryKey = await foundTeam(couch, name, publicAddress);
    report(fact('setup.founded', { name }));
    return { recoveryKey };
  }
  const verifier = recovery && (await accountOf(database, recovery.secret)).verifier;
  if (verifier && (await putAccount(couch, verifier, 'steward'))) report(fact('setup.recoveryAccount'));
  return {};
}

function originOf(text: string): string {
  const origin = URL.canParse(text) ? new URL(text).origin : '';
  if (!/^https?:\/\/[^,]+$/.test(origin)) throw notAllowed(fact('setup.badOrigin', { text }));
  return origin;
}

async function checkServer(couch: Couch): Promise<void> {
  const roles = await couch.roles().catch((error: unknown) => {
    if (error instanceof Trouble && error.trouble === 'no-account') return [];
    throw error instanceof Trouble ? notAllowed(fact('setup.noServer', { server: couch.address.server })) : error;
  });
  if (!roles.some((role) => role === '_admin')) throw notAllowed(fact('setup.notAdmin'));
  const { version = '' } = (await couch.json('GET', '')) as { version?: string };
  if (!(Number.parseInt(version, 10) >= 3)) throw notAllowed(fact('setup.oldServer', { version }));
}

/** Enough of a database's ids to tell whose it is. */
async function idsIn(couch: Couch, database: string): Promise<string[]> {
  const answer = await couch.send('GET', `${database}/_all_docs?limit=10000`, { allow: [404] });
  const { rows = [] } = jsonOf(answer) as { rows?: { id: string }[] };
  return rows.map(({ id }) => id).filter((id) => !id.startsWith('_design/'));
}

/** Each node of a cluster has settings of its own. */
async function configure(couch: Couch, origins: readonly string[], report: Report): Promise<void> {
  const { cluster_nodes: nodes } = (await couch.json('GET', '_membership')) as { cluster_nodes: string[] };
  for (const node of nodes) {
    const path = `_node/${node}/_config`;
    const config = (await couch.json('GET', path)) as Record<string, Record<string, string> | undefined>;
    const set = async (section: string, key: string, value: string) => {
      if ((config[section]?.[key] ?? '') === value) return;
      await couch.send('PUT', `${path}/${section}/${key}`, { json: value });
      report(fact('setup.setting', { setting: `${section}/${key}`, value, node: nodes.length > 1 ? node : undefined }));
    };
    await set('couchdb', 'users_db_security_editable', 'true');
    if (origins.length === 0) continue;
    await set('chttpd', 'enable_cors', 'true');
    const allowed = (config.cors?.origins ?? '').split(/\s*,\s*/).filter((origin) => origin !== '');
    const added = allowed.includes('*') ? [] : origins.filter((origin) => !allowed.includes(origin));
    if (added.length > 0) await set('cors', 'origins', [...new Set([...allowed, ...added])].join(', '));
  }
}

async function prepareDatabase(
  couch: Couch,
  database: string,
  as: keyof Security,
  roles: readonly string[],
  report: Report,
): Promise<void> {
  if ((await couch.send('PUT', database, { allow: [412] })).status !== 412) report(fact('setup.created', { database }));
  const security = (await couch.json('GET', `${database}/_security`)) as Security;
  const present = security[as]?.roles ?? [];
  const added = roles.filter((role) => !present.includes(role));
  if (added.length === 0) return;
  const json = { ...security, [as]: { ...security[as], roles: [...present, ...added] } };
  await couch.send('PUT', `${database}/_security`, { json });
  report(fact('setup.roles', { database, as, roles: added }));
}

async function putRules(couch: Couch, report: Report): Promise<void> {
  const { database } = couch.address;
  const path = `${database}/_design/anabranch`;
  const stored = (await couch.json('GET', path, { allow: [404] })) as { _rev?: string; validate_doc_update?: string };
  const rules = rulesFor(database);
  if (sameJson(stored.validate_doc_update, rules)) return;
  await couch.send('PUT', path, { json: { _rev: stored._rev, validate_doc_update: rules } });
  report(fact('setup.rules', { database }));
}

/** The account comes last, since it is what marks the team as made. */
async function foundTeam(couch: Couch, name: string, address: Address): Promise<string> {
  const secret = createSecret();
  const [signing, sealing] = await Promise.all([createExportedPair('signing'), createExportedPair('sealing')]);
  const { verifier } = await accountOf(address.database, secret);
  const recovery = { id: RECOVERY, signing: signing.publicKey, sealing: sealing.publicKey, account: verifier };
  const pair = await importPair('signing', signing);
  if (!pair) throw new Error('A new key could not be read back.');
  const change = { type: 'found', name, recovery } as const;
  const draft = { parents: [], by: RECOVERY, at: Date.now(), change, key: undefined, recipients: [recovery] };
  const { sealed } = await sealEntry(draft, pair, new Map(), async (entry) => ({
    tag: await codeId(secret),
    locker: await sealLocker(secret, { team: hashJson(entry), teamName: name, signing, sealing, people: [] }),
  }));
  await new Mailbox(couch).post([documentOf(sealed)]);
  await putAccount(couch, verifier, 'steward');
  return writeCode({ kind: 'recovery', address, secret });
}

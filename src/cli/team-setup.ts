import { createInterface } from 'node:readline/promises';
import { unescape } from 'node:querystring';
import { Writable } from 'node:stream';
import { causeOf } from '../messages/message.js';
import { wordProblem as word } from '../messages/word-problem.js';
import { HostError } from '../runtime/store/failure.js';
import type { Login } from '../team/mailbox/couch.js';
import { setUpTeam } from '../team/setup.js';
import { print } from './print.js';
import { readArguments, UsageError } from './usage.js';

/** Where `anabranch` serves the app unless told otherwise. */
const LOCAL_APP = 'http://127.0.0.1:4173';

const OPTIONS = {
  origin: { type: 'string', multiple: true },
  name: { type: 'string' },
  'public-url': { type: 'string' },
  'share-server': { type: 'boolean' },
} as const;

async function askUnseen(question: string): Promise<string> {
  process.stderr.write(question);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output, terminal: true });
  try {
    return await terminal.question('');
  } finally {
    terminal.close();
    process.stderr.write('\n');
  }
}

async function findLogin(url: string): Promise<Login> {
  const { username = '', password: inUrl = '' } = URL.canParse(url) ? new URL(url) : {};
  const name = unescape(username) || process.env.COUCHDB_USER || 'admin';
  const password = unescape(inUrl) || process.env.COUCHDB_PASSWORD;
  if (password) return { name, password };
  if (!process.stdin.isTTY) throw new UsageError('Give the password of the server’s admin in COUCHDB_PASSWORD.');
  return { name, password: await askUnseen(`Password of the server’s admin “${name}”: `) };
}

export async function runTeam(args: string[]): Promise<number> {
  const { values, positionals } = readArguments(args, OPTIONS);
  const [command, url, ...others] = positionals;
  if (command !== 'setup' || url === undefined || others.length > 0) {
    throw new UsageError('Write: anabranch team setup URL, where URL is like https://couch.example.org/crew.');
  }
  const origins = values.origin ?? [LOCAL_APP];
  let changes = 0;
  try {
    const { recoveryKey } = await setUpTeam({
      url,
      origins,
      admin: await findLogin(url),
      name: values.name,
      publicUrl: values['public-url'],
      sharesServer: values['share-server'],
      recoveryKey: process.env.ANABRANCH_RECOVERY_KEY || undefined,
      onChange(change) {
        changes++;
        print(word(change));
      },
    });
    if (changes === 0) print('The server was set up already. Nothing was changed.');
    if (recoveryKey !== undefined) console.log(aboutKey(recoveryKey));
    return 0;
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    console.error(word(causeOf(error)));
    return 1;
  }
}

const aboutKey = (key: string) => `
The team's recovery key is shown only this once:

  ${key}

Paste it into the app, under Settings, Team, to make that device the first admin's.
Then keep it somewhere safe, off that device. Whoever has it is an admin of the team.`;

#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { serveApp } from './serve-app.js';
import { readArguments, UsageError } from './usage.js';

const HELP = `Usage:
  anabranch                      Serve the app on this computer, on port 4173 or PORT
  anabranch validate FILE...     Check workflow files
  anabranch convert FILE         Turn BPMN or an XLSForm into a workflow, or a workflow into BPMN
  anabranch verify FILE...       Check the signatures in snapshots or backups, and list who answered what
  anabranch team setup URL       Prepare a CouchDB for a team, as in https://couch.example.org/crew
  anabranch keep FOLDER          Be a team's office, with its data in FOLDER

Options:
  --actions FILE                 When serving: give the app the action types in this JavaScript module
  --explore                      With validate: also search for a run that ends in an incident or a dead end
  -h, --help                     Show this help
  -v, --version                  Show the version

validate exits with 1 if a file has an error or --explore finds such a run, with 2 if it was
called wrongly, and otherwise with 0. Warnings do not make it fail.

convert prints the result, or writes it to the file of --out FILE, which only --force replaces.
It exits with 1 if the file cannot be read, or if an error must be settled in the designer.

verify exits with 0 only if every file is signed and unaltered. It opens an encrypted file with
the passphrase in ANABRANCH_PASSPHRASE.

team setup asks for the password of the server's admin, unless COUCHDB_USER and COUCHDB_PASSWORD
give it. After a server was wiped, give the team's key in ANABRANCH_RECOVERY_KEY. Its options:
  --origin URL                   Where the app is served; may be repeated (default http://127.0.0.1:4173)
  --name NAME                    What a new team is called
  --public-url URL               Where devices reach the database, if not at URL
  --share-server                 Go on though the server has other accounts

keep runs until it is stopped, and writes each finished instance to FOLDER/finished. Its options:
  --join CODE                    The first time: the office's invitation (or in ANABRANCH_INVITATION)
  --actions FILE                 Run the action types in this JavaScript module
  --allow ORIGIN                 Let actions send there; may be repeated
  --authorize ORIGIN=VARIABLE    Send that variable of the environment there, as the Authorization header
  --post URL                     Post each finished instance there, in place of writing it`;

const OPTIONS = {
  actions: { type: 'string' },
  explore: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

function readVersion(): string {
  const manifest = readFileSync(new URL('../../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

async function main(): Promise<number> {
  const [first, ...rest] = process.argv.slice(2);
  if (first === 'team' || first === 'keep' || first === 'convert') {
    if (rest.some((each) => each === '-h' || each === '--help')) {
      console.log(HELP);
      return 0;
    }
    if (first === 'convert') return (await import('./convert.js')).runConvert(rest);
    if (first === 'team') return (await import('./team-setup.js')).runTeam(rest);
    // The host's action types may have left a connection open, which would keep Node running.
    process.exit(await (await import('./keep/keep.js')).keep(rest));
  }
  const { values, positionals } = readArguments(process.argv.slice(2), OPTIONS);
  const [command, ...files] = positionals;
  if (values.help || values.version) {
    console.log(values.help ? HELP : readVersion());
    return 0;
  }
  if (command === undefined && values.explore) throw new UsageError('--explore goes with validate.');
  if (command === undefined) return serveApp(process.env.PORT, values.actions);
  if (command === 'verify') {
    if (values.explore || values.actions !== undefined) throw new UsageError('verify takes no options.');
    if (files.length === 0) throw new UsageError('Name at least one file to verify.');
    const { verifyFiles } = await import('./verify-files.js');
    return verifyFiles(files, process.env.ANABRANCH_PASSPHRASE);
  }
  if (command !== 'validate') throw new UsageError(`There is no command "${command}".`);
  if (values.actions !== undefined) throw new UsageError('--actions goes with serving the app, not with validate.');
  if (files.length === 0) throw new UsageError('Name at least one file to validate.');
  const { validateFiles } = await import('./validate-files.js');
  return validateFiles(files, { shouldExplore: values.explore === true });
}

try {
  process.exitCode = await main();
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  console.error(`${error.message}\n\n${HELP}`);
  process.exitCode = 2;
}

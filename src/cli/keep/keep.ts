// `anabranch keep FOLDER`: a team's office, until it is stopped.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fact } from '../../messages/fact.js';
import { wordProblem as word } from '../../messages/word-problem.js';
import type { Core } from '../../runtime/core.js';
import { HostError } from '../../runtime/store/failure.js';
import { StoreError } from '../../runtime/store/store.js';
import { readCode } from '../../team/codes.js';
import { urlOf } from '../../team/mailbox/couch.js';
import { notAllowed } from '../../team/trouble.js';
import { print } from '../print.js';
import { STORE_FILE } from './folder-store.js';
import { openOffice } from './office.js';
import { readOptions } from './options.js';
import { reportOn } from './report.js';

const say = (line: string) => print(`${new Date().toISOString()} ${line}`);

const noOffice = (folder: string) =>
  notAllowed(
    `"${folder}" holds no office. Invite one in the app, under Settings, Team, and give its code with --join.`,
  );

/** A service starts with the same arguments each time, so an invitation that has done its work is no error. */
async function enter({ api }: Core, folder: string, invitation: string | undefined): Promise<void> {
  const [status, team] = await Promise.all([api.getTeamStatus(), api.getTeam()]);
  if (invitation === undefined) {
    if (!status) throw noOffice(folder);
  } else if (!team) await api.joinTeam(invitation);
  else if (team.url !== urlOf(readCode(invitation).address)) throw notAllowed(fact('team.inTeam', { name: team.name }));
}

export async function keep(args: string[]): Promise<number> {
  const { invitation, ...settings } = await readOptions(args);
  const { folder } = settings;
  let office: Core | undefined;
  try {
    if (invitation === undefined && !existsSync(join(folder, STORE_FILE))) throw noOffice(folder);
    if (invitation !== undefined && readCode(invitation).kind === 'recovery')
      throw notAllowed('That is the team’s recovery key. An office joins by an invitation, which an admin makes.');
    office = await openOffice(settings, say);
    await enter(office, folder, invitation);
    const reason = await Promise.race([reportOn(office, say), once(process, 'SIGINT'), once(process, 'SIGTERM')]);
    if (typeof reason === 'string') throw notAllowed(reason);
    return 0;
  } catch (error) {
    if (error instanceof StoreError) console.error(`The folder "${folder}" cannot be used: ${error.message}.`);
    else if (error instanceof HostError) console.error(word(error.fact));
    else throw error;
    return 1;
  } finally {
    await office?.close();
  }
}

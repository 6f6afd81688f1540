import type { LinksApi } from '../../protocol/links.js';
import type { Database } from '../store/database.js';

/** A record, so that the compiler notices a call that is left out. */
const CALLS: Readonly<Record<keyof LinksApi, true>> = {
  issueLinks: true,
  listLinks: true,
  writeLink: true,
  noteLinkSent: true,
  revokeLink: true,
  receiveLink: true,
  listLinkTasks: true,
  getLinkTask: true,
  answerLinkTask: true,
  writeReply: true,
  noteReplySent: true,
  removeLinkTask: true,
};

/** The code for links loads at its first use. */
export function createLinks(database: Database): LinksApi {
  const forward =
    (name: keyof LinksApi) =>
    async (...args: unknown[]): Promise<unknown> =>
      Reflect.apply((await import('./api.js')).linksApi(database)[name], undefined, args) as unknown;
  const names = Object.keys(CALLS) as (keyof LinksApi)[];
  return Object.fromEntries(names.map((name) => [name, forward(name)])) as Record<keyof LinksApi, unknown> as LinksApi;
}

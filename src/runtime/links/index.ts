import type { LinksApi } from '../../protocol/links.js';
import { lazyCalls } from '../lazy-calls.js';
import type { Database } from '../store/database.js';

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
  return lazyCalls(CALLS, async () => (await import('./api.js')).linksApi(database));
}

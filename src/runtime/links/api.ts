import type { LinksApi } from '../../protocol/links.js';
import type { Database } from '../store/database.js';
import { receivingApi } from './receiving.js';
import { sendingApi } from './sending.js';

export function linksApi(database: Database): LinksApi {
  return { ...sendingApi(database), ...receivingApi(database) };
}

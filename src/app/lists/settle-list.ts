import { fold } from '../../expression/fold.js';
import type { ListVersion } from '../../protocol/lists.js';
import { nameOfFile } from '../../snapshot/list-content.js';
import type { AppContext } from '../context.js';
import { askForList } from './list-dialog.js';

/** For a spreadsheet that Import could not read unasked. As there, it replaces the list that has its name. */
export async function settleList(app: AppContext, file: File): Promise<ListVersion | undefined> {
  const name = fold(nameOfFile(file.name));
  const replaces = (await app.engine.listLists()).find((list) => fold(list.name) === name);
  return askForList(app, { file, replaces });
}

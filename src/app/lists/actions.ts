import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import { fact } from '../../messages/fact.js';
import type { ListVersion } from '../../protocol/lists.js';
import type { AppContext } from '../context.js';
import { writeNumber } from '../form/read-number.js';
import { Sheet } from '../instances/sheet.js';
import { paths } from '../paths.js';
import { download, fileName } from '../ui/download.js';
import { confirmAbout } from '../ui/questions.js';

/** As CSV, in the form that this region's spreadsheets open. */
export async function exportList({ engine }: AppContext, { id, hash, name, count }: ListVersion): Promise<void> {
  const found = await engine.searchList({ list: id, hash, limit: count });
  if (!found) throw new Error(wordProblem(fact('list.notFound')));
  const { columns, rows } = found;
  const sheet = new Sheet(columns.map(({ label }) => label));
  for (const row of rows)
    sheet.add(
      columns.map((column) => row[column.name] ?? ''),
      [],
    );
  download(await sheet.toCsv(writeNumber(0.5).includes(',')), fileName(name, 'csv'));
}

export async function deleteList(app: AppContext, { id, name }: ListVersion): Promise<void> {
  const agreed = await confirmAbout(app, ['editions', 'workflows'], async () => {
    const list = await app.engine.getList(id);
    if (!list) return t('This list has been deleted already.');
    if (list.usedBy.length > 0) return wordProblem(fact('list.inUse', { names: list.usedBy.map((user) => user.name) }));
    return {
      heading: t('Delete “{name}”?', { name: list.name }),
      body: t(
        'All its versions go from this device. Answers keep the rows that were picked. To keep a copy, export it first.',
      ),
      action: t('Delete'),
      danger: true,
    };
  });
  if (!agreed) return;
  const goOn = app.navigateLater();
  await app.engine.deleteList(id);
  app.toast(t('“{name}” is deleted.', { name }));
  goOn(paths.lists(), { replace: true });
}

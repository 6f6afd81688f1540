// After an import: what to say, and which screen follows.
import { wordProblem } from '../../messages/word-problem.js';
import type { ImportItem } from '../../protocol/import.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { screenAfterImport } from '../task/landing.js';
import { formatList, plural } from '../ui/format.js';

export function whatWasDone(items: readonly ImportItem[]): string {
  const changed = items.filter(
    ({ changes, outcome, offers }) => changes && (outcome !== 'nothing-new' || offers.some(({ taken }) => taken)),
  );
  const [first] = changed;
  if (!first) return 'Nothing has changed.';
  const kinds = (['backup', 'workflow', 'instance', 'task', 'list'] as const).flatMap((kind) => {
    const { length } = changed.filter((item) => item.kind === kind);
    return length > 0 ? plural(length, kind) : [];
  });
  const one = first.kind === 'backup' ? 'The backup is restored.' : `Imported “${wordProblem(first.title)}”.`;
  const answers = changed.flatMap(({ work }) => work).filter(({ kind }) => kind === 'answer');
  const applied = answers.filter(({ standing }) => standing === 'applied').length;
  const setAside = answers.filter(({ standing }) => standing === 'set-aside').length;
  return [
    changed.length === 1 ? one : `Imported ${formatList(kinds)}.`,
    ...(applied > 0 ? [`${plural(applied, 'answer counts', 'answers count')}.`] : []),
    ...(setAside > 0 ? [`${plural(setAside, 'answer was', 'answers were')} set aside.`] : []),
  ].join(' ');
}

export async function screenAfter(app: AppContext, items: readonly ImportItem[]): Promise<string | undefined> {
  const here = items.filter(({ outcome }) => outcome !== 'deleted');
  const [list] = here;
  if (list && here.every(({ kind }) => kind === 'list'))
    return here.length === 1 && list.id ? paths.list(list.id) : paths.lists();
  const [first, ...others] = here.filter(({ kind }) => ['instance', 'backup', 'task'].includes(kind));
  if (!first) return here.length > 0 ? paths.workflows() : undefined;
  if (first.id === undefined || others.length > 0) return first.kind === 'task' ? paths.inbox() : paths.instances();
  if (first.kind === 'task') return paths.linkTask(first.id);
  const areReplies = first.work.length > 0 && first.work.every(({ byLink }) => byLink);
  return areReplies || location.hash === paths.links(first.id)
    ? paths.links(first.id)
    : screenAfterImport(app, first.id);
}

// After an import: what to say, and which screen follows.
import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { ImportItem } from '../../protocol/import.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { screenAfterImport } from '../task/landing.js';
import { formatList } from '../ui/format.js';

const COUNTS = {
  backup: (count: number) => t('{count, plural, one {# backup} other {# backups}}', { count }),
  workflow: (count: number) => t('{count, plural, one {# workflow} other {# workflows}}', { count }),
  instance: (count: number) => t('{count, plural, one {# instance} other {# instances}}', { count }),
  task: (count: number) => t('{count, plural, one {# task} other {# tasks}}', { count }),
  list: (count: number) => t('{count, plural, one {# list} other {# lists}}', { count }),
};

export function whatWasDone(items: readonly ImportItem[]): string {
  const changed = items.filter(
    ({ changes, outcome, offers }) => changes && (outcome !== 'nothing-new' || offers.some(({ taken }) => taken)),
  );
  const [first] = changed;
  if (!first) return t('Nothing has changed.');
  const kinds = (['backup', 'workflow', 'instance', 'task', 'list'] as const).flatMap((kind) => {
    const { length } = changed.filter((item) => item.kind === kind);
    return length > 0 ? COUNTS[kind](length) : [];
  });
  const one =
    first.kind === 'backup'
      ? t('The backup is restored.')
      : t('Imported “{title}”.', { title: wordProblem(first.title) });
  const answers = changed.flatMap(({ work }) => work).filter(({ kind }) => kind === 'answer');
  const applied = answers.filter(({ standing }) => standing === 'applied').length;
  const setAside = answers.filter(({ standing }) => standing === 'set-aside').length;
  return [
    changed.length === 1 ? one : t('Imported {list}.', { list: formatList(kinds) }),
    ...(applied > 0 ? [t('{applied, plural, one {# answer counts} other {# answers count}}.', { applied })] : []),
    ...(setAside > 0
      ? [t('{setAside, plural, one {# answer was} other {# answers were}} set aside.', { setAside })]
      : []),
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

// The lists and schedules that workflows, snapshots and backups bring with them.
import { fact } from '../../../messages/fact.js';
import type { ImportItem } from '../../../protocol/import.js';
import { byAge, type EditionHead } from '../../../snapshot/editions.js';
import type { ListOutline } from '../../../snapshot/list-content.js';
import { append } from '../../../workflow/collections.js';
import { mayChange } from '../../lists/publish.js';
import { mayChangeSchedules } from '../../schedules/stored.js';
import { editionsOf, keepEdition, subjectKey } from '../../store/editions.js';
import type { Importing } from './importing.js';

/** An edition that has been checked. A backup's stay in the file until they are stored. */
export interface IncomingEdition {
  readonly head: EditionHead;
  readonly readText: () => Promise<string>;
}

/** Stores the editions that the device lacks, and gives an item for each list or schedule, by its `subjectKey`. */
export async function importEditions(
  incoming: readonly IncomingEdition[],
  importing: Importing,
): Promise<ImportItem[]> {
  const subjects = new Map<string, IncomingEdition[]>();
  for (const edition of incoming) append(subjects, subjectKey(edition.head), edition);
  const items: ImportItem[] = [];
  for (const [key, editions] of subjects) {
    const latest = editions.map(({ head }) => head).reduce((a, b) => (byAge(a, b) < 0 ? b : a));
    const here = await importing.database.read((tx) => editionsOf(tx, latest.kind, latest.id));
    // A list of the team's changes through the team alone, unless this device could share the change.
    if (here.length > 0 && !(await importing.database.read(async (tx) => mayChange(tx, latest.id)))) continue;
    const { workflow } = latest;
    if (workflow !== undefined && !(await importing.database.read(async (tx) => mayChangeSchedules(tx, workflow))))
      continue;
    const lacking = editions.filter(({ head }) => !here.some(({ hash }) => hash === head.hash));
    for (const { head, readText } of importing.writes ? lacking : []) {
      const text = await readText();
      await importing.database.write((tx) => keepEdition(tx, { head, text }));
    }
    const { outcome, sentence } = compare(latest, here.at(-1));
    const { kind, id, name: title } = latest;
    items.push({
      key,
      kind,
      id,
      title,
      outcome,
      changes: lacking.length > 0,
      sentences: [sentence],
      offers: [],
      work: [],
    });
  }
  return items;
}

function compare(given: EditionHead, here: EditionHead | undefined) {
  const { kind, version, summary } = given;
  if (!here)
    return { outcome: 'new', sentence: fact('edition.new', { kind, rows: (summary as ListOutline).count }) } as const;
  if (byAge(given, here) > 0)
    return { outcome: 'updated', sentence: fact('edition.newer', { version, here: here.version }) } as const;
  return {
    outcome: 'nothing-new',
    sentence: fact(given.hash === here.hash ? 'edition.known' : 'edition.older'),
  } as const;
}

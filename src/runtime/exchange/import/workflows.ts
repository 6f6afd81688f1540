import type { ImportItem } from '../../../protocol/import.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { compile, installWorkflow } from '../../store/workflows.js';
import { choicesFor, type Importing, transact } from './importing.js';
import { offer } from './offers.js';
import { type Shelf, type Shelves, versionOf } from './shelves.js';

/** Older versions go first, so that the newest ends up current whatever the order of the files. */
export function importWorkflows(
  graphs: readonly Graph[],
  before: Shelves,
  importing: Importing,
): Promise<ImportItem[]> {
  const ordered = [...new Set(graphs)].sort((a, b) => versionOf(a.workflow) - versionOf(b.workflow));
  return transact(importing, async (tx) => {
    const shelves = before.copy();
    const items: ImportItem[] = [];
    for (const given of ordered) {
      const key = `workflow:${given.hash}`;
      const chosen = choicesFor(importing, key);
      const { outcome, sentences, choices } = compare(given, await shelves.find(tx, given.workflow.id));
      const offers = choices.map((choice) => offer(choice, chosen));
      const taken = offers.find((each) => each.taken)?.choice;
      const graph = taken === 'keep-both' ? renamed(given) : given;
      const { id, name } = graph.workflow;
      const shelf = await shelves.find(tx, id);
      const changes =
        taken === 'keep-both' ? !shelf : taken !== undefined || outcome === 'new' || outcome === 'updated';
      if (changes) {
        await shelves.add(tx, graph);
        if (importing.writes) await installWorkflow(tx, graph);
      }
      if (offers.length > 0) sentences.push(taken ? FATES[taken === 'keep-both' ? taken : 'make-current'] : FATES.none);
      items.push({ key, kind: 'workflow', id, title: name, outcome, changes, sentences, offers, work: [] });
    }
    return items;
  });
}

const FATES = {
  none: 'The current version stays as it is.',
  'make-current': 'The file’s becomes the current version.',
  'keep-both': 'The file’s is added as a separate workflow.',
};

function compare({ hash, workflow }: Graph, shelf: Shelf | undefined) {
  const result = (outcome: ImportItem['outcome'], sentence: string, ...choices: ('make-current' | 'keep-both')[]) => ({
    outcome,
    sentences: [sentence],
    choices,
  });
  const version = versionOf(workflow);
  if (!shelf) return result('new', 'A new workflow.');
  if (shelf.hash === hash) return result('nothing-new', 'Nothing new: this is the current version.');
  if (shelf.hashes.includes(hash))
    return result('nothing-new', 'Nothing new: this is an earlier version.', 'make-current');
  if (version > shelf.version) {
    return result(
      'updated',
      `Version ${version} follows version ${shelf.version}, which is kept. Running instances stay on theirs.`,
    );
  }
  const how =
    version < shelf.version
      ? `is older than version ${shelf.version} here`
      : 'differs from the one here, but has no higher version number';
  return result('conflict', `The file’s workflow ${how}.`, 'make-current', 'keep-both');
}

function renamed({ hash, workflow }: Graph): Graph {
  return compile({ ...workflow, id: `${workflow.id}-${hash.slice(0, 8)}`, name: `${workflow.name} (imported)` });
}

import { fact } from '../../../messages/fact.js';
import type { Message } from '../../../messages/message.js';
import type { ImportItem } from '../../../protocol/import.js';
import type { Graph } from '../../../workflow/graph/graph.js';
import { compile, installWorkflow } from '../../store/workflows.js';
import { Reading } from '../../wording/reading.js';
import { choicesFor, type Importing, transact } from './importing.js';
import { type VersionsHere, type KnownVersions, versionOf } from './known-versions.js';
import { offer } from './offers.js';

/** Older versions go first, so that the newest ends up current whatever the order of the files. */
export function importWorkflows(
  graphs: readonly Graph[],
  before: KnownVersions,
  importing: Importing,
): Promise<ImportItem[]> {
  const ordered = [...new Set(graphs)].sort((a, b) => versionOf(a.workflow) - versionOf(b.workflow));
  return transact(importing, async (tx) => {
    const known = before.copy();
    const items: ImportItem[] = [];
    for (const given of ordered) {
      const key = `workflow:${given.hash}`;
      const chosen = choicesFor(importing, key);
      const { outcome, sentences, choices } = compare(given, await known.find(tx, given.workflow.id));
      const offers = choices.map((choice) => offer(choice, chosen));
      const taken = offers.find((each) => each.taken)?.choice;
      const graph = taken === 'keep-both' ? renamed(given) : given;
      const { id, name } = graph.workflow;
      const here = await known.find(tx, id);
      const changes = taken === 'keep-both' ? !here : taken !== undefined || outcome === 'new' || outcome === 'updated';
      if (changes) {
        await known.add(tx, graph);
        if (importing.writes) await installWorkflow(tx, graph);
      }
      if (offers.length > 0) sentences.push(taken ? FATES[taken === 'keep-both' ? taken : 'make-current'] : FATES.none);
      const title = Reading.of(graph.workflow, importing.options.languages)?.text(name, id) ?? name;
      items.push({ key, kind: 'workflow', id, title, outcome, changes, sentences, offers, work: [] });
    }
    return items;
  });
}

const FATES = {
  none: fact('version.stays'),
  'make-current': fact('version.becomesCurrent'),
  'keep-both': fact('version.keptBeside'),
};

function compare({ hash, workflow }: Graph, here: VersionsHere | undefined) {
  const result = (outcome: ImportItem['outcome'], sentence: Message, ...choices: ('make-current' | 'keep-both')[]) => ({
    outcome,
    sentences: [sentence],
    choices,
  });
  const version = versionOf(workflow);
  if (!here) return result('new', fact('version.new'));
  if (here.hash === hash) return result('nothing-new', fact('version.current'));
  if (here.hashes.includes(hash)) return result('nothing-new', fact('version.earlier'), 'make-current');
  if (version > here.version) {
    return result('updated', fact('version.follows', { version, here: here.version }));
  }
  const how = version < here.version ? fact('version.older', { here: here.version }) : fact('version.differs');
  return result('conflict', how, 'make-current', 'keep-both');
}

function renamed({ hash, workflow }: Graph): Graph {
  return compile({ ...workflow, id: `${workflow.id}-${hash.slice(0, 8)}`, name: `${workflow.name} (imported)` });
}

import { expose } from 'comlink';
import { type Exploration, explore } from '../../../engine/explore/explore.js';
import { t } from '../../../messages/t.js';
import { compileWorkflow } from '../../../workflow/compile.js';
import type { Workflow } from '../../../workflow/format.js';

function search(workflow: Workflow, maxStates: number, onProgress: (states: number) => void): Exploration {
  const { graph } = compileWorkflow(workflow);
  if (!graph) throw new Error(t('The workflow has errors, so it cannot be explored.'));
  return explore(graph, { maxStates, onProgress, startAt: Date.now() });
}

export type Search = typeof search;

expose(search);

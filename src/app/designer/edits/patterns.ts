// Whole constructions to drop on an edge. Each is valid as it lands, and has one way in and one way out.
import { t } from '../../../messages/t.js';
import { type Field, KINDS } from '../../../workflow/fields/field.js';
import type {
  JoinSettings,
  SplitMode,
  TaskConfig,
  Workflow,
  WorkflowEdge,
  WorkflowNode,
} from '../../../workflow/format.js';
import { writeLiteral } from '../../../workflow/source.js';
import { linksOf } from '../../diagram/links.js';
import { keysFor } from './create.js';
import { connect } from './edges.js';
import { type Added, alone, type Fragment } from './fragment.js';
import { itemTitle } from './item-titles.js';
import { mapEdges, withConfig } from './members.js';
import { addBranch } from './nodes.js';

/** Makes a context key that nothing in the workflow uses yet. */
type Keys = (stem: string) => string;
export type EdgeSpec = readonly [source: string, target: string, members?: Partial<WorkflowEdge>];

export function task(id: string, name: string, config: TaskConfig = {}): WorkflowNode {
  return { id, type: 'human-task', name, config: { description: '', outputs: [], ...config } };
}

function question(name: string, label: string): Field {
  return { name, label, type: 'boolean', required: true };
}

function split(name: string, mode: SplitMode): WorkflowNode {
  return { id: 'split', type: 'gateway', name, split: mode };
}

function join(name: string, settings: JoinSettings): WorkflowNode {
  return { id: 'join', type: 'gateway', name, join: settings };
}

const MERGE: WorkflowNode = {
  id: 'merge',
  type: 'gateway',
  get name() {
    return t('Continue');
  },
  join: { kind: 'immediate' },
};
const OTHERWISE = { isDefault: true };
const when = (key: string, label: string) => ({ condition: `context.${key} == true`, label });
const through = (ids: readonly string[]) =>
  ids.flatMap((id): EdgeSpec[] => [
    ['split', id],
    [id, 'join'],
  ]);

/** The first node is the way in and the last the way out, unless `rest` says otherwise. */
export function fragment(
  nodes: readonly WorkflowNode[],
  edgeSpecs: readonly EdgeSpec[],
  rest: Partial<Fragment> = {},
): Fragment {
  const counts = new Map<string, number>();
  const edges = edgeSpecs.map(([source, target, members]) => {
    const priority = counts.get(source) ?? 0;
    counts.set(source, priority + 1);
    return { id: 'edge', source, target, priority, ...members };
  });
  return { nodes, edges, entry: nodes[0]?.id ?? '', exit: nodes.at(-1)?.id ?? '', ...rest };
}

function allInParallel(): Fragment {
  return fragment(
    [
      split(t('In parallel'), 'all'),
      task('first', t('First task')),
      task('second', t('Second task')),
      join(t('All done'), { kind: 'wait_all' }),
    ],
    through(['first', 'second']),
  );
}

function thoseThatApply(key: Keys): Fragment {
  const [first, second] = [key('firstNeeded'), key('secondNeeded')];
  const outputs = [
    question(first, t('Is the first check needed?')),
    question(second, t('Is the second check needed?')),
  ];
  return fragment(
    [
      task('scope', t('Say what applies'), { outputs }),
      split(t('Those that apply'), 'all'),
      task('first', t('First check')),
      task('second', t('Second check')),
      join(t('Checks done'), { kind: 'matching' }),
    ],
    [
      ['scope', 'split'],
      ['split', 'first', when(first, t('If needed'))],
      ['split', 'second', when(second, t('If needed'))],
      ['split', 'join', { ...OTHERWISE, label: t('None needed') }],
      ['first', 'join'],
      ['second', 'join'],
    ],
  );
}

function eitherOr(key: Keys): Fragment {
  const decision = key('decision');
  return fragment(
    [
      task('decide', t('Decide'), { outputs: [question(decision, t('Go ahead?'))] }),
      split(t('Which way?'), 'first'),
      task('yes', t('If yes')),
      task('no', t('If no')),
      MERGE,
    ],
    [
      ['decide', 'split'],
      ['split', 'yes', when(decision, t('Yes'))],
      ['split', 'no', { ...OTHERWISE, label: t('No') }],
      ['yes', 'merge'],
      ['no', 'merge'],
    ],
  );
}

/** Three tasks, no two of which the same person may answer. */
function threePeople(stem: string, name: string, outputs: readonly Field[]): WorkflowNode[] {
  const ids = [1, 2, 3].map((index) => `${stem}-${index}`);
  return ids.map((id, index) =>
    task(id, `${name} ${index + 1}`, { outputs, distinctFrom: ids.filter((other) => other !== id) }),
  );
}

function someOfSeveral(): Fragment {
  const reviews = threePeople('review', t('Review'), []);
  return fragment(
    [split(t('Ask everyone'), 'all'), ...reviews, join(t('Enough done'), { kind: 'threshold', count: 2 })],
    through(reviews.map(({ id }) => id)),
  );
}

function vote(key: Keys): Fragment {
  const [ballot, result] = [key('inFavour'), key('voteResult')];
  const votes = threePeople('vote', t('Vote'), [question(ballot, t('Are you in favour?'))]);
  const count = join(t('Count the votes'), {
    kind: 'quorum',
    count: 2,
    condition: `branch.${ballot} == true`,
    resultKey: result,
    collect: [{ contextKey: key('votes'), expression: `branch.${ballot}` }],
  });
  return fragment(
    [
      split(t('Open the vote'), 'all'),
      ...votes,
      { ...count, split: 'first' },
      task('carried', t('Act on the decision')),
      task('lost', t('Record the refusal')),
      MERGE,
    ],
    [
      ...through(votes.map(({ id }) => id)),
      ['join', 'carried', { condition: `context.${result} == 'reached'`, label: t('Carried') }],
      ['join', 'lost', { ...OTHERWISE, label: t('Not carried') }],
      ['carried', 'merge'],
      ['lost', 'merge'],
    ],
  );
}

function deadline(): Fragment {
  return fragment(
    [task('timed', t('Task with a deadline'), { timeout: 'P2D' }), task('escalate', t('Escalate')), MERGE],
    [
      ['timed', 'merge'],
      ['timed', 'escalate', { isTimeout: true }],
      ['escalate', 'merge'],
    ],
  );
}

const DAILY = { after: 'P1D', every: 'P1D', times: 3 };

function noticeAndEnd(): Fragment {
  const config = { actionType: 'notify', inputs: { title: writeLiteral(t('A task is still open')) }, outputs: [] };
  return fragment(
    [
      { id: 'remind', type: 'action', name: t('Remind'), config },
      { id: 'reminded', type: 'end', name: t('Reminded') },
    ],
    [['remind', 'reminded']],
  );
}

function reminder(): Fragment {
  const { nodes, edges } = noticeAndEnd();
  const timer = { id: 'edge', source: 'chased', target: 'remind', priority: 1, timer: DAILY };
  return {
    nodes: [task('chased', t('Task with a reminder')), ...nodes],
    edges: [timer, ...edges],
    entry: 'chased',
    exit: 'chased',
  };
}

function reworkLoop(key: Keys): Fragment {
  const accepted = key('accepted');
  return fragment(
    [
      { ...task('work', t('Do the work')), join: { kind: 'immediate' } },
      task('check', t('Check the work'), { outputs: [question(accepted, t('Is the work acceptable?'))] }),
      split(t('Accepted?'), 'first'),
    ],
    [
      ['work', 'check'],
      ['check', 'split'],
      ['split', 'work', { condition: `context.${accepted} == false`, label: t('Needs rework') }],
    ],
    { onward: { ...OTHERWISE, label: t('Accepted'), priority: 1 } },
  );
}

function oneForEach(key: Keys): Fragment {
  const list = key('actions');
  const fields: Field[] = [
    { name: 'what', label: t('What'), type: 'string', required: true },
    { name: 'who', label: t('Who'), type: 'string', required: true },
    { name: 'byWhen', label: t('By when'), ...KINDS.date, required: true },
  ];
  const actions: Field = { name: list, label: t('Actions'), ...KINDS.repeat, itemLabel: t('Action'), fields };
  const work = task('each', t('Take action'), { assignee: 'each.item.who', due: 'each.item.byWhen' });
  return fragment(
    [
      task('list', t('List the actions'), { outputs: [actions] }),
      { ...withConfig(work, { title: itemTitle(work, 'each.item.what') }), forEach: { in: `context.${list}` } },
    ],
    [['list', 'each']],
  );
}

function voteOfAList(key: Keys): Fragment {
  const [voters, closes, ballot, result] = [key('voters'), key('voteCloses'), key('inFavour'), key('voteResult')];
  const outputs: Field[] = [
    { name: voters, label: t('Voters'), ...KINDS.lines, required: true },
    { name: closes, label: t('The vote closes'), ...KINDS.datetime, required: true },
  ];
  const count: JoinSettings = {
    kind: 'quorum',
    majority: true,
    waitForAll: true,
    condition: `branch.${ballot} == true`,
    resultKey: result,
    collect: [{ contextKey: key('votes'), expression: `branch.${ballot}` }],
    timeout: { at: `context.${closes}` },
  };
  const votes = task('vote', t('Vote'), {
    assignee: 'each.item',
    outputs: [question(ballot, t('Are you in favour?'))],
  });
  return fragment(
    [
      task('voters', t('Call the vote'), { outputs }),
      {
        ...withConfig(votes, { title: itemTitle(votes, 'each.item') }),
        forEach: { in: `context.${voters}`, distinct: true, join: count },
        split: 'first',
      },
      task('carried', t('Act on the decision')),
      task('lost', t('Record the refusal')),
      MERGE,
    ],
    [
      ['voters', 'vote'],
      ['vote', 'carried', { condition: `context.${result} == 'reached'`, label: t('Carried') }],
      ['vote', 'lost', { ...OTHERWISE, label: t('Not carried') }],
      ['carried', 'merge'],
      ['lost', 'merge'],
    ],
  );
}

const BUILDERS = {
  oneForEach,
  voteOfAList,
  allInParallel,
  thoseThatApply,
  eitherOr,
  someOfSeveral,
  vote,
  deadline,
  reminder,
  reworkLoop,
};

export type PatternKind = keyof typeof BUILDERS;

export function newPattern(kind: PatternKind, workflow: Workflow): Fragment {
  return BUILDERS[kind](keysFor(workflow));
}

/** The reminder, for a step that is already there. */
export function withReminder(workflow: Workflow, nodeId: string): Added {
  const { workflow: added, fragment: part } = addBranch(workflow, nodeId, noticeAndEnd(), 'timer');
  return {
    workflow: mapEdges(added, (edge) => (edge.target === part.entry ? { ...edge, timer: DAILY } : edge)),
    fragment: part,
  };
}

/** The deadline, for a step that is already there. The new task leads where the step does, if that is one place. */
export function withDeadline(workflow: Workflow, nodeId: string): Added {
  const { workflow: added, fragment: part } = addBranch(
    workflow,
    nodeId,
    alone(task('escalate', t('Escalate'))),
    'timeout',
  );
  const [onward, other] = linksOf(workflow).nodes.get(nodeId)?.flows ?? [];
  return { workflow: onward && !other ? connect(added, part.exit, onward.target).workflow : added, fragment: part };
}

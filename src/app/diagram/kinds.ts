// How each node type and each kind of join is drawn and named. A draft may hold types and settings that are wrong.
import { getOwn } from '../../expression/json.js';
import { t, texts } from '../../messages/t.js';
import type { JoinKind, JoinSettings, NodeOf, NodeType, WorkflowNode } from '../../workflow/format.js';
import { hasText } from '../../workflow/optional.js';
import { isExpression } from '../../workflow/reading.js';
import { formatNumber } from '../ui/format.js';
import { PATHS } from '../ui/icons.js';
import { durationWords } from './duration-words.js';
import { isDrawable } from './levels.js';

interface NodeDrawing {
  readonly name: string;
  /** A box holds its name. A circle or a diamond has its name underneath. */
  readonly shape: 'box' | 'circle' | 'diamond';
  /** The symbol inside it: an SVG path on a grid of 24. */
  readonly sign: string;
  /** The colour of a box's symbol. */
  readonly tone?: 'accent' | 'info' | 'warning' | 'success';
}

interface NodeNote<T extends NodeType> {
  /** The small line under its name. */
  readonly note?: (config: NonNullable<NodeOf<T>['config']>) => string;
}

export interface RuleWords {
  /** Fits on a badge: "2 of 3". */
  readonly short: string;
  /** Fits under a gateway: "2 of 3 say yes". */
  readonly long: string;
}

interface JoinDrawing {
  readonly sign: string;
  /** `branches` is how many meet there, where that is plain to see. */
  readonly words: (join: JoinSettings, branches: number | undefined) => RuleWords;
}

/** BPMN's symbols for one path, all paths, and those that apply. */
export const PATH_SIGNS = {
  one: 'M7 7l10 10M17 7 7 17',
  all: PATHS.add,
  some: 'M5.5 12a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0',
} as const;

const ACTION_NOTES: Readonly<Record<string, string>> = texts({
  set: 'works out values',
  notify: 'shows a notice',
  http: 'calls a web address',
  signal: 'sends an event',
});

export const NODE_DRAWINGS: { readonly [T in NodeType]: NodeDrawing & NodeNote<T> } = {
  start: {
    get name() {
      return t('Start ## a type of step');
    },
    shape: 'circle',
    sign: 'M9 6.5v11L17.5 12z',
  },
  end: {
    get name() {
      return t('End');
    },
    shape: 'circle',
    sign: 'M7.5 7.5h9v9h-9z',
    note: ({ good, terminate, error }) =>
      hasText(error)
        ? t('raises the error “{error}”', { error })
        : [
            good === false && t('a bad result'),
            good === true && t('a good result'),
            terminate && t('stops all other work'),
          ]
            .filter(Boolean)
            .join(', '),
  },
  gateway: {
    get name() {
      return t('Choice, split or join');
    },
    shape: 'diamond',
    sign: PATH_SIGNS.one,
  },
  'human-task': {
    get name() {
      return t('Task');
    },
    shape: 'box',
    sign: PATHS.person,
    tone: 'accent',
    note: ({ assignee, candidateGroups }) =>
      [assignee, candidateGroups]
        .flat()
        .filter((name) => hasText(name) && !isExpression(name))
        .join(', '),
  },
  subflow: {
    get name() {
      return t('Group of steps');
    },
    shape: 'box',
    sign: 'M3 4h18v16H3zM6.5 10h4v4h-4zM13.5 10h4v4h-4zM10.5 12h3',
    tone: 'info',
    note: ({ workflow }) =>
      isDrawable(workflow)
        ? t('{count, plural, one {# step} other {# steps}}', {
            count: workflow.nodes.filter(({ type }) => type !== 'start' && type !== 'end').length,
          })
        : '',
  },
  action: {
    get name() {
      return t('Action');
    },
    shape: 'box',
    sign: PATHS.bolt,
    tone: 'info',
    note: ({ actionType }) => (hasText(actionType) ? (getOwn(ACTION_NOTES, actionType) ?? actionType) : ''),
  },
  'receive-event': {
    get name() {
      return t('Event');
    },
    shape: 'box',
    sign: 'M3 6h18v12H3zM3.5 6.5 12 13l8.5-6.5',
    tone: 'success',
    note: ({ eventType }) => (hasText(eventType) ? eventType : ''),
  },
  wait: {
    get name() {
      return t('Wait ## a type of step');
    },
    shape: 'box',
    sign: PATHS.clock,
    tone: 'warning',
    note: ({ duration }) => durationWords(duration),
  },
};

const UNKNOWN_TYPE: NodeDrawing = {
  get name() {
    return t('Step');
  },
  shape: 'box',
  sign: '',
};

function counted({ count }: JoinSettings, branches: number | undefined): { short: string; count: number } {
  const number = typeof count === 'number' && Number.isFinite(count) ? formatNumber(count) : '?';
  return {
    short: branches === undefined ? number : t('{number} of {all}', { number, all: branches }),
    count: count ?? 0,
  };
}

/** A node that simply runs once for each arrival shows no rule. */
const JOIN_DRAWINGS: Readonly<Record<JoinKind, JoinDrawing | undefined>> = {
  immediate: undefined,
  wait_all: { sign: PATH_SIGNS.all, words: () => ({ short: t('all ## on a badge'), long: t('waits for all') }) },
  matching: { sign: PATH_SIGNS.some, words: () => ({ short: t('all begun'), long: t('waits for all that set out') }) },
  threshold: {
    sign: 'M10 5.5 8.5 18.5M15.5 5.5 14 18.5M6 9.5h12.5M5.5 14.5H18',
    words(join, branches) {
      const { short, count } = counted(join, branches);
      return {
        short,
        long: t('{short} {count, plural, one {arrives} other {arrive}} ## such as: 2 of 3 arrive', { short, count }),
      };
    },
  },
  quorum: {
    sign: PATHS.check,
    words(join, branches) {
      if (join.majority) return { short: t('most ## say yes, on a badge'), long: t('most say yes') };
      if (hasText(join.share)) return { short: join.share, long: t('{share} say yes', { share: join.share }) };
      if (join.percent === 100) return { short: t('all yes'), long: t('all say yes') };
      if (Number.isFinite(join.percent))
        return { short: `${join.percent}%`, long: t('{percent}% say yes', { percent: join.percent }) };
      const { short, count } = counted(join, branches);
      return {
        short,
        long: t('{short} {count, plural, one {says} other {say}} yes ## such as: 2 of 3 say yes', { short, count }),
      };
    },
  },
};

export function drawingOf({ type }: WorkflowNode): NodeDrawing {
  return getOwn<NodeDrawing>(NODE_DRAWINGS, type) ?? UNKNOWN_TYPE;
}

/** What the node's own settings say in a few words, such as who does it. */
export function ownNoteOf<T extends NodeType>({ type, config }: NodeOf<T>): string {
  const drawing: NodeNote<T> | undefined = Object.hasOwn(NODE_DRAWINGS, type) ? NODE_DRAWINGS[type] : undefined;
  return drawing?.note?.(config ?? {}) ?? '';
}

export function joinDrawingOf({ kind }: JoinSettings): JoinDrawing | undefined {
  return getOwn(JOIN_DRAWINGS, kind);
}

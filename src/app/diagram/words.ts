// Plain words for the parts of a workflow. They also serve an unfinished one, whose members may be missing or wrong.
import { getOwn } from '../../expression/json.js';
import { parseDuration } from '../../workflow/duration.js';
import type { JoinSettings, NodeType, Workflow, WorkflowEdge } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';
import { hasText, type Optional } from '../../workflow/optional.js';
import { declaredJoin, isExpression, isUnconditional, splitModeOf } from '../../workflow/reading.js';
import { formatDuration, plural } from '../ui/format.js';
import { conditionWords } from './condition-words.js';
import type { LinkedNode, Links } from './links.js';

export const TYPE_NAMES: Readonly<Record<NodeType, string>> = {
  start: 'Start',
  end: 'End',
  gateway: 'Choice, split or join',
  action: 'Action',
  'human-task': 'Task',
  'receive-event': 'Event',
  wait: 'Wait',
};

const ACTION_NAMES: Readonly<Record<string, string>> = {
  set: 'works out values',
  notify: 'shows a notice',
  http: 'calls a web address',
};

/** What the palette calls a step of this kind. */
export function typeName({ node, incoming, flows }: LinkedNode): string {
  if (node.type !== 'gateway') return TYPE_NAMES[node.type];
  const join = declaredJoin(node, incoming.length);
  if (join && (join.kind !== 'immediate' || flows.length < 2)) return 'Join';
  return splitModeOf(node, flows) === 'all' ? 'Split' : 'Choice';
}

export function titleOf({ name }: Pick<Workflow, 'name'>): string {
  return hasText(name) ? name : 'Unnamed workflow';
}

export interface RuleWords {
  /** Fits on a badge: "2 of 3". */
  readonly short: string;
  /** Fits under a gateway: "2 of 3 say yes". */
  readonly long: string;
}

export function durationWords(duration: Optional<string>): string {
  const milliseconds = hasText(duration) ? parseDuration(duration) : undefined;
  return milliseconds === undefined ? 'a time to be set' : formatDuration(milliseconds);
}

export const splitWords = oncePer(({ node, flows }: LinkedNode): RuleWords | undefined => {
  if (flows.length < 2) return undefined;
  if (splitModeOf(node, flows) === 'first') return { short: 'one', long: 'takes one path' };
  return flows.every(isUnconditional)
    ? { short: 'all', long: 'takes all paths' }
    : { short: 'some', long: 'takes all that apply' };
});

/** Nothing for a node that simply runs once for each arrival. */
export function joinWords(links: Links, linked: LinkedNode): RuleWords | undefined {
  const join = declaredJoin(linked.node, linked.incoming.length);
  const rule = join && ruleOf(join, branchesInto(links, linked));
  return rule && join.timeout ? { ...rule, long: `${rule.long} within ${durationWords(join.timeout.after)}` } : rule;
}

function ruleOf(join: JoinSettings, branches: number | undefined): RuleWords | undefined {
  const count = Number.isFinite(join.count) ? `${join.count}` : '?';
  const some = branches === undefined ? count : `${count} of ${branches}`;
  const one = join.count === 1;
  switch (join.kind) {
    case 'wait_all':
      return { short: 'all', long: 'waits for all' };
    case 'matching':
      return { short: 'all begun', long: 'waits for all that set out' };
    case 'threshold':
      return { short: some, long: `${some} ${one ? 'arrives' : 'arrive'}` };
    case 'quorum':
      if (join.majority) return { short: 'most', long: 'most say yes' };
      if (hasText(join.share)) return { short: join.share, long: `${join.share} say yes` };
      if (join.percent === 100) return { short: 'all yes', long: 'all say yes' };
      if (Number.isFinite(join.percent)) return { short: `${join.percent}%`, long: `${join.percent}% say yes` };
      return { short: some, long: `${some} ${one ? 'says' : 'say'} yes` };
    default:
      return undefined;
  }
}

/** How many branches meet at a join, where that is plain to see: each way in is one line from the same split. */
export function branchesInto(links: Links, { incoming }: LinkedNode): number | undefined {
  const splits = new Set(
    incoming.map((last) => {
      for (let edge: WorkflowEdge | undefined = last; edge && !links.loops.has(edge.id); ) {
        const from = links.nodes.get(edge.source);
        if (!from || from.flows.length > 1) return from;
        edge = from.incoming.length === 1 && from.flows[0] === edge ? from.incoming[0] : undefined;
      }
      return undefined;
    }),
  );
  const [split] = splits;
  return split && splits.size === 1 && splitModeOf(split.node, split.flows) === 'all' ? incoming.length : undefined;
}

/** When an edge is followed; empty where that goes without saying. */
export function whenWords(links: Links, edge: WorkflowEdge): string {
  if (edge.timer) {
    const { after, every, times } = edge.timer;
    const limit = typeof times === 'number' ? `, ${plural(times, 'time')}` : '';
    return `after ${durationWords(after)}${every ? `, then every ${durationWords(every)}${limit}` : ''}`;
  }
  if (edge.isTimeout) {
    const config = links.nodes.get(edge.source)?.node.config;
    return config && 'timeout' in config ? `not done in ${durationWords(config.timeout)}` : 'not done in time';
  }
  if (edge.isDefault) return 'otherwise';
  if (hasText(edge.condition)) return `if ${conditionWords(links, edge.condition)}`;
  // At a choice this is worth a word, since no later path is ever taken.
  const from = links.nodes.get(edge.source);
  return from && from.flows.length > 1 && splitModeOf(from.node, from.flows) === 'first' ? 'always' : '';
}

export function edgeLabel(links: Links, edge: WorkflowEdge): string {
  return hasText(edge.label) ? edge.label : whenWords(links, edge);
}

/** The small line under a node's name. */
export function noteOf(links: Links, linked: LinkedNode): string {
  const { node } = linked;
  switch (node.type) {
    case 'gateway':
      return (joinWords(links, linked) ?? splitWords(linked))?.long ?? '';
    case 'human-task': {
      const people = [node.config?.assignee, node.config?.candidateGroups].flat().filter(hasText);
      return people.filter((name) => !isExpression(name)).join(', ');
    }
    case 'action':
      return hasText(node.config?.actionType)
        ? (getOwn(ACTION_NAMES, node.config.actionType) ?? node.config.actionType)
        : '';
    case 'receive-event':
      return hasText(node.config?.eventType) ? node.config.eventType : '';
    case 'wait':
      return durationWords(node.config?.duration);
    case 'end':
      return [
        node.config?.good === false && 'a bad result',
        node.config?.good === true && 'a good result',
        node.config?.terminate && 'stops all other work',
      ]
        .filter(Boolean)
        .join(', ');
    default:
      return '';
  }
}

/** A node's type and rules, for a list or a screen reader: "Join, 2 of 3 say yes, takes one path". */
export function summaryOf(links: Links, linked: LinkedNode): string {
  const note = linked.node.type === 'gateway' ? '' : noteOf(links, linked);
  const parts = [typeName(linked), note, joinWords(links, linked)?.long, splitWords(linked)?.long];
  return parts.filter(hasText).join(', ');
}

// Plain words for the parts of a workflow. They also serve an unfinished one, whose members may be missing or wrong.
import { isObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import type { JoinSettings, Workflow, WorkflowEdge, WorkflowNode } from '../../workflow/format.js';
import { oncePer } from '../../workflow/once.js';
import { hasText } from '../../workflow/optional.js';
import { declaredJoin, isSide, isUnconditional, splitModeOf } from '../../workflow/reading.js';
import type { Catch } from '../../workflow/schema/catch.js';
import { formatList } from '../ui/format.js';
import { conditionWords, dateWords } from './condition-words.js';
import { durationWords } from './duration-words.js';
import { itemsAt } from './items.js';
import { drawingOf, joinDrawingOf, ownNoteOf, type RuleWords } from './kinds.js';
import { calledBy } from './levels.js';
import type { LinkedNode, Links } from './links.js';

/** What the palette calls a step of this kind. */
export function typeName({ node, incoming, flows }: LinkedNode): string {
  const { name, shape } = drawingOf(node);
  if (isCall(node)) return t('Another workflow');
  if (shape !== 'diamond') return name;
  const join = declaredJoin(node, incoming.length);
  if (join && (join.kind !== 'immediate' || flows.length < 2)) return t('Join');
  return splitModeOf(node, flows) === 'all' ? t('Split') : t('Choice');
}

export function isCall(node: WorkflowNode): boolean {
  return node.type === 'subflow' && !node.config?.workflow;
}

export function titleOf({ name }: Pick<Workflow, 'name'>): string {
  return hasText(name) ? name : t('Unnamed workflow');
}

export const splitWords = oncePer(({ node, flows }: LinkedNode): RuleWords | undefined => {
  if (flows.length < 2) return undefined;
  if (splitModeOf(node, flows) === 'first') return { short: t('one ## path, on a badge'), long: t('takes one path') };
  return flows.every(isUnconditional)
    ? { short: t('all ## on a badge'), long: t('takes all paths') }
    : { short: t('some ## paths, on a badge'), long: t('takes all that apply') };
});

/** Nothing for a node that simply runs once for each arrival. */
export function joinWords(links: Links, linked: LinkedNode): RuleWords | undefined {
  const join = declaredJoin(linked.node, linked.incoming.length);
  const rule = join && joinDrawingOf(join)?.words(join, branchesInto(links, linked));
  return rule && { ...rule, long: withTiming(rule.long, links, join) };
}

function withTiming(plain: string, links: Links, { timeout, waitForAll }: JoinSettings): string {
  const rule = waitForAll ? t('{rule}, once all are in', { rule: plain }) : plain;
  if (!timeout) return rule;
  return hasText(timeout.at)
    ? t('{rule} by {date}', { rule, date: dateWords(links, timeout.at) })
    : t('{rule} within {duration}', { rule, duration: durationWords(timeout.after) });
}

/** For a step that is run once for each item: "one for each of Members", and the rule that closes it. */
export function eachWords(
  links: Links,
  node: WorkflowNode,
): { readonly list: string; readonly rule: RuleWords | undefined } | undefined {
  const [item] = node.forEach ? itemsAt(links.workflow, node) : [];
  if (item?.node !== node) return undefined;
  const { join, oneAtATime } = node.forEach ?? {};
  const isPlain = !join || (join.kind === 'wait_all' && !join.timeout);
  const needed = t('{count, plural, one {# is enough} other {# are enough}}', { count: join?.count ?? 1 });
  const rule =
    join?.kind === 'threshold' ? { long: needed } : isPlain ? undefined : joinDrawingOf(join)?.words(join, undefined);
  return {
    list: oneAtATime
      ? t('one for each of {listName}, in turn', { listName: item.listName })
      : t('one for each of {listName}', { listName: item.listName }),
    rule: rule && join ? { short: rule.long, long: withTiming(rule.long, links, join) } : undefined,
  };
}

function catchWords({ button, event, error }: Catch, keepOpen: boolean): string {
  if (error != null) return error === '*' ? t('on any error') : t('on the error “{error}”', { error });
  const cause =
    button == null
      ? t('when the event “{event}” comes', { event: event ?? '' })
      : t('when “{button}” is pressed', { button });
  return keepOpen ? t('{cause}; stays open', { cause }) : cause;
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
  if (isObject(edge.on)) return catchWords(edge.on, isSide(edge));
  if (edge.timer) {
    const { after, every, times } = edge.timer;
    const first = durationWords(after);
    if (!every) return t('after {first}', { first });
    const pause = durationWords(every);
    return typeof times === 'number'
      ? t('after {first}, then every {pause}, {times, plural, one {# time} other {# times}}', { first, pause, times })
      : t('after {first}, then every {pause}', { first, pause });
  }
  if (edge.isTimeout) {
    const config = links.nodes.get(edge.source)?.node.config;
    if (config && 'deadline' in config && hasText(config.deadline))
      return t('not done by {date}', { date: dateWords(links, config.deadline) });
    return config && 'timeout' in config
      ? t('not done in {duration}', { duration: durationWords(config.timeout) })
      : t('not done in time');
  }
  if (edge.isDefault) return t('otherwise');
  if (hasText(edge.condition)) return t('if {condition}', { condition: conditionWords(links, edge.condition) });
  // At a choice this is worth a word, since no later path is ever taken.
  const from = links.nodes.get(edge.source);
  return from && from.flows.length > 1 && splitModeOf(from.node, from.flows) === 'first' ? t('always') : '';
}

export function edgeLabel(links: Links, edge: WorkflowEdge): string {
  return hasText(edge.label) ? edge.label : whenWords(links, edge);
}

function stepNoteOf(links: Links, node: WorkflowNode): string {
  if (!isCall(node)) return ownNoteOf(node);
  const called = calledBy(links.workflow, node);
  return called ? t('uses {title}', { title: titleOf(called) }) : t('no workflow chosen');
}

/** The small line under a node's name. A diamond stands for its rule, so that is its note. */
export function noteOf(links: Links, linked: LinkedNode): string {
  if (drawingOf(linked.node).shape !== 'diamond') return stepNoteOf(links, linked.node);
  return (joinWords(links, linked) ?? splitWords(linked))?.long ?? '';
}

/** A node's type and rules, for a list or a screen reader: "Join, 2 of 3 say yes, takes one path". */
export function summaryOf(links: Links, linked: LinkedNode): string {
  const each = eachWords(links, linked.node);
  const parts = [
    typeName(linked),
    stepNoteOf(links, linked.node),
    each?.list,
    each?.rule?.long,
    joinWords(links, linked)?.long,
    splitWords(linked)?.long,
  ];
  return formatList(parts.filter(hasText), 'none');
}

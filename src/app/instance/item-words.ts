// Items, and the tallies of their steps, in the workflow's own words.
import type { Visit } from '../../engine/history.js';
import type { JoinDescription } from '../../engine/queries.js';
import { syntaxOf } from '../../expression/index.js';
import { getOwn, isObject, type Json } from '../../expression/json.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { readClause } from '../../workflow/clauses.js';
import { isAttachment } from '../../workflow/fields/attachment.js';
import { partsOfPath } from '../../workflow/source.js';
import { answerText, optionLabel } from '../form/answer-text.js';
import type { InstanceView } from './view.js';

const LONGEST_NAME = 60;

function shortened(text: string): string {
  if (text.length <= LONGEST_NAME) return text;
  return `${text.slice(0, new Intl.Segmenter().segment(text).containing(LONGEST_NAME)?.index)}…`;
}

/** An item that is one value goes by that value, and one with several by its first text. */
function nameOfItem(view: InstanceView, nodeId: string, value: Json | undefined): string {
  const field = view.labels.itemOf(nodeId);
  if (!isObject(value) || isAttachment(value) || field?.widget === 'picker') return answerText(value, field);
  const keys = [...(field?.fields ?? []).map(({ name }) => name), ...Object.keys(value)];
  const key = keys.find((each) => typeof getOwn(value, each) === 'string');
  const asked = field?.fields?.find(({ name }) => name === key);
  return key === undefined ? '' : answerText(getOwn(value, key), asked);
}

/** "Item 3: Loose rail". */
export function itemWords(view: InstanceView, nodeId: string, item: { index: number; value?: Json }): string {
  return ITEM_WORDS.item(item.index, shortened(nameOfItem(view, nodeId, item.value).replaceAll(/\s+/g, ' ')));
}

/** The same for an item inside others, from their visits. */
export function itemPathWords(view: InstanceView, items: readonly Visit[]): string {
  return items
    .flatMap((visit) => (visit.item ? itemWords(view.under(visit), visit.nodeId, visit.item) : []))
    .join(', ');
}

/** The option that counts as a yes, such as "For", if the vote tests one choice for one option. */
function yesOf(view: InstanceView, nodeId: string): string | undefined {
  const term = syntaxOf(view.nodes.get(nodeId)?.forEach?.join?.condition ?? '');
  const clause = term && readClause(term);
  if (clause?.test !== '==' || clause.other !== undefined) return undefined;
  const [, key, ...members] = partsOfPath(syntaxOf(clause.path)) ?? [];
  return key === undefined || members.length > 0
    ? undefined
    : optionLabel(clause.value, view.labels.valueOfItem(nodeId, key));
}

/** "2 “For”, 3 needed", or nothing where all that counts is that the items get done. */
export function itemTally(view: InstanceView, { nodeId, votes, needed }: JoinDescription): string {
  return ITEM_WORDS.tally({ votes, needed, yes: yesOf(view, nodeId) });
}

/** How a for-each step's items came out, once it has gone on. */
export function closedTally(view: InstanceView, { nodeId, tally, items = 0 }: Visit): string | undefined {
  return tally && ITEM_WORDS.closed({ ...tally, done: tally.arrived, all: items, yes: yesOf(view, nodeId) });
}

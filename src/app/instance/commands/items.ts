// What an operator can do to a for-each step and its items.
import { html } from 'lit';
import type { JoinDescription } from '../../../engine/queries.js';
import { ITEM_WORDS } from '../../../messages/en/items.js';
import type { Field } from '../../../workflow/fields/field.js';
import { keyInWords } from '../../../workflow/labels.js';
import { itemNameOf } from '../../../workflow/reading.js';
import { formatList } from '../../ui/format.js';
import { readUntyped } from '../context-form.js';
import { itemTally } from '../item-words.js';
import { hidesTally } from '../sealed.js';
import type { Situation } from '../situation.js';
import type { ValuesForm } from '../values-dialog.js';
import type { InstanceView } from '../view.js';
import { askValues } from './ask-values.js';
import type { OperatorCommand } from './command.js';
import { decide, type Decision } from './decide.js';

/** The join of a for-each step's items. */
export type ItemsJoin = JoinDescription & { readonly list: NonNullable<JoinDescription['list']> };

export const isItemsJoin = (join: JoinDescription): join is ItemsJoin => join.list !== undefined;

/** It asks what the list's own form asked of each item. Its values come back under `item`. */
function itemForm(view: InstanceView, nodeId: string): ValuesForm {
  const item = view.labels.itemOf(nodeId);
  const hasRules = item?.fields?.some(
    (field) => field.calculate || field.body || field.showIf || field.requiredIf || field.validIf,
  );
  if (item?.isEntry && !hasRules)
    return { fields: item.fields ?? [], values: {}, read: (values) => ({ item: values }) };
  if (item?.isEntry) {
    // The rules read `item`, which they have only inside a repeating group.
    const group = { ...item, name: 'item', contextKey: undefined, widget: 'repeat', itemLabel: item.label };
    const fields = [{ ...group, required: true, minItems: 1, maxItems: 1 }];
    return { fields, values: {}, read: (values) => ({ item: [values['item']].flat()[0] ?? null }) };
  }
  const forEach = view.nodes.get(nodeId)?.forEach;
  const label = keyInWords(forEach ? itemNameOf(forEach) : 'item');
  const { type, widget, options, unit } = item ?? {};
  const description = item ? undefined : ITEM_WORDS.untyped;
  const field: Field = { name: 'item', label, required: true, type, widget, options, unit, description };
  return {
    fields: [field],
    values: {},
    read: (values) => (item ? values : { item: readUntyped(values['item'] ?? null) }),
  };
}

export function addItem(situation: Situation, { id, nodeId, list }: ItemsJoin): Promise<void> {
  const { view } = situation;
  const name = view.nameOf(nodeId);
  const { majority, percent, share } = view.nodes.get(nodeId)?.forEach?.join ?? {};
  return askValues(situation, () => ({
    heading: ITEM_WORDS.addHeading(name),
    intro: html`<p>${majority || percent || share ? ITEM_WORDS.addHelpShare : ITEM_WORDS.addHelp}</p>`,
    action: ITEM_WORDS.addAction,
    form: itemForm(view, nodeId),
    subject: list.visit,
    isOpen: ({ detail }) => detail.joins.some((join) => join.id === id),
    operation: ({ item = null }) => ({ type: 'add-item', visit: list.visit, item }),
    done: () => ITEM_WORDS.added(name),
  }));
}

export function cancelItem(situation: Situation, visit: string, name: string): Promise<void> {
  const decision: Decision = {
    operation: { type: 'cancel-branch', visit },
    word: ({ sentences }) => ({
      heading: ITEM_WORDS.cancelHeading(name),
      action: ITEM_WORDS.cancel,
      danger: true,
      sentences: [ITEM_WORDS.cancelHelp, ...sentences],
      done: ITEM_WORDS.cancelled(name),
    }),
  };
  return decide(situation, name, (now) => (now.view.tokens.has(visit) ? decision : undefined));
}

/** Fires the items' join with those that are done. */
export function goOnCommand(situation: Situation, { id, nodeId }: ItemsJoin): OperatorCommand {
  const name = situation.view.nameOf(nodeId);
  const plan = ({ app, view }: Situation): Decision | undefined => {
    const join = view.detail.joins.filter(isItemsJoin).find((open) => open.id === id);
    if (!join) return undefined;
    const { incident, branches, list } = join;
    const standing = formatList(
      [ITEM_WORDS.done(branches, list.count), hidesTally(view, join, app.actor) ? '' : itemTally(view, join)].filter(
        Boolean,
      ),
      'none',
    );
    return {
      operation: incident ? { type: 'resolve', incident: incident.id, resolution: 'fire' } : { type: 'fire', join: id },
      word: ({ sentences }) => ({
        heading: ITEM_WORDS.goOnHeading(name),
        action: ITEM_WORDS.goOn,
        sentences: [ITEM_WORDS.goOnHelp(standing), ...sentences],
        done: ITEM_WORDS.wentOn(name),
      }),
    };
  };
  return { label: ITEM_WORDS.goOn, icon: 'forward', run: () => decide(situation, name, plan) };
}

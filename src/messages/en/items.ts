// What the screens say of a step that runs once for each item of a list, and of the steps inside a subflow.
import { count, list, quote } from './grammar.js';

const number = (value: number) => value.toLocaleString('en');

/** `yes` is the answer that counts, such as “For”, where the workflow tests for just one. */
export type Tally = { votes?: number | undefined; needed?: number | undefined; yes?: string | undefined };

function tally({ votes, needed, yes }: Tally): string {
  const have = votes === undefined ? [] : [`${number(votes)} ${yes === undefined ? 'yes' : quote(yes)}`];
  return [...have, ...(needed === undefined ? [] : [`${number(needed)} needed`])].join(', ');
}

const CLOSED = {
  complete: '',
  early: ' It did not wait for the rest.',
  timeout: ' It closed at its deadline.',
  operator: ' An operator closed it.',
};

export const ITEM_WORDS = {
  done: (done: number, all: number) => `${number(done)} of ${number(all)} done`,
  tally,
  rest: ({ cancelled, unopened }: { cancelled: number; unopened: number }) =>
    list([
      ...(unopened > 0 ? [`${number(unopened)} still to open`] : []),
      ...(cancelled > 0 ? [`${number(cancelled)} cancelled`] : []),
    ]),
  closed: (p: Tally & { done: number; all: number; cause: keyof typeof CLOSED }) =>
    p.all === 0
      ? 'Its list was empty.'
      : `${number(p.done)} of ${number(p.all)} done${tally(p) ? `: ${tally(p)}` : ''}.${CLOSED[p.cause]}`,
  closes: 'Closes',
  closedAt: 'Was due',
  items: (items: number) => count(items, 'item'),
  item: (index: number, name: string) => `Item ${number(index + 1)}${name ? `: ${name}` : ''}`,
  ofItem: (step: string, item: string) => `${step} (${item})`,
  itemsOf: (step: string) => `Items of ${step}`,
  stepsOf: (step: string) => `Steps of ${step}`,
  steps: 'Its steps',
  inside: (step: string) => `In ${quote(step)}`,
  begunEarlier: 'It began on an earlier page.',
  sealed: 'This ballot is shown once the vote has closed.',
  showAll: (items: number) => `Show all ${number(items)}`,
  search: (step: string) => `Search the items of ${step}`,
  noMatch: 'No open item matches.',
  actionsFor: (subject: string) => `Actions for ${subject}`,

  add: 'Add an item',
  addHeading: (step: string) => `Add an item to ${quote(step)}`,
  addHelp: 'It is counted with the others. The record keeps it with your name.',
  addHelpShare: 'It is counted with the others, so more may be needed to reach the share.',
  addAction: 'Add',
  added: (step: string) => `An item is added to ${quote(step)}.`,
  untyped: 'A number, true, false or JSON is taken as such, and anything else as text.',

  cancel: 'Cancel the item',
  cancelHeading: (item: string) => `Cancel ${quote(item)}?`,
  cancelHelp: 'It is withdrawn, and counts as not done.',
  cancelled: (item: string) => `${quote(item)} is cancelled.`,
  stillOpen: (items: number) =>
    `${count(items, 'item is', 'items are')} still open. Wait for that work before you go on, or it is withdrawn.`,
  goOn: 'Go on without the rest',
  goOnHeading: (step: string) => `Go on from ${quote(step)} now?`,
  goOnHelp: (standing: string) => `The workflow goes on with what it has: ${standing}.`,
  wentOn: (step: string) => `${quote(step)} is closed.`,
};

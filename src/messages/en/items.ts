// What the screens say of a step that runs once for each item of a list, and of the steps inside a subflow.
import { formatList } from '../language.js';
import { t, texts } from '../t.js';

/** `yes` is the answer that counts, such as “For”, where the workflow tests for just one. */
export type Tally = { votes?: number | undefined; needed?: number | undefined; yes?: string | undefined };

function tally({ votes, needed, yes }: Tally): string {
  const counted =
    yes === undefined ? t('{votes, number} yes', { votes }) : t('{votes, number} “{yes}”', { votes, yes });
  const have = votes === undefined ? [] : [counted];
  return formatList([...have, ...(needed === undefined ? [] : [t('{needed, number} needed', { needed })])], 'none');
}

const CLOSED = texts({
  early: 'It did not wait for the rest.',
  timeout: 'It closed at its deadline.',
  operator: 'An operator closed it.',
});

export const ITEM_WORDS = {
  done: (done: number, all: number) => t('{done, number} of {all, number} done', { done, all }),
  tally,
  rest: ({ cancelled, unopened }: { cancelled: number; unopened: number }) =>
    formatList([
      ...(unopened > 0 ? [t('{unopened, number} still to open', { unopened })] : []),
      ...(cancelled > 0 ? [t('{cancelled, number} cancelled', { cancelled })] : []),
    ]),
  closed: (p: Tally & { done: number; all: number; cause: 'complete' | keyof typeof CLOSED }) => {
    const { done, all, cause } = p;
    if (all === 0) return t('Its list was empty.');
    const result = tally(p)
      ? t('{done, number} of {all, number} done: {tally}.', { done, all, tally: tally(p) })
      : t('{done, number} of {all, number} done.', { done, all });
    return cause === 'complete' ? result : `${result} ${CLOSED[cause]}`;
  },
  get closes() {
    return t('Closes');
  },
  get closedAt() {
    return t('Was due');
  },
  items: (items: number) => t('{items, plural, one {# item} other {# items}}', { items }),
  item: (index: number, name: string) =>
    name
      ? t('Item {number, number}: {name}', { number: index + 1, name })
      : t('Item {number, number}', { number: index + 1 }),
  ofItem: (step: string, item: string) => `${step} (${item})`,
  itemsOf: (step: string) => t('Items of {step}', { step }),
  stepsOf: (step: string) => t('Steps of {step}', { step }),
  get steps() {
    return t('Its steps');
  },
  inside: (step: string) => t('In “{step}”', { step }),
  get begunEarlier() {
    return t('It began on an earlier page.');
  },
  get sealed() {
    return t('This ballot is shown once the vote has closed.');
  },
  showAll: (items: number) => t('Show all {items, number}', { items }),
  search: (step: string) => t('Search the items of {step}', { step }),
  get noMatch() {
    return t('No open item matches.');
  },
  actionsFor: (name: string) => t('Actions for {name}', { name }),

  get add() {
    return t('Add an item');
  },
  addHeading: (step: string) => t('Add an item to “{step}”', { step }),
  get addHelp() {
    return t('It is counted with the others. The record keeps it with your name.');
  },
  get addHelpShare() {
    return t('It is counted with the others, so more may be needed to reach the share.');
  },
  get addAction() {
    return t('Add');
  },
  added: (step: string) => t('An item is added to “{step}”.', { step }),
  get untyped() {
    return t('A number, true, false or JSON is taken as such, and anything else as text.');
  },

  get cancel() {
    return t('Cancel the item');
  },
  cancelHeading: (item: string) => t('Cancel “{item}”?', { item }),
  get cancelHelp() {
    return t('It is withdrawn, and counts as not done.');
  },
  cancelled: (item: string) => t('“{item}” is cancelled.', { item }),
  stillOpen: (items: number) =>
    t(
      '{items, plural, one {# item is} other {# items are}} still open. Wait for that work before you go on, or it is withdrawn.',
      { items },
    ),
  get goOn() {
    return t('Go on without the rest');
  },
  goOnHeading: (step: string) => t('Go on from “{step}” now?', { step }),
  goOnHelp: (standing: string) => t('The workflow goes on with what it has: {standing}.', { standing }),
  wentOn: (step: string) => t('“{step}” is closed.', { step }),
};

// The controls above a list. Each keeps its value in the address, so that a list can be bookmarked.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../messages/t.js';
import type { Page } from '../../protocol/paging.js';
import type { AppContext } from '../context.js';
import { formatCount } from './format.js';
import { linkTo } from './link.js';
import './search.js';

type Choice = readonly [value: string, name: string];

/** Stored counts know nothing of a search, so its matches are counted one by one, up to this many. */
export const MOST_COUNTED = 99;

/** How many rows a list has, as a tab shows it. */
export type Count = number | `${number}+`;

export const capped = (count: number): Count => (count > MOST_COUNTED ? `${MOST_COUNTED}+` : count);

export async function countMatches(list: (limit: number) => Promise<Page<unknown>>): Promise<Count> {
  const { items, next } = await list(MOST_COUNTED);
  return next ? `${items.length}+` : items.length;
}

export function filterTab(
  app: AppContext,
  name: string,
  to: string,
  isCurrent: boolean,
  count: Count | undefined,
): TemplateResult {
  return html`<a ${linkTo(app, to)} aria-current=${isCurrent ? 'true' : nothing}>
    ${name} ${count ? html`<span class="count">${typeof count === 'number' ? formatCount(count) : count}</span>` : nothing}
  </a>`;
}

export function searchFilter(app: AppContext, label: string, text = ''): TemplateResult {
  return html`<ab-search label=${label} .value=${text} @ab-search=${({ detail }: CustomEvent<string>) => app.setQuery({ q: detail })}></ab-search>`;
}

export function choiceFilter(
  app: AppContext,
  label: string,
  key: string,
  choices: readonly Choice[],
  chosen = '',
): TemplateResult {
  return html`<select aria-label=${label} @change=${({ target }: Event & { target: HTMLSelectElement }) => app.setQuery({ [key]: target.value })}>
    ${choices.map(([value, name]) => html`<option value=${value} .selected=${value === chosen}>${name}</option>`)}
  </select>`;
}

export function workflowFilter(
  app: AppContext,
  workflows: readonly { readonly id: string; readonly name: string }[],
  chosen: string | undefined,
): TemplateResult {
  const choices = workflows.map(({ id, name }): Choice => [id, name]);
  return choiceFilter(app, t('Filter by workflow'), 'workflow', [['', t('Any workflow')], ...choices], chosen);
}

/** Tells a screen reader what a search found. */
export function searchStatus(
  text: string | undefined,
  { value: page, loading }: { readonly value: Page<unknown> | undefined; readonly loading: boolean },
  of: 'task' | 'instance',
): TemplateResult {
  const values = { count: page?.items.length, isPart: Boolean(page?.next) };
  const words =
    of === 'task'
      ? t('{isPart, select, true {More than } other {}}{count, plural, one {# task} other {# tasks}} found', values)
      : t(
          '{isPart, select, true {More than } other {}}{count, plural, one {# instance} other {# instances}} found',
          values,
        );
  const found = text && page && !loading ? words : '';
  return html`<p class="visually-hidden" role="status">${found}</p>`;
}

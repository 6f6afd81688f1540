// On a narrow screen, each section of a form is a page.
import { html, nothing, type ReactiveController, type ReactiveControllerHost, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { t } from '../../messages/t.js';
import { withoutHoles } from '../../workflow/fields/live-text.js';
import type { Section } from '../../workflow/fields/sections.js';
import { hasText } from '../../workflow/optional.js';

/** Under this key a draft has the name of the section that was open. It is no part of the answer. */
export const OPEN_PAGE = '$page';

export const pageName = ({ heading }: Section): string => heading?.name ?? '';

export class NarrowScreen implements ReactiveController {
  readonly #query = matchMedia('(max-width: 47.99rem)');
  readonly #redraw: () => void;

  constructor(host: ReactiveControllerHost) {
    this.#redraw = () => host.requestUpdate();
    host.addController(this);
  }

  get matches(): boolean {
    return this.#query.matches;
  }

  hostConnected(): void {
    this.#query.addEventListener('change', this.#redraw);
  }

  hostDisconnected(): void {
    this.#query.removeEventListener('change', this.#redraw);
  }
}

/** The page with this name or, if its section has been hidden, the next one that is shown. */
export function pageNamed(name: unknown, pages: readonly Section[], all: readonly Section[]): Section | undefined {
  const from = all.findIndex((section) => pageName(section) === name);
  return from < 0 ? pages[0] : (all.slice(from).find((section) => pages.includes(section)) ?? pages.at(-1));
}

/** Says how far the person is, and leads to any page. `leftIn` counts the answers that a page still needs. */
export function renderPager(
  pages: readonly Section[],
  open: Section,
  leftIn: (page: Section) => number,
  turnTo: (page: Section) => void,
): TemplateResult {
  const number = pages.indexOf(open) + 1;
  const nameOf = (page: Section, index: number) => {
    const label = page.heading?.label;
    const name = hasText(label) ? `${index + 1}. ${withoutHoles(label)}` : t('Page {number}', { number: index + 1 });
    const count = leftIn(page);
    return count > 0 ? t('{name} ({count, plural, one {# left} other {# left}})', { name, count }) : name;
  };
  const choose = ({ target }: Event) => {
    const page = target instanceof HTMLSelectElement ? pages[target.selectedIndex] : undefined;
    if (page) turnTo(page);
  };
  return html`<div class="pager">
    <label for="page" class="muted small">${t('Page {number} of {total}', { number, total: pages.length })}</label>
    <select id="page" @change=${choose}>
      ${pages.map((page, index) => html`<option .selected=${live(page === open)}>${nameOf(page, index)}</option>`)}
    </select>
    <div class="steps" aria-hidden="true">${pages.map(
      (_, index) => html`<span class=${index < number ? 'reached' : nothing}></span>`,
    )}</div>
  </div>`;
}

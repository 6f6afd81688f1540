// The buttons that stay in view under a form.
import { html, nothing, type TemplateResult } from 'lit';
import { t } from '../../messages/t.js';
import { icon } from '../ui/icons.js';

export interface Bar {
  /** The name of the button that leads on. Without one there is no such button. */
  readonly action: string;
  readonly busy: boolean;
  readonly isPaged: boolean;
  readonly hasPrevious: boolean;
  /** How many problems are left of those that the last submit found. */
  readonly problems: number;
  readonly go: (step: 1 | -1) => void;
  readonly goToProblem: () => void;
}

function renderProblems({ problems: count, goToProblem }: Bar): TemplateResult {
  return html`<div class="attention row spread">
    <span class="error">${icon('alert')} ${t('{count, plural, one {# answer to fix} other {# answers to fix}}', { count })}</span>
    <button type="button" class="small" @click=${goToProblem}>${t('Next problem')}</button>
  </div>`;
}

export function renderBar(bar: Bar): TemplateResult {
  // The second half of a double tap may land on the next page's button, or on the next form's.
  const press = (step: 1 | -1) => (event: MouseEvent) => event.detail < 2 && bar.go(step);
  return html`<div class="bar ${bar.isPaged ? 'paged' : ''}">
    <slot name="notice"></slot>
    ${bar.problems > 0 ? renderProblems(bar) : nothing}
    ${bar.hasPrevious ? html`<button type="button" @click=${press(-1)}>${t('Previous')}</button>` : nothing}
    <slot class="grow row muted small"></slot>
    ${bar.action ? html`<button type="button" class="primary" aria-disabled=${bar.busy} @click=${press(1)}>${bar.action}</button>` : nothing}
  </div>`;
}

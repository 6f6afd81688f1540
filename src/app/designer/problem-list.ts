import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { Problem, Workflow } from '../../workflow/format.js';
import { AppElement } from '../ui/element.js';
import { badge } from '../ui/marks.js';
import { SelectEvent } from './events.js';
import { mendButton } from './mend-button.js';
import { placeOf } from './selection.js';
import '../ui/empty.js';

const MOST_LISTED = 100;

/**
 * Errors and warnings, each a button that goes to its place.
 *
 * @fires workflow-select
 * @fires workflow-edit - The person took the offer to put a problem right.
 */
@customElement('ab-problem-list')
export class ProblemList extends AppElement {
  static override styles = css`
    ul { padding: 0; list-style: none; }
    li { border: 1px solid var(--line); border-radius: var(--radius); }
    .mend { max-width: calc(100% - 2 * var(--space-3)); margin: 0 var(--space-3) var(--space-3); font-size: var(--text-small); }
    .place { display: block; width: 100%; padding: var(--space-2) var(--space-3); border: 0; font-size: var(--text-small); font-weight: 400; line-height: 1.45; text-align: var(--start); }
  `;

  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) problems: readonly Problem[] = [];

  protected override render() {
    const { problems } = this;
    if (problems.length === 0) {
      return html`<ab-empty heading=${t('No problems')} icon="done">${t('The workflow is checked after every change.')}</ab-empty>`;
    }
    return html`<ul class="stack tight">
      ${problems.slice(0, MOST_LISTED).map(
        (
          problem,
        ) => html`<li><button class="place" @click=${() => this.dispatchEvent(new SelectEvent(placeOf(this.workflow, problem)))}>
          ${problem.severity === 'error' ? badge(t('Error'), 'danger') : badge(t('Warning'), 'warning')} ${wordProblem(problem.message)}
        </button>${mendButton(this, this.workflow, problem)}</li>`,
      )}
    </ul>
    ${problems.length > MOST_LISTED ? html`<p class="muted small">${t('And {count, plural, one {# other} other {# others}}.', { count: problems.length - MOST_LISTED })}</p>` : nothing}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-problem-list': ProblemList;
  }
}

import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { Problem } from '../../workflow/format.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { plural } from '../ui/format.js';
import { badge } from '../ui/marks.js';
import { SelectEvent } from './events.js';
import { placeOf } from './selection.js';

const MOST_LISTED = 100;

/**
 * Errors and warnings, each a button that goes to its place.
 *
 * @fires workflow-select
 */
@customElement('ab-problem-list')
export class ProblemList extends AppElement {
  static override styles = css`
    ul { padding: 0; list-style: none; }
    button { display: block; width: 100%; padding: var(--space-2) var(--space-3); border-color: var(--line); font-size: var(--text-small); font-weight: 400; line-height: 1.45; text-align: start; }
  `;

  @property({ attribute: false }) problems: readonly Problem[] = [];

  protected override render() {
    const { problems } = this;
    if (problems.length === 0) {
      return html`<ab-empty heading="No problems" icon="done">The workflow is checked after every change.</ab-empty>`;
    }
    return html`<ul class="stack tight">
      ${problems.slice(0, MOST_LISTED).map(
        (problem) => html`<li><button @click=${() => this.dispatchEvent(new SelectEvent(placeOf(problem)))}>
          ${problem.severity === 'error' ? badge('Error', 'danger') : badge('Warning', 'warning')} ${problem.message}
        </button></li>`,
      )}
      ${problems.length > MOST_LISTED ? html`<li class="muted small">And ${plural(problems.length - MOST_LISTED, 'other')}.</li>` : nothing}
    </ul>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-problem-list': ProblemList;
  }
}

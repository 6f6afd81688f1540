import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Design } from '../../protocol/workflows.js';
import { errorsIn } from '../../workflow/problems.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { plural } from '../ui/format.js';
import { badge, banner } from '../ui/marks.js';
import '../ui/progress.js';
import { type Change, describeChanges } from './changes.js';
import './problem-list.js';
import { problemsOf } from './problems.js';

const KINDS = { added: ['Added', 'success'], removed: ['Removed', 'danger'], changed: ['Changed', 'info'] } as const;

/**
 * Shows what a new version would change, or what stands in its way.
 *
 * @fires workflow-select - The person picked a problem.
 * @fires dismiss - It has closed.
 */
@customElement('ab-publish-dialog')
export class PublishDialog extends AppElement {
  static override styles = css`
    dialog { --dialog-width: 38rem; }
    .changes { padding: 0; list-style: none; }
    .changes > li { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); place-items: start; }
    .changes ul { padding-inline-start: var(--space-4); }
  `;

  @property({ attribute: false }) design!: Design;
  @property({ attribute: false }) publish!: () => Promise<void>;
  @state() private busy = false;
  @state() private failure: unknown;

  private readonly current = new Live(this, {
    topics: ['workflows'],
    args: () => this.design.workflow.id,
    load: async (id) => ({
      definition: await engine.getWorkflow(id),
      running: (await engine.listWorkflows()).find((summary) => summary.id === id)?.running ?? 0,
    }),
  });

  private async confirm(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      await this.publish();
    } catch (error) {
      this.failure = error;
    }
    this.busy = false;
  }

  private renderChange({ kind, subject, details }: Change) {
    return html`<li>${badge(KINDS[kind][0], KINDS[kind][1])}<div>
      ${subject}${details.length > 0 ? html`<ul class="muted small">${details.map((detail) => html`<li>${detail}</li>`)}</ul>` : nothing}
    </div></li>`;
  }

  private renderComparison() {
    const { value, error } = this.current;
    if (error) return errorBanner(error, () => this.current.refresh());
    if (!value) return html`<ab-progress></ab-progress>`;
    const { definition, running } = value;
    if (!definition)
      return html`<p>This is the first version. Once it is published, anyone on this device can start it.</p>`;
    const changes = describeChanges(definition.workflow, this.design.workflow);
    const replaced = `the published “${definition.workflow.name}”`;
    return html`
      ${definition.hash === this.design.basedOn ? nothing : banner('warning', `This draft did not begin from ${replaced} as it is now, and will replace it. Check the list for anything that would be undone.`)}
      <p>New instances will start on the new version.${running > 0 ? ` The ${plural(running, 'running instance keeps its', 'running instances keep their')} own.` : ''}</p>
      <h3>What changed</h3>
      ${changes.length > 0 ? html`<ul class="changes stack tight" tabindex="0" aria-label="Changes">${changes.map((change) => this.renderChange(change))}</ul>` : html`<p class="muted">Nothing that changes how it runs.</p>`}
    `;
  }

  protected override render() {
    const { workflow } = this.design;
    const problems = problemsOf(workflow);
    const errors = errorsIn(problems);
    const list = (shown: typeof problems) => html`<ab-problem-list .problems=${shown}></ab-problem-list>`;
    if (errors.length > 0) {
      return html`<dialog><ab-dialog heading="Not ready to publish" open @close=${() => this.emit('dismiss')}>
        <div class="stack"><p>Your draft is kept. Mend ${errors.length === 1 ? 'this error' : 'these errors'} first; pick one to go there.</p>${list(errors)}</div>
      </ab-dialog></dialog>`;
    }
    return html`<dialog><ab-dialog heading="Publish ${workflow.name}" open @close=${() => this.emit('dismiss')}>
      <div class="stack">
        ${this.renderComparison()}
        ${problems.length > 0 ? html`<details><summary>${plural(problems.length, 'warning')}</summary>${list(problems)}</details>` : nothing}
        ${this.failure ? errorBanner(this.failure) : nothing}
      </div>
      <button slot="actions" class="primary" aria-disabled=${this.busy} @click=${this.confirm}>Publish this version</button>
    </ab-dialog></dialog>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-publish-dialog': PublishDialog;
  }
}

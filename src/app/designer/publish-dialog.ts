import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { Caller, Definition, Design } from '../../protocol/workflows.js';
import type { Problem, Workflow } from '../../workflow/format.js';
import { errorsIn } from '../../workflow/problems.js';
import { nameOf } from '../../workflow/reading.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { titleOf } from '../diagram/words.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatList } from '../ui/format.js';
import { badge, banner } from '../ui/marks.js';
import '../ui/progress.js';
import { misfitsAmongCalled } from '../workflows/callers.js';
import { describeChanges, type Difference } from './changes.js';
import { EditEvent } from './events.js';
import { skippableInLoops, withFreshRounds } from './fresh-rounds.js';
import './problem-list.js';
import { problemsOf } from './problems.js';

const kinds = () =>
  ({ added: [t('Added'), 'success'], removed: [t('Removed'), 'danger'], changed: [t('Changed'), 'info'] }) as const;

/** What publishing would change. Fresh rounds are listed only where they make the workflow run differently. */
function changesTo(published: Workflow, draft: Workflow): Difference[] {
  const next = withFreshRounds(draft);
  const steps = next.defaults?.freshRounds && !published.defaults?.freshRounds ? skippableInLoops(next) : [];
  const names = formatList(
    steps.map((node) => `“${nameOf(node)}”`),
    'or',
  );
  const details = [
    t('When a later round skips {names}, the answer from the round before no longer counts. Until now it did.', {
      names,
    }),
  ];
  const rounds: Difference = { kind: 'changed', subject: t('Each round starts fresh'), details };
  return [...(steps.length > 0 ? [rounds] : []), ...describeChanges(withFreshRounds(published), next)];
}

/**
 * Shows what a new version would change, or what stands in its way.
 *
 * @fires workflow-select - The person picked a problem.
 * @fires workflow-edit - The person took the offer to put a problem right.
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
  @property({ attribute: false }) publish!: (options: { readonly updatesCallers: boolean }) => Promise<void>;
  @state() private updatesCallers = true;
  @state() private busy = false;
  @state() private failure: unknown;

  private readonly current = new Live(this, {
    topics: ['workflows'],
    args: () => this.design.workflow,
    load: async (draft) => ({
      /** The draft with the versions of other workflows that publishing gives it. */
      next: draft.workflows ? await engine.withCalledWorkflows(draft) : draft,
      callers: await engine.listCallers(draft.id),
      definition: await engine.getWorkflow(draft.id),
      running: (await engine.listWorkflows()).find((summary) => summary.id === draft.id)?.running ?? 0,
    }),
  });

  private async confirm(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      await this.publish({ updatesCallers: this.updatesCallers && Boolean(this.current.value?.callers.length) });
    } catch (error) {
      this.failure = error;
      this.busy = false;
    }
  }

  private renderChange({ kind, subject, details }: Difference) {
    return html`<li>${badge(kinds()[kind][0], kinds()[kind][1])}<div>
      ${subject}${details.length > 0 ? html`<ul class="muted small">${details.map((detail) => html`<li>${detail}</li>`)}</ul>` : nothing}
    </div></li>`;
  }

  private renderComparison(definition: Definition, running: number, changes: readonly Difference[]) {
    const { name } = definition.workflow;
    if (changes.length === 0)
      return html`<p>${t('There is nothing to publish. This is the same as the published “{name}”.', { name })}</p>`;
    return html`
      ${definition.hash === this.design.basedOn ? nothing : banner('warning', t('This draft did not begin from the published “{name}” as it is now, and will replace it. Check the list for anything that would be undone.', { name }))}
      <p>${t('New instances will start on the new version.')} ${running > 0 ? t('The {running, plural, one {# running instance keeps its} other {# running instances keep their}} own, and can be moved afterwards.', { running }) : nothing}</p>
      <h3>${t('What changed')}</h3>
      <ul class="changes stack tight" tabindex="0" aria-label=${t('Changes')}>${changes.map((change) => this.renderChange(change))}</ul>
    `;
  }

  private renderProblems(problems: readonly Problem[]) {
    return html`<ab-problem-list .workflow=${this.design.workflow} .problems=${problems}></ab-problem-list>`;
  }

  private renderMisfits(next: Workflow, errors: readonly Problem[]) {
    const take = () => this.dispatchEvent(new EditEvent({ workflow: next, label: t('Use the current versions') }));
    return html`<div class="stack">
      <p>${t('A workflow that this one uses has a new version, which publishing takes. It does not fit this draft yet:')}</p>
      <ul class="stack tight small">${errors.map(({ message }) => html`<li>${wordProblem(message)}</li>`)}</ul>
    </div>
    <button slot="actions" class="primary" @click=${take}>${t('Take it into the draft')}</button>`;
  }

  private renderCallers(callers: readonly Caller[]) {
    const names = formatList(
      callers.map(({ name }) => `“${name}”`),
      'and',
    );
    const toggle = () => {
      this.updatesCallers = !this.updatesCallers;
    };
    return html`<label class="choice">
      <input type="checkbox" .checked=${this.updatesCallers} @change=${toggle}>${t('Also update {names}, which {count, plural, one {uses} other {use}} this workflow', { names, count: callers.length })}
    </label>`;
  }

  private renderReady(warnings: readonly Problem[]) {
    const { value, error } = this.current;
    if (error) return errorBanner(error, () => this.current.refresh());
    if (!value) return html`<ab-progress></ab-progress>`;
    const { definition, running, next, callers } = value;
    const misfits = next === this.design.workflow ? [] : errorsIn(problemsOf(next));
    if (misfits.length > 0) return this.renderMisfits(next, misfits);
    const [inner] = misfitsAmongCalled(next);
    if (inner)
      return html`<p>${t('A workflow that this one uses does not fit the current version of another. Mend and publish that one first. {inner}', { inner })}</p>`;
    const changes = definition ? changesTo(definition.workflow, next) : [];
    const first = html`<p>${t('This is the first version. Once it is published, anyone on this device can start it.')}</p>`;
    const publish = html`<button slot="actions" class="primary" aria-disabled=${this.busy} @click=${this.confirm}>${t('Publish this version')}</button>`;
    return html`<div class="stack">
        ${warnings.length > 0 ? html`<h3>${t('{count, plural, one {# warning} other {# warnings}}', { count: warnings.length })}</h3>${this.renderProblems(warnings)}` : nothing}
        ${definition ? this.renderComparison(definition, running, changes) : first}
        ${callers.length > 0 && changes.length > 0 ? this.renderCallers(callers) : nothing}
      ${this.failure ? errorBanner(this.failure) : nothing}
      </div>
      ${definition && changes.length === 0 ? nothing : publish}`;
  }

  protected override render() {
    const { workflow } = this.design;
    const problems = problemsOf(workflow);
    const errors = errorsIn(problems);
    const name = titleOf(workflow);
    const blocked = html`<div class="stack">
      <p>${t('“{name}” stays a draft. Mend {count, plural, one {this error} other {these errors}} first; pick one to go there.', { name, count: errors.length })}</p>
      ${this.renderProblems(errors)}
    </div>`;
    return html`<dialog><ab-dialog heading=${errors.length > 0 ? t('Not ready to publish') : t('Publish {name}', { name })} open @close=${() => this.emit('dismiss')}>
      ${errors.length > 0 ? blocked : this.renderReady(problems)}
    </ab-dialog></dialog>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-publish-dialog': PublishDialog;
  }
}

import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import type { WorkflowSummary } from '../../protocol/workflows.js';
import { Live } from '../bridge/live.js';
import { operatesTeam } from '../people.js';
import { errorBanner } from '../ui/errors.js';
import { formatList } from '../ui/format.js';
import { TeamSection } from './section.js';

/** Which workflows are the team's. */
@customElement('ab-team-workflows')
export class TeamWorkflows extends TeamSection {
  private readonly workflows = new Live(this, { topics: ['workflows'], load: () => this.app.engine.listWorkflows() });
  /** What was ticked, until the team says so too. */
  private readonly chosen = new Map<string, boolean>();

  private isShared(id: string): boolean {
    return this.team.workflows.some((workflow) => workflow.id === id);
  }

  private async share(id: string, shared: boolean): Promise<void> {
    this.chosen.set(id, shared);
    try {
      await this.app.engine.shareWorkflow(id, shared);
      this.team = (await this.app.engine.getTeam()) ?? this.team;
    } catch (error) {
      this.app.toastError(error);
    }
    if (this.chosen.get(id) === shared) this.chosen.delete(id);
    this.requestUpdate();
  }

  private renderChoice({ id, name }: WorkflowSummary) {
    const share = (event: Event & { target: HTMLInputElement }) => this.share(id, event.target.checked);
    return html`<label class="choice"><input type="checkbox" .checked=${live(this.chosen.get(id) ?? this.isShared(id))} @change=${share} />${name}</label>`;
  }

  protected override render() {
    const { value: workflows = [], error, loading } = this.workflows;
    const shared = workflows.filter(({ id }) => this.isShared(id)).map(({ name }) => name);
    const choices = operatesTeam(this.app.profile)
      ? html`<div role="group" aria-labelledby="heading">${repeat(
          workflows,
          ({ id }) => id,
          (workflow) => this.renderChoice(workflow),
        )}</div>`
      : html`<p>${shared.length > 0 ? formatList(shared) : t('None yet.')}</p>`;
    return html`<section class="card stack tight">
      <h2 id="heading">${t('Shared workflows')}</h2>
      <p class="help">${t('Whatever is started from a shared workflow goes to the whole team. All else stays on its device.')}</p>
      ${error ? errorBanner(error, () => this.workflows.refresh()) : loading ? nothing : choices}
    </section>`;
  }
}

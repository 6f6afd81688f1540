import { css, html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { rich, t } from '../../messages/t.js';
import type { DesignSummary, WorkflowSummary } from '../../protocol/workflows.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { isCrew } from '../people.js';
import { navigate, paths } from '../router.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { timeAgo } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { badge } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { toastError } from '../ui/toast.js';
import { discardDesign, editButton, startButton } from './actions.js';
import { Sharing } from './sharing.js';

/** The workflows that can be started here, and the drafts that cannot yet. */
@customElement('ab-workflows-page')
export class WorkflowsPage extends AppElement {
  static override styles = css`
    .cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(19rem, 100%), 1fr)); gap: var(--space-4); padding: 0; list-style: none; }
    .cards > li { position: relative; gap: var(--space-3); }
    .cards button { position: relative; }
    .cover { font-weight: inherit; }
    .description { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 4; }
    .actions { margin-top: auto; padding-top: var(--space-1); }
    .actions > .icon { width: 1em; margin-inline: auto calc(-1 * var(--space-3)); color: var(--muted); }
    @media (hover: hover) { .cards > li:hover { border-color: var(--line-strong); } }
  `;

  private readonly library = new Live(this, {
    topics: ['workflows', 'instances'],
    load: () => Promise.all([engine.listWorkflows(), engine.listDesigns()]),
  });

  private readonly sharing = new Sharing(this, () => this.app);

  private readonly lists = new Live(this, { topics: ['editions'], load: () => engine.listLists() });

  /** In a team, it matters whether what is started goes to the others. */
  private renderSharing(id: string) {
    const isShared = this.sharing.isShared(id);
    if (isShared === undefined) return nothing;
    return isShared
      ? badge(t('Shared with the team'), 'info', 'group')
      : badge(t('Only on this device'), 'neutral', 'device');
  }

  private renderWorkflow(workflow: WorkflowSummary, edited: boolean) {
    const { id, name, description, version, running } = workflow;
    return html`<li class="card stack">
      <h2><a class="cover" href=${paths.workflow(id)}>${name}</a></h2>
      ${description ? html`<p class="description muted small">${description}</p>` : nothing}
      <div class="row">
        ${version === undefined ? nothing : html`<span class="chip">${t('Version {version}', { version })}</span>`}
        ${this.renderSharing(id)}
        ${running > 0 ? badge(t('{running, number} running', { running }), 'accent') : nothing}
        ${edited ? badge(t('Unpublished changes'), 'warning', 'edit') : nothing}
      </div>
      <div class="row actions">${startButton(workflow)} ${this.sharing.mayChange(id) ? editButton(workflow) : nothing} ${icon('forward')}</div>
    </li>`;
  }

  /** In a team, only its workflows: what a member starts of any other would reach nobody. */
  private renderForCrew(workflows: readonly WorkflowSummary[]) {
    if (this.sharing.loading) return html`<ab-progress></ab-progress>`;
    const offered = workflows.filter(({ id }) => this.sharing.isShared(id) ?? true);
    if (offered.length === 0)
      return html`<ab-empty class="card" icon="workflows" heading=${t('Nothing to start yet')}></ab-empty>`;
    return html`<ul class="cards">${offered.map(
      (workflow) => html`<li class="card stack">
        <h2>${workflow.name}</h2>
        ${workflow.description ? html`<p class="description muted small">${workflow.description}</p>` : nothing}
        <div class="row actions">${startButton(workflow)}</div>
      </li>`,
    )}</ul>`;
  }

  private renderDraft(design: DesignSummary) {
    const draft = { ...design, name: design.name || t('Untitled') };
    return html`<li>
      <div class="grow">
        <h3>${draft.name}</h3>
        <p class="small muted">${rich('Saved {when}', { when: timeAgo(draft.savedAt) })}</p>
      </div>
      ${editButton(draft)}
      <button class="quiet icon-only" aria-label=${t('Discard {name}', { name: draft.name })} @click=${() => discardDesign(draft).catch(toastError)}>${icon('trash')}</button>
    </li>`;
  }

  private renderLibrary() {
    if (this.library.error) return errorBanner(this.library.error, () => this.library.refresh());
    if (!this.library.value) return html`<ab-progress></ab-progress>`;
    const [workflows, designs] = this.library.value;
    if (isCrew(this.app.people.value)) return this.renderForCrew(workflows);
    const edited = new Set(designs.map(({ id }) => id));
    const drafts = designs.filter((design) => !workflows.some(({ id }) => id === design.id));
    return html`<div class="stack loose">
      ${
        workflows.length > 0
          ? html`<ul class="cards">${workflows.map((workflow) => this.renderWorkflow(workflow, edited.has(workflow.id)))}</ul>`
          : html`<ab-empty class="card" icon="workflows" heading=${t('Nothing to start yet')}>
              ${t('Draw a new workflow and publish it, or import one as a file. Files from Apitomy Flow work as they are.')}
            </ab-empty>`
      }
      ${
        drafts.length > 0
          ? html`<section class="stack tight"><h2>${t('Drafts')}</h2><ul class="list">${drafts.map((draft) => this.renderDraft(draft))}</ul></section>`
          : nothing
      }
      ${this.lists.value?.length ? html`<p><a href=${paths.lists()}>${t('Lists that forms pick from')}</a></p>` : nothing}
    </div>`;
  }

  protected override render() {
    if (isCrew(this.app.people.value))
      return html`<ab-page-header heading=${t('Workflows')}></ab-page-header>${this.renderLibrary()}`;
    return html`
      <ab-page-header heading=${t('Workflows')}>
        <button slot="actions" @click=${() => navigate(paths.designer())}>${icon('add')}${t('New workflow')}</button>
      </ab-page-header>
      ${this.renderLibrary()}
    `;
  }
}

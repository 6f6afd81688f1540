import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { rich, t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { Caller, Definition, DesignSummary, WorkflowSummary } from '../../protocol/workflows.js';
import type { Problem } from '../../workflow/format.js';
import { errorsIn } from '../../workflow/problems.js';
import { translateWorkflow } from '../../workflow/texts/translate.js';
import { validateWorkflow } from '../../workflow/validate.js';
import { engine } from '../bridge/engine.js';
import { wantedLanguages } from '../bridge/in-language.js';
import { Live } from '../bridge/live.js';
import '../diagram/diagram.js';
import { navigate, paths, type Query, setQuery } from '../router.js';
import '../schedules/section.js';
import '../transfer/export-buttons.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime, formatList, timeAgo } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { badge, banner } from '../ui/marks.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { toast, toastError } from '../ui/toast.js';
import { deleteWorkflow, discardDesign, editButton, startButton } from './actions.js';
import { updateCallers } from './callers.js';
import { Sharing } from './sharing.js';

interface Shown extends Definition {
  readonly problems: readonly Problem[];
}

async function loadVersion(hash: string | undefined): Promise<Shown | undefined> {
  const definition = hash === undefined ? undefined : await engine.getDefinition(hash);
  return definition && { ...definition, problems: validateWorkflow(definition.workflow) };
}

/** One workflow: its diagram, its warnings and its versions. */
@customElement('ab-workflow-page')
export class WorkflowPage extends AppElement {
  static override styles = css`
    .description { max-width: 46rem; white-space: pre-line; }
    .warning > .icon { align-self: start; color: var(--tone); }
    .list a { display: inline-block; }
    .list button { position: relative; }
  `;

  @property() workflowId = '';
  /** `version` is the hash of an earlier version to show. */
  @property({ attribute: false }) query: Query = {};

  private readonly sharing = new Sharing(this, () => this.app);

  private readonly entry = new Live(this, {
    topics: ['workflows', 'instances'],
    args: () => this.workflowId,
    load: async (workflowId) => {
      const [workflows, designs, callers] = await Promise.all([
        engine.listWorkflows(),
        engine.listDesigns(),
        engine.listCallers(workflowId),
      ]);
      return {
        callers,
        summary: workflows.find(({ id }) => id === workflowId),
        design: designs.find(({ id }) => id === workflowId),
      };
    },
  });

  /** A version never changes, so the diagram is drawn once however much else does. */
  private readonly shown = new Live(this, {
    topics: [],
    args: () => {
      const summary = this.entry.value?.summary;
      return summary?.versions.find(({ hash }) => hash === this.query.version)?.hash ?? summary?.hash;
    },
    load: loadVersion,
  });

  private get mayChange(): boolean {
    return this.sharing.mayChange(this.workflowId);
  }

  private async restore({ workflow }: Definition): Promise<void> {
    await engine.publishWorkflow(workflow);
    toast(t('It is the current version again.'));
    setQuery({ version: undefined });
  }

  private renderHeader(summary: WorkflowSummary, design: DesignSummary | undefined) {
    const { id, name, version, instances, running } = summary;
    const items: MenuItem[] = design
      ? [{ label: t('Discard unpublished changes'), icon: 'undo', run: () => discardDesign(design).catch(toastError) }]
      : [];
    if (this.sharing.mayChange(id))
      items.push({ label: t('Add a schedule'), icon: 'calendar', run: () => navigate(paths.newSchedule(id)) });
    // The team would only bring a shared workflow back.
    if (!this.sharing.isShared(id))
      items.push({
        label: t('Delete'),
        icon: 'trash',
        danger: true,
        run: () => deleteWorkflow(summary).catch(toastError),
      });
    return html`<ab-page-header .heading=${name} back=${paths.workflows()}>
      ${version === undefined ? nothing : html`<span class="chip">${t('Version {version}', { version })}</span>`}
      ${design ? html`<span class="small">${rich('Unpublished changes, saved {when}', { when: timeAgo(design.savedAt) })}</span>` : nothing}
      ${instances > 0 ? html`<a class="small" href=${paths.instances({ workflow: id })}>${t('{instances, number} started, {running, number} running', { instances, running })}</a>` : nothing}
      ${instances > 0 ? html`<a class="small" href=${paths.summary(id)}>${t('Summary')}</a>` : nothing}
      <div slot="actions" class="row">
        ${startButton(summary)} ${this.mayChange ? editButton(summary) : nothing}
        <ab-export-workflow .hash=${summary.hash}></ab-export-workflow>
        ${items.length > 0 ? html`<ab-menu .items=${items}></ab-menu>` : nothing}
      </div>
    </ab-page-header>`;
  }

  private renderVersion(shown: Shown, current: boolean) {
    const { problems } = shown;
    const workflow = translateWorkflow(shown.workflow, wantedLanguages());
    const restore = html`<button class="small" @click=${() => this.restore(shown).catch(toastError)}>${t('Make it current')}</button>`;
    return html`
      ${current ? nothing : banner('info', t('This is an earlier version. Start, Edit and Export use the current one.'), this.mayChange ? restore : undefined)}
      ${workflow.description ? html`<p class="description">${workflow.description}</p>` : nothing}
      <ab-diagram .workflow=${workflow}></ab-diagram>
      ${
        problems.length > 0
          ? html`<section class="stack tight">
              <h2>${errorsIn(problems).length > 0 ? t('{count, plural, one {# problem} other {# problems}}', { count: problems.length }) : t('{count, plural, one {# warning} other {# warnings}}', { count: problems.length })}</h2>
              <ul class="list">${problems.map(({ message }) => html`<li class="warning">${icon('alert')}<p class="grow">${wordProblem(message)}</p></li>`)}</ul>
            </section>`
          : nothing
      }
    `;
  }

  private async move(from?: string): Promise<void> {
    const { showMoveDialog } = await import('../migration/move-dialog.js');
    await showMoveDialog(this.app, { workflowId: this.workflowId, ...(from && { from }) });
  }

  /** What a new version has left on the earlier ones: running instances, and workflows that use this one. */
  private renderLeftBehind({ id, versions }: WorkflowSummary, callers: readonly Caller[]) {
    const running = versions.slice(0, -1).reduce((sum, version) => sum + version.running, 0);
    const outdated = callers.filter((caller) => caller.outdated).map(({ name }) => `“${name}”`);
    const move = html`<button class="small" aria-haspopup="dialog" @click=${() => this.move().catch(toastError)}>${t('Move to this version…')}</button>`;
    const update = html`<button class="small" @click=${() => updateCallers(id).catch(toastError)}>${t('Update {count, plural, one {it} other {them}}', { count: outdated.length })}</button>`;
    return html`
      ${running > 0 && this.mayChange ? banner('info', t('{running, plural, one {# running instance is} other {# running instances are}} on an earlier version.', { running }), move) : nothing}
      ${outdated.length > 0 ? banner('info', t('{list} still {count, plural, one {uses} other {use}} an earlier version.', { list: formatList(outdated, 'and'), count: outdated.length }), update) : nothing}
    `;
  }

  private renderCallers(callers: readonly Caller[]) {
    if (callers.length === 0) return nothing;
    return html`<section class="stack tight">
      <h2>${t('Used by')}</h2>
      <ul class="list">${callers.map(
        ({ id, name, outdated }) => html`<li>
          <div class="grow"><a class="cover" href=${paths.workflow(id)}>${name}</a></div>
          ${outdated ? badge(t('On an earlier version'), 'warning') : nothing}
        </li>`,
      )}</ul>
    </section>`;
  }

  private renderVersions({ id, versions }: WorkflowSummary) {
    const rows = versions.map(
      ({ hash, version, publishedAt, running }, at) => html`<li>
        <div class="grow">
          <a class="cover" href=${paths.workflow(id, { version: hash })} aria-current=${hash === this.shown.value?.hash ? 'true' : nothing}
            @click=${() => scrollTo(0, 0)}>${version === undefined ? t('Unnumbered version') : t('Version {version}', { version })}</a>
          <p class="small muted">${running > 0 ? t('On this device since {date}, {running, number} running', { date: formatDateTime(publishedAt), running }) : t('On this device since {date}', { date: formatDateTime(publishedAt) })}</p>
        </div>
        ${running > 0 && this.mayChange && at < versions.length - 1 ? html`<button class="small" aria-haspopup="dialog" aria-label=${t('Move the instances of version {version}', { version: version ?? at + 1 })} @click=${() => this.move(hash).catch(toastError)}>${t('Move…')}</button>` : nothing}
        ${at === versions.length - 1 ? badge(t('Current'), 'accent') : nothing}
      </li>`,
    );
    return html`<section class="stack tight">
      <h2>${t('Versions')}</h2>
      <p class="small muted">${t('An instance keeps the version that it started on, until you move it.')}</p>
      <ul class="list">${rows.reverse()}</ul>
    </section>`;
  }

  protected override render() {
    const { value, error } = this.entry;
    if (!value && !error) return html`<ab-progress></ab-progress>`;
    if (!value?.summary) {
      return html`<ab-page-header heading=${t('Workflow')} back=${paths.workflows()}></ab-page-header>
        ${
          error
            ? errorBanner(error, () => this.entry.refresh())
            : html`<ab-empty class="card" icon="search" heading=${t('This workflow is not on this device')}>
                ${t('It was deleted, or the link comes from another device. Import its file to use it here.')}
              </ab-empty>`
        }`;
    }
    const shown = this.shown.value;
    return html`${this.renderHeader(value.summary, value.design)}
      <div class="stack loose">
        ${this.shown.error ? errorBanner(this.shown.error, () => this.shown.refresh()) : nothing}
        ${this.query.version && this.query.version !== value.summary.hash ? nothing : this.renderLeftBehind(value.summary, value.callers)}
        <ab-workflow-schedules .workflowId=${this.workflowId}></ab-workflow-schedules>
        ${shown ? this.renderVersion(shown, this.shown.loading || shown.hash === value.summary.hash) : nothing}
        ${this.renderCallers(value.callers)}${this.renderVersions(value.summary)}
      </div>`;
  }
}

import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Workflow } from '../../workflow/format.js';
import { hasText } from '../../workflow/reading.js';
import { bridge, engine } from '../bridge/engine.js';
import { toSvg } from '../diagram/export-svg.js';
import { navigateLater, paths } from '../router.js';
import { passphraseItem } from '../transfer/send-dialog.js';
import { confirmAction } from '../ui/confirm.js';
import '../ui/dialog.js';
import { download, fileName } from '../ui/download.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner, messageOf } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import type { MenuItem } from '../ui/menu.js';
import '../ui/menu.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { toast, toastError } from '../ui/toast.js';
import { Draft } from './draft.js';
import type { Editor } from './editor.js';
import './editor.js';
import type { SelectEvent } from './events.js';
import { SHORTCUTS } from './keys.js';
import './publish-dialog.js';
import { NOTHING } from './selection.js';

const STATUSES = { clean: '', saving: 'Saving…', saved: 'Draft saved', failed: 'Not saved' };

/** The designer's screen: it loads a workflow, keeps its draft, and publishes or exports it. */
@customElement('ab-designer-page')
export class DesignerPage extends AppElement {
  static override styles = css`
    :host { display: flex; flex-direction: column; height: 100%; }
    ab-page-header { flex: none; margin: 0; padding: var(--space-2) var(--space-4); }
    .banner { margin: 0 var(--space-4) var(--space-2); }
    ab-progress { padding: var(--space-4); }
    ab-editor { flex: 1; }
    [role='status'] { min-width: 5rem; text-align: end; }
    @media (width < 52rem) { [role='status'] { order: 1; text-align: start; } }
  `;

  /** Absent for a new workflow. */
  @property() workflowId: string | undefined;
  @state() private dialog: 'publish' | 'keys' | undefined;

  @query('ab-editor') private editor!: Editor | null;
  private unsubscribe: (() => void) | undefined;

  private readonly opening = new Task(this, {
    args: () => [this.workflowId] as const,
    task: async ([id]) => {
      const draft = await Draft.open(id, () => this.requestUpdate());
      return draft && { draft, initial: draft.design.workflow };
    },
  });

  private readonly holdBack = (event: Event) => {
    const status = this.opening.value?.draft.status;
    if (status === 'saving' || status === 'failed') event.preventDefault();
  };

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('beforeunload', this.holdBack);
    this.unsubscribe = bridge.subscribe(({ topics }) => {
      if (topics.includes('workflows')) this.followOtherTabs().catch(toastError);
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('beforeunload', this.holdBack);
    this.unsubscribe?.();
  }

  private async followOtherTabs(): Promise<void> {
    const workflow = await this.opening.value?.draft.takeNews();
    if (!workflow) return;
    this.editor?.apply({ workflow, label: 'Changes from another tab', mergeKey: 'another tab' });
    this.requestUpdate();
  }

  private changed(draft: Draft, workflow: Workflow): void {
    // From its first edit on, a new workflow has an address that a reload comes back to.
    if (this.workflowId === undefined && draft.status === 'clean')
      history.replaceState(history.state, '', paths.designer(draft.design.id));
    draft.save(workflow);
  }

  private async publish(draft: Draft): Promise<void> {
    const goOn = navigateLater();
    const { workflow } = await draft.publish();
    toast(`Published “${workflow.name}” as version ${workflow.version ?? 1}.`);
    goOn(paths.workflow(workflow.id));
  }

  private async discard(draft: Draft): Promise<void> {
    const body = draft.isPublished
      ? 'The published version stays as it is.'
      : 'It was never published, so nothing of it will be left.';
    if (!(await confirmAction({ heading: 'Discard this draft?', body, action: 'Discard', danger: true }))) return;
    const goOn = navigateLater();
    await draft.discard();
    goOn(paths.workflows());
  }

  private menuFor(draft: Draft): MenuItem[] {
    const { workflow } = draft.design;
    const discard = {
      label: 'Discard draft',
      icon: 'trash',
      danger: true,
      run: () => this.discard(draft).catch(toastError),
    } as const;
    return [
      {
        label: 'Save drawing as SVG',
        icon: 'download',
        run: () => download(toSvg(workflow), fileName(workflow.name, 'svg')),
      },
      passphraseItem((options) => engine.exportWorkflow(workflow, options)),
      { label: 'Name and settings', icon: 'settings', run: () => this.editor?.goTo(NOTHING) },
      { label: 'Keyboard shortcuts', icon: 'info', run: () => this.show('keys') },
      ...(draft.status === 'clean' ? [] : [discard]),
    ];
  }

  private show(dialog?: 'publish' | 'keys'): void {
    this.dialog = dialog;
  }

  private renderDialog(draft: Draft) {
    const goThere = ({ selection }: SelectEvent) => {
      this.show();
      this.editor?.goTo(selection);
    };
    if (this.dialog === 'publish') {
      return html`<ab-publish-dialog .design=${draft.design} .publish=${() => this.publish(draft)}
        @dismiss=${() => this.show()} @workflow-select=${goThere}></ab-publish-dialog>`;
    }
    if (this.dialog !== 'keys') return nothing;
    return html`<dialog><ab-dialog heading="Keyboard shortcuts" open @close=${() => this.show()}>
      <dl class="facts" tabindex="0">${SHORTCUTS.map(([keys, does]) => html`<dt><kbd>${keys}</kbd></dt><dd>${does}</dd>`)}</dl>
    </ab-dialog></dialog>`;
  }

  private renderDraft(draft: Draft, initial: Workflow) {
    const { workflow } = draft.design;
    const failure = `The draft is not saved. ${messageOf(draft.failure)} Export keeps your work as a file.`;
    const save = () =>
      download(
        new Blob([`${JSON.stringify(workflow, undefined, 2)}\n`], { type: 'application/json' }),
        fileName(workflow.name, 'json'),
      );
    return html`
      <ab-page-header .heading=${hasText(workflow.name) ? workflow.name : 'Unnamed workflow'}>
        <span slot="actions" role="status" aria-live="off" class="muted small">${STATUSES[draft.status]}</span>
        <button slot="actions" class="small" @click=${save}>${icon('download')}Export</button>
        <button slot="actions" class="small primary" aria-haspopup="dialog" @click=${() => this.show('publish')}>Publish</button>
        <ab-menu slot="actions" .items=${this.menuFor(draft)}></ab-menu>
      </ab-page-header>
      ${draft.status === 'failed' ? errorBanner(failure, () => draft.save()) : nothing}
      ${keyed(draft, html`<ab-editor .initial=${initial} @workflow-change=${({ detail }: CustomEvent<Workflow>) => this.changed(draft, detail)}></ab-editor>`)}
      ${this.renderDialog(draft)}
    `;
  }

  protected override render() {
    const header = html`<ab-page-header heading="Designer" back=${paths.workflows()}></ab-page-header>`;
    const missing = html`<ab-empty heading="No such workflow" icon="workflows">It is not on this device, or it was deleted.</ab-empty>`;
    return this.opening.render({
      pending: () => html`<ab-progress></ab-progress>`,
      error: (error) => html`${header}${errorBanner(error, () => this.opening.run())}`,
      complete: (opened) => (opened ? this.renderDraft(opened.draft, opened.initial) : html`${header}${missing}`),
    });
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-designer-page': DesignerPage;
  }
}

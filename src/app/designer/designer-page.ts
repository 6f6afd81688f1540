import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { t, texts } from '../../messages/t.js';
import type { ActionTypeSummary } from '../../protocol/actions.js';
import type { Workflow } from '../../workflow/format.js';
import { bridge, engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { everyStep } from '../diagram/every-step.js';
import { toSvg } from '../diagram/export-svg.js';
import { isCall, titleOf } from '../diagram/words.js';
import { navigateLater, paths } from '../router.js';
import { passphraseItem } from '../transfer/send-dialog.js';
import { confirmAction } from '../ui/confirm.js';
import '../ui/dialog.js';
import { download, fileName } from '../ui/download.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner, messageOf } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { guardLeaving } from '../ui/leave-guard.js';
import { banner } from '../ui/marks.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { toast, toastError } from '../ui/toast.js';
import { confirmDiscard } from '../workflows/actions.js';
import { updateCallers } from '../workflows/callers.js';
import { DesignDraft } from './draft.js';
import { downloadBpmn } from './download-bpmn.js';
import './editor.js';
import type { Editor } from './editor.js';
import type { EditEvent, SelectEvent } from './events.js';
import { withFreshRounds } from './fresh-rounds.js';
import './publish-dialog.js';
import { NOTHING } from './selection.js';
import { shortcuts } from './shortcuts.js';

const NO_TYPES: readonly ActionTypeSummary[] = [];

const STATUSES: Readonly<Record<Exclude<DesignDraft['status'], 'clean'>, string>> = texts({
  saving: 'Saving…',
  saved: 'Draft saved',
  failed: 'Not saved',
  conflict: 'Not saved',
  gone: 'Not saved',
});
const OTHER_TAB_NOTICES = texts({
  published: 'This workflow was published in another tab. You see that version now.',
  discarded:
    'The draft was discarded in another tab. You see the published version now, and Undo brings the draft back.',
});

/** A draft is exported as it would be published. */
function exported({ status, design }: DesignDraft): Workflow {
  return status === 'clean' ? design.workflow : withFreshRounds(design.workflow);
}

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
    @media (width < 52rem) { [role='status'] { order: 1; text-align: var(--start); } }
  `;

  /** Absent for a new workflow. */
  @property() workflowId: string | undefined;
  @state() private dialog: 'publish' | 'keys' | undefined;

  @query('ab-editor') private editor!: Editor | null;
  private unsubscribe: (() => void) | undefined;

  private readonly opening = new Task(this, {
    args: () => [this.workflowId] as const,
    task: async ([id]) => {
      const draft = await DesignDraft.open(id, () => this.requestUpdate());
      return draft && { draft, initial: draft.design.workflow };
    },
  });

  private readonly actionTypes = new Task(this, {
    args: () => [],
    task: () => engine.listActionTypes(),
    onError: toastError,
  });

  /** Whole definitions, so they load only for a draft that uses one. */
  private readonly callable = new Live(this, {
    topics: ['workflows'],
    args: () => {
      const workflow = this.opening.value?.draft.design.workflow;
      return workflow !== undefined && everyStep(workflow).nodes.some(isCall);
    },
    load: async (isWanted) => {
      if (!isWanted) return undefined;
      const definitions = await Promise.all((await engine.listWorkflows()).map(({ id }) => engine.getWorkflow(id)));
      return definitions.flatMap((definition) => definition?.workflow ?? []);
    },
  });

  constructor() {
    super();
    guardLeaving(this, {
      unsaved: () => this.opening.value?.draft.isUnsaved ?? false,
      mayLeave: () => this.mayLeave(),
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.unsubscribe = bridge.subscribe(({ topics }) => {
      if (topics.includes('workflows')) this.followOtherTabs().catch(toastError);
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
  }

  private async mayLeave(): Promise<boolean> {
    const draft = this.opening.value?.draft;
    await draft?.settled();
    if (!draft?.isUnsaved) return true;
    return confirmAction({
      heading: t('Leave “{title}” without saving?', { title: titleOf(draft.design.workflow) }),
      body: t('Your last changes are not saved, and will be lost. Export keeps them as a file.'),
      action: t('Leave'),
      cancel: t('Stay'),
      danger: true,
    });
  }

  private async followOtherTabs(giveWay = false): Promise<void> {
    const news = await this.opening.value?.draft.takeOtherTabChange({ giveWay });
    if (!news || !this.isConnected) return;
    this.editor?.follow(news.workflow);
    if (news.what !== 'edited') toast(OTHER_TAB_NOTICES[news.what], { tone: 'info' });
  }

  private changed(draft: DesignDraft, workflow: Workflow): void {
    // From its first edit on, a new workflow has an address that a reload comes back to.
    if (this.workflowId === undefined && draft.status === 'clean')
      history.replaceState(history.state, '', paths.designer(draft.design.id));
    draft.edit(workflow);
  }

  private async publish(draft: DesignDraft, { updatesCallers }: { readonly updatesCallers: boolean }): Promise<void> {
    const goOn = navigateLater();
    const { workflow } = await draft.publish();
    toast(t('Published “{name}” as version {version}.', { name: workflow.name, version: workflow.version ?? 1 }));
    if (updatesCallers) await updateCallers(workflow.id).catch(toastError);
    goOn(paths.workflow(workflow.id));
  }

  private async discard(draft: DesignDraft): Promise<void> {
    await draft.settled();
    const { id, workflow } = draft.design;
    if (!(await confirmDiscard(id, draft.isUnsaved ? titleOf(workflow) : undefined))) return;
    const goOn = navigateLater();
    await draft.discard();
    goOn(paths.workflows());
  }

  private menuFor(draft: DesignDraft): MenuItem[] {
    const { workflow } = draft.design;
    const discard = {
      label: t('Discard draft'),
      icon: 'trash',
      danger: true,
      run: () => this.discard(draft).catch(toastError),
    } as const;
    return [
      {
        label: t('Save drawing as SVG'),
        icon: 'download',
        run: () => download(toSvg(workflow), fileName(workflow.name, 'svg')),
      },
      { label: t('Export as BPMN'), icon: 'download', run: () => downloadBpmn(exported(draft)).catch(toastError) },
      passphraseItem(this.app, (options) => engine.exportWorkflow(exported(draft), options), titleOf(workflow)),
      { label: t('Name and settings'), icon: 'settings', run: () => this.editor?.goTo(NOTHING) },
      { label: t('Keyboard shortcuts'), icon: 'info', run: () => this.show('keys') },
      ...(['saving', 'saved', 'failed'].includes(draft.status) ? [discard] : []),
    ];
  }

  private show(dialog?: 'publish' | 'keys'): void {
    this.dialog = dialog;
  }

  private renderDialog(draft: DesignDraft) {
    const goThere = ({ selection }: SelectEvent) => {
      this.show();
      this.editor?.goTo(selection);
    };
    if (this.dialog === 'publish') {
      return html`<ab-publish-dialog .design=${draft.design} .publish=${this.publish.bind(this, draft)}
        @dismiss=${() => this.show()} @workflow-select=${goThere} @workflow-edit=${({ edit }: EditEvent) => this.editor?.apply(edit)}></ab-publish-dialog>`;
    }
    if (this.dialog !== 'keys') return nothing;
    return html`<dialog><ab-dialog heading=${t('Keyboard shortcuts')} open @close=${() => this.show()}>
      <dl class="facts" tabindex="0">${shortcuts().map(([keys, does]) => html`<dt><kbd>${keys}</kbd></dt><dd>${does}</dd>`)}</dl>
    </ab-dialog></dialog>`;
  }

  private renderUnsaved(draft: DesignDraft) {
    if (draft.status === 'failed') {
      return errorBanner(
        t('The draft is not saved. {cause} Export keeps your work as a file.', { cause: messageOf(draft.failure) }),
        () => draft.save(),
      );
    }
    if (draft.status === 'gone') {
      const keep = html`<button class="small" @click=${() => draft.save()}>${t('Save it again')}</button>`;
      return banner(
        'warning',
        t('This draft was discarded in another tab. What you see here is all that is left of it.'),
        keep,
      );
    }
    if (draft.status !== 'conflict') return nothing;
    return banner(
      'danger',
      t('Another tab changed this draft at the same time, so your changes here are not saved.'),
      html`<button class="small" @click=${() => draft.overwrite().catch(toastError)}>${t('Keep this one')}</button>
        <button class="small" @click=${() => this.followOtherTabs(true).catch(toastError)}>${t('Use the other tab’s')}</button>`,
    );
  }

  private renderDraft(draft: DesignDraft, initial: Workflow) {
    const { workflow } = draft.design;
    const save = () =>
      download(
        new Blob([`${JSON.stringify(exported(draft), undefined, 2)}\n`], { type: 'application/json' }),
        fileName(workflow.name, 'json'),
      );
    return html`
      <ab-page-header .heading=${titleOf(workflow)}>
        <span slot="actions" role="status" aria-live="off" class="muted small">${draft.status === 'clean' ? '' : STATUSES[draft.status]}</span>
        <button slot="actions" class="small" @click=${save}>${icon('download')}${t('Export')}</button>
        <button slot="actions" class="small primary" aria-haspopup="dialog" @click=${() => this.show('publish')}>${t('Publish')}</button>
        <ab-menu slot="actions" .items=${this.menuFor(draft)}></ab-menu>
      </ab-page-header>
      ${this.renderUnsaved(draft)}
      ${keyed(draft, html`<ab-editor .initial=${initial} .published=${draft.published} .callable=${this.callable.value} .actionTypes=${this.actionTypes.value ?? NO_TYPES} @workflow-change=${({ detail }: CustomEvent<Workflow>) => this.changed(draft, detail)}></ab-editor>`)}
      ${this.renderDialog(draft)}
    `;
  }

  protected override render() {
    const header = html`<ab-page-header heading=${t('Designer')} back=${paths.workflows()}></ab-page-header>`;
    const missing = html`<ab-empty heading=${t('No such workflow')} icon="workflows">${t('It is not on this device, or it was deleted.')}</ab-empty>`;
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

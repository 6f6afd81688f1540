import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import type { Submission } from '../../protocol/commands.js';
import type { FormKey } from '../../protocol/drafts.js';
import type { Definition } from '../../protocol/workflows.js';
import { translateWorkflow } from '../../workflow/texts/translate.js';
import { engine } from '../bridge/engine.js';
import { wantedLanguages } from '../bridge/in-language.js';
import { Live } from '../bridge/live.js';
import { navigateLater, paths } from '../router.js';
import { FormPage } from '../task/form-page.js';
import { screenAfterStart } from '../task/landing.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { announce } from '../ui/toast.js';

const NOTHING_YET = { context: {}, branch: {} };
const republished = () =>
  t('A new version of this workflow was published, and this form now starts it. Check your answers first.');

/** Asks for a workflow's inputs, starts an instance and opens it. */
@customElement('ab-start-page')
export class StartPage extends FormPage {
  @property() workflowId = '';

  private readonly current = new Live(this, {
    topics: ['workflows'],
    args: () => this.workflowId,
    load: (id) => engine.getWorkflow(id),
  });
  /** The version that the form asks for and starts. It outlasts a deletion, so that what was typed stays in view. */
  private shown: Definition | undefined;
  private republished = false;
  private deleted = false;

  protected get formKey(): FormKey {
    return { workflowId: this.workflowId };
  }

  protected override willUpdate(): void {
    const { value: next, loading, error } = this.current;
    if (this.sending || loading || error) return;
    this.deleted = !next;
    if (!next || next.hash === this.shown?.hash) return;
    this.republished = this.shown !== undefined;
    if (this.republished) announce(republished());
    this.shown = next;
  }

  private async start(workflowHash: string, inputs: JsonObject, submission: Submission) {
    const goOn = navigateLater();
    const { instanceId } = await engine.start({ ...submission, workflowHash, inputs });
    return async () => {
      const screen = await screenAfterStart(this.app, instanceId);
      if (this.isConnected) goOn(screen, { replace: true });
    };
  }

  private renderStart({ workflow: stored, hash }: Definition) {
    const workflow = translateWorkflow(stored, wantedLanguages());
    const title = t('Start {name}', { name: workflow.name });
    const form = this.renderForm({
      title,
      fields: workflow.nodes.find((node) => node.type === 'start')?.config?.inputs ?? [],
      scope: NOTHING_YET,
      action: t('Start'),
      readonly: this.deleted,
      send: (inputs, submission) => this.start(hash, inputs, submission),
    });
    return html`<ab-page-header .heading=${title} back=${paths.workflows()}>
        ${workflow.description ? html`<p>${workflow.description}</p>` : nothing}
      </ab-page-header>
      <div class="stack">
        ${this.deleted ? banner('warning', t('This workflow has been deleted. Import its file to start it.')) : nothing}
        ${this.republished && !this.deleted ? banner('warning', republished()) : nothing}
        <div class="card form stack">${form}</div>
      </div>`;
  }

  protected override render() {
    if (this.shown) return this.renderStart(this.shown);
    const { error, loading } = this.current;
    if (loading) return html`<ab-progress></ab-progress>`;
    return html`<ab-page-header heading=${t('Start a workflow')} back=${paths.workflows()}></ab-page-header>
      ${
        error
          ? errorBanner(error, () => this.current.refresh())
          : html`<ab-empty heading=${t('This workflow is not on this device')} icon="workflows">${t('It may have been deleted. Import its file to start it.')}</ab-empty>`
      }
      ${this.renderTypedAlone()}`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-start-page': StartPage;
  }
}

import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import type { JsonObject } from '../../expression/json.js';
import type { FormKey } from '../../protocol/drafts.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { navigateLater, paths } from '../router.js';
import { FormPage } from '../task/form-page.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import '../ui/page-header.js';
import '../ui/progress.js';

const NOTHING_YET = { context: {}, branch: {} };

/** Asks for a workflow's inputs, starts an instance and opens it. */
@customElement('ab-start-page')
export class StartPage extends FormPage {
  @property() workflowId = '';

  // Loaded once: a version published meanwhile must not change the form under the person's hands.
  private readonly definition = new Live(this, {
    topics: [],
    args: () => this.workflowId,
    load: (id) => engine.getWorkflow(id),
  });

  protected get formKey(): FormKey {
    return { workflowId: this.workflowId };
  }

  private async start(workflowHash: string, inputs: JsonObject): Promise<void> {
    const goOn = navigateLater();
    const { instanceId } = await engine.start({ ...this.draft.submission, workflowHash, inputs });
    if (this.isConnected) goOn(paths.instance(instanceId), { replace: true });
  }

  protected override render() {
    const { value, error, loading } = this.definition;
    if (loading) return html`<ab-progress></ab-progress>`;
    if (!value) {
      return html`<ab-page-header heading="Start a workflow" back=${paths.workflows()}></ab-page-header>
        ${
          error
            ? errorBanner(error, () => this.definition.refresh())
            : html`<ab-empty heading="This workflow is not on this device" icon="workflows">It may have been deleted. Import its file to start it.</ab-empty>`
        }`;
    }
    const { workflow, hash } = value;
    const fields = workflow.nodes.find((node) => node.type === 'start')?.config?.inputs ?? [];
    const title = `Start ${workflow.name}`;
    return html`<ab-page-header .heading=${title} back=${paths.workflows()}>
        ${workflow.description ? html`<p>${workflow.description}</p>` : nothing}
      </ab-page-header>
      <div class="card form stack">
        ${this.renderForm({ title, fields, scope: NOTHING_YET, action: 'Start', send: (inputs) => this.start(hash, inputs) })}
      </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-start-page': StartPage;
  }
}

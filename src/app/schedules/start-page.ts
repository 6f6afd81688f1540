import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { formNameOf } from '../../engine/schedule/inputs.js';
import type { JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import type { Submission } from '../../protocol/commands.js';
import type { FormKey } from '../../protocol/drafts.js';
import type { OccurrenceRef } from '../../protocol/schedules.js';
import { translateWorkflow } from '../../workflow/texts/translate.js';
import { wantedLanguages } from '../bridge/in-language.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { FormPage } from '../task/form-page.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { fieldsLeft, wayInto } from './begin.js';
import { nameAndDate, SCHEDULE_TOPICS, titleOf } from './words.js';

const NOTHING_YET = { context: {}, branch: {} };

/** Asks for the start values that a schedule does not give, and starts one of its occurrences. */
@customElement('ab-occurrence-page')
export class OccurrencePage extends FormPage {
  @property({ attribute: false }) occurrence!: OccurrenceRef;

  private readonly found = new Live(this, {
    topics: SCHEDULE_TOPICS,
    args: () => this.occurrence,
    load: async (ref) => {
      const detail = await this.app.engine.getOccurrence(ref);
      const definition = detail && (await this.app.engine.getWorkflow(detail.workflowId));
      return (
        detail &&
        definition && {
          detail,
          hash: definition.hash,
          fields: fieldsLeft(translateWorkflow(definition.workflow, wantedLanguages()), detail.inputs),
        }
      );
    },
  });
  /** The form keeps its fields until another version is published, so that nothing is drawn anew under a finger. */
  private shown: typeof this.found.value;

  protected get formKey(): FormKey {
    return { workflowId: formNameOf(this.occurrence) };
  }

  private async start(inputs: JsonObject, submission: Submission) {
    const goOn = this.app.navigateLater();
    const { instanceId } = await this.app.engine.startOccurrence({ ...submission, ...this.occurrence, inputs });
    return async () => {
      const to = await wayInto(this.app, instanceId);
      if (this.isConnected) goOn(to, { replace: true });
    };
  }

  protected override render() {
    const { value, error, loading } = this.found;
    if (loading) return html`<ab-progress></ab-progress>`;
    if (!value) {
      return html`<ab-page-header heading=${t('Start what is due')} back=${paths.inbox()}></ab-page-header>
        ${error ? errorBanner(error, () => this.found.refresh()) : html`<ab-empty icon="calendar" heading=${t('This is not on this device')}>${t('Its schedule or its workflow may have been deleted.')}</ab-empty>`}
        ${this.renderTypedAlone()}`;
    }
    if (this.shown?.hash !== value.hash || this.shown.detail.row !== value.detail.row) this.shown = value;
    const { detail } = value;
    const title = t('Start {name}', { name: titleOf(detail) });
    const form = this.renderForm({
      title,
      fields: this.shown.fields,
      scope: NOTHING_YET,
      given: this.shown.detail.inputs,
      action: t('Start'),
      send: (inputs, submission) => this.start(inputs, submission),
    });
    return html`<ab-page-header .heading=${title} back=${paths.inbox()}><p>${nameAndDate(detail.scheduleName, detail.date)}</p></ab-page-header>
      <div class="stack">
        ${detail.instances.length > 0 && !this.sending ? banner('info', t('This has been started already. If you start it too, both are kept, and it counts once.')) : nothing}
        <div class="card form stack">${form}</div>
      </div>`;
  }
}

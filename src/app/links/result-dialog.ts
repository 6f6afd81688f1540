import { html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { readChronicle } from '../instance/history.js';
import { InstanceView } from '../instance/view.js';
import { paths } from '../paths.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { resultText } from './result-text.js';
import { copyText, hasShareSheet, openShareSheet } from './share-text.js';

/** Shows the result as text before it is shared, and leads to the minutes for paper. */
@customElement('ab-result-dialog')
class ResultDialog extends AppElement {
  @property() instanceId = '';
  @state() private withNames = false;
  @query('textarea') private field!: HTMLTextAreaElement | null;

  private readonly chronicle = new Live(this, {
    topics: ['instances'],
    args: () => this.instanceId,
    load: async (id) => {
      const detail = await this.app.engine.getInstance(id);
      return detail && readChronicle(this.app, new InstanceView(detail));
    },
  });

  private async copy(text: string): Promise<void> {
    if (await copyText(this.app, text, this.field)) this.app.toast(t('Copied.'), { tone: 'info' });
  }

  private renderText(text: string) {
    const toggle = () => {
      this.withNames = !this.withNames;
    };
    const share = async () => (await openShareSheet({ text })) === 'failed' && this.copy(text);
    return html`<div class="stack tight">
        <div class="field"><label for="text">${t('As text')}</label><textarea id="text" readonly rows="9" .value=${text}></textarea></div>
        <label class="choice"><input type="checkbox" .checked=${this.withNames} @change=${toggle}>${t('Name who answered what')}</label>
      </div>
      <button slot="actions" @click=${() => this.app.navigate(paths.report(this.instanceId))}>${icon('print')}${t('Print the minutes')}</button>
      <button slot="actions" class=${hasShareSheet() ? '' : 'primary'} @click=${() => this.copy(text)}>${t('Copy')}</button>
      ${hasShareSheet() ? html`<button slot="actions" class="primary" @click=${share}>${icon('share')}${t('Share')}</button>` : nothing}`;
  }

  protected override render() {
    const { value, error, loading } = this.chronicle;
    return html`<dialog><ab-dialog heading=${t('Share the result')} .open=${!loading} @close=${() => this.remove()}>
      ${error ? errorBanner(error, () => this.chronicle.refresh()) : nothing}
      ${value ? this.renderText(resultText(value, this.withNames)) : nothing}
    </ab-dialog></dialog>`;
  }
}

export function shareResult(app: AppContext, instanceId: string): void {
  if (app.overlay.querySelector('ab-result-dialog')) return;
  app.overlay.append(Object.assign(new ResultDialog(), { instanceId }));
}

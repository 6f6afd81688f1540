import { html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { rich, t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { pasteLinks } from '../transfer/import-files.js';
import { asPasted } from '../transfer/paste-dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { strong } from '../ui/inline.js';
import { banner } from '../ui/marks.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { appAddress } from './address.js';
import { copyText } from './share-text.js';

/** What a reply's link opens. It leads to the preview, or says why this browser cannot take the reply. */
@customElement('ab-reply-page')
export class ReplyPage extends AppElement {
  @property() address = '';
  @query('input') private field!: HTMLInputElement | null;

  private readonly refusal = new Live(this, {
    topics: [],
    args: () => this.address,
    load: async (address) => {
      const { files, items } = await this.app.engine.previewImport([asPasted(address)]);
      const instanceId = items[0]?.id;
      if (instanceId !== undefined && this.isConnected) {
        this.app.navigate(paths.links(instanceId), { replace: true });
        pasteLinks(address);
      }
      return files[0]?.error;
    },
  });

  private renderElsewhere(why: string) {
    const reply = appAddress() + this.address;
    const copy = async () =>
      (await copyText(this.app, reply, this.field)) && this.app.toast(t('Copied.'), { tone: 'info' });
    return html`<ab-page-header heading=${t('This reply is for another browser')}></ab-page-header>
      <div class="stack">
        ${banner('warning', why)}
        <div class="card stack">
          <p>${rich('If you sent the link, copy this reply, open Anabranch where you made the link, and choose <strong>Paste a link</strong>.', { strong })}
            ${t('On an iPhone, an app on the Home Screen keeps its work apart from Safari.')}</p>
          <button class="primary" @click=${copy}>${icon('copy')}${t('Copy the reply')}</button>
          <div class="field"><label for="reply">${t('The reply')}</label><input id="reply" readonly .value=${reply}></div>
        </div>
      </div>`;
  }

  protected override render() {
    const { value: refusal, error } = this.refusal;
    if (refusal?.code === 'NOT_HERE') return this.renderElsewhere(wordProblem(refusal.message));
    if (!refusal && !error) return html`<ab-progress></ab-progress>`;
    const paste = html`<button class="small" @click=${() => pasteLinks()}>${t('Paste the whole message')}</button>`;
    return html`<ab-page-header heading=${t('This reply does not open')}></ab-page-header>
      ${refusal ? banner('danger', wordProblem(refusal.message), paste) : nothing}
      ${error ? errorBanner(error, () => this.refusal.refresh()) : nothing}`;
  }
}

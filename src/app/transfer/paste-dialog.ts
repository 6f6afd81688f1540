import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { PASTED_TEXT } from '../../protocol/import.js';
import { ImportDialog } from './import-dialog.js';

export function asPasted(text: string): File {
  return new File([text], t('This text'), { type: PASTED_TEXT });
}

/** The usual preview, of a text in place of files. It follows the field, so several messages can be pasted in turn. */
@customElement('ab-paste-dialog')
export class PasteDialog extends ImportDialog {
  static override styles =
    css`${ImportDialog.styles} .field { margin-block-end: var(--space-2); } textarea { font-size: var(--text-small); }`;

  /** A reply that was opened as a link. There is then nothing to paste. */
  @property() reply: string | undefined;

  protected override get heading(): string {
    return this.reply === undefined ? t('Paste a link') : t('A reply has come');
  }

  protected override firstUpdated(): void {
    if (this.reply !== undefined) this.replace([asPasted(this.reply)]);
  }

  protected override renderSource(busy: boolean) {
    if (this.reply !== undefined) return nothing;
    const follow = ({ target: { value } }: Event & { target: HTMLTextAreaElement }) =>
      this.replace(value.trim() === '' ? [] : [asPasted(value)]);
    return html`<div class="field">
      <label for="links">${t('Links')}</label>
      <textarea id="links" rows="2" autofocus spellcheck="false" autocapitalize="off" aria-describedby="help" ?readonly=${busy} @input=${follow}></textarea>
      <p class="help" id="help">${t('One link, or a whole chat or mail thread with replies in it.')}</p>
    </div>`;
  }
}

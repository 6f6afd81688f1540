import { html } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { AppContext } from '../context.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import { importFiles } from './import-files.js';
import { askToSend } from './send-dialog.js';

function backUp(app: AppContext): void {
  askToSend(app, {
    heading: t('Make a backup'),
    paragraphs: [t('The file shows every answer and attachment on this device. Keep it somewhere else, and safe.')],
    write: (options, onProgress) => app.engine.exportBackup(options, onProgress),
  });
}

function restore({ target }: Event & { target: HTMLInputElement }): void {
  const files = [...(target.files ?? [])];
  // The same file picked again must count as a change.
  target.value = '';
  if (files.length > 0) importFiles(files);
}

@customElement('ab-backup-section')
export class BackupSection extends AppElement {
  /** It stays in the page, since WebKit collects a detached input while its picker is open. */
  @query('input') private picker!: HTMLInputElement;

  protected override render() {
    return html`<div class="stack">
      <p>${t('A backup is one file with the workflows, instances, drafts and attachments on this device.')}</p>
      <div class="row">
        <button class="primary" @click=${() => backUp(this.app)}>${icon('download')}${t('Make a backup')}</button>
        <button @click=${() => this.picker.click()}>${icon('upload')}${t('Restore a backup')}</button>
        <input type="file" multiple hidden @change=${restore} />
      </div>
      <p class="help">${t('Restoring shows a preview first. It merges, and removes nothing that is here.')}</p>
    </div>`;
  }
}

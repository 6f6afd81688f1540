import { html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { engine } from '../bridge/engine.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import { importFiles } from './import-files.js';
import { askToSend } from './send-dialog.js';

function backUp(): void {
  askToSend({
    heading: 'Make a backup',
    paragraphs: ['The file shows every answer and attachment on this device. Keep it somewhere else, and safe.'],
    write: (options, onProgress) => engine.exportBackup(options, onProgress),
  });
}

function restore(): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file' });
  picker.addEventListener('change', () => importFiles([...(picker.files ?? [])]));
  picker.click();
}

@customElement('ab-backup-section')
export class BackupSection extends AppElement {
  protected override render() {
    return html`<div class="stack">
      <p>A backup is one file with the workflows, instances, drafts and attachments on this device.</p>
      <div class="row">
        <button class="primary" @click=${backUp}>${icon('download')}Make a backup</button>
        <button @click=${restore}>${icon('upload')}Restore a backup</button>
      </div>
      <p class="help">Restoring shows a preview first. It merges, and removes nothing that is here.</p>
    </div>`;
  }
}

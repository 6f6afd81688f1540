import { css, html } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { onIncomingFiles } from '../offline/index.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import { toastError } from '../ui/toast.js';

function preview(files: readonly File[]): void {
  if (files.length === 0) return;
  import('../transfer/import-files.js').then(({ importFiles }) => importFiles(files)).catch(toastError);
}

function paste(): void {
  import('../transfer/import-files.js').then(({ pasteLinks }) => pasteLinks()).catch(toastError);
}

/** A screen that takes files itself, such as a photo field, says so by cancelling the event. */
const isForUs = (event: DragEvent) => !event.defaultPrevented && Boolean(event.dataTransfer?.types.includes('Files'));

/** The way in for every kind of file: picked here, dropped anywhere on the page, or opened with the app. */
@customElement('ab-import-input')
export class ImportInput extends AppElement {
  static override styles = css`
    :host { display: grid; gap: var(--space-2); }
    label.button, button { display: flex; white-space: nowrap; }
    @media (width < 52rem) {
      :host { grid-template-columns: minmax(0, auto) auto; gap: 0; }
      /* A long translation gives way to the name of whoever is answering. */
      label > span { overflow: hidden; line-height: 1.5; text-overflow: ellipsis; }
      :is(label.button, button).small { gap: var(--space-1); padding-inline: var(--space-2); border-color: transparent; color: var(--accent); }
    }
    @media (width < 40rem) {
      button { position: relative; min-inline-size: var(--target); }
      button > span { position: absolute; inline-size: 1px; block-size: 1px; overflow: hidden; clip-path: inset(50%); }
    }
    .target {
      position: fixed; z-index: 40; inset: var(--space-3); display: grid; place-content: center; pointer-events: none;
      border: 3px dashed var(--accent); border-radius: var(--radius-large);
      background: color-mix(in srgb, var(--accent-soft) 90%, transparent); color: var(--accent); font-size: 1.375rem; font-weight: 650;
    }
  `;

  @state() private dragging = false;
  private listening: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.listening = new AbortController();
    this.listening.signal.addEventListener('abort', onIncomingFiles(preview));
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => this.drag(event), { signal: this.listening.signal });
    }
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening?.abort();
  }

  private drag(event: DragEvent): void {
    const ours = isForUs(event);
    this.dragging = ours && event.type === 'dragover';
    if (!ours) return;
    // Left alone, the browser would leave the app to show the file.
    event.preventDefault();
    if (event.type === 'drop') preview([...(event.dataTransfer?.files ?? [])]);
  }

  private picked(event: Event & { target: HTMLInputElement }): void {
    preview([...(event.target.files ?? [])]);
    // The same file picked again must count as a change.
    event.target.value = '';
  }

  protected override render() {
    // No `accept`: iOS greys out every file under a filter that it does not know.
    return html`
      <label class="button small">${icon('upload')}<span>${t('Import file')}</span><input type="file" multiple @change=${this.picked} /></label>
      <button class="small" title=${t('Paste a link')} @click=${paste}>${icon('copy')}<span>${t('Paste a link')}</span></button>
      <div class="target" ?hidden=${!this.dragging}>${t('Drop to see what it holds')}</div>
    `;
  }
}

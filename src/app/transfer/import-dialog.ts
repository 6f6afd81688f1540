import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import type { FileReport, ImportOptions, ImportReport, OnProgress, Progress } from '../../protocol/exchange.js';
import type { Workflow } from '../../workflow/format.js';
import { engine } from '../bridge/engine.js';
import { currentActor } from '../preferences/profiles.js';
import { navigate, paths } from '../router.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatList, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { toast, toastError } from '../ui/toast.js';
import { Choices } from './choices.js';
import { keepAsDraft } from './keep-draft.js';
import { screenAfter, whatWasDone } from './outcome.js';
import { type Choosing, refusal } from './preview.js';
import { progressBar } from './progress.js';

const isLocked = ({ error }: FileReport) => error?.code === 'NEEDS_PASSPHRASE' || error?.code === 'WRONG_PASSPHRASE';
const isRefused = (file: FileReport) => file.error !== undefined && !isLocked(file);

/** The preview of one file or many. Nothing is written until Import is pressed. It removes itself when it is over. */
@customElement('ab-import-dialog')
export class ImportDialog extends AppElement {
  static override styles = css`
    dialog { --dialog-width: 36rem; }
    .banner { flex-wrap: nowrap; align-items: start; }
    .banner ul { margin-top: var(--space-2); padding-left: var(--space-4); }
    .way-out { margin-top: var(--space-3); }
    .unlock { flex-wrap: nowrap; }
    .unlock button { flex: none; }
    .content { margin-inline: calc(-1 * var(--space-2)); padding: var(--space-2); border-radius: var(--radius-large); outline-offset: 0; }
  `;

  @state() private open = true;
  @state() private files: readonly File[] = [];
  @state() private report: ImportReport | undefined;
  /** Present while the worker is at it. */
  @state() private progress: Progress | undefined;
  @state() private importing = false;
  @state() private error: unknown;
  /** The files that were refused, and kept as drafts. */
  @state() private drafted: readonly File[] = [];

  @query('#passphrase') private passphraseInput!: HTMLInputElement | null;
  @query('.content') private content!: HTMLElement;

  private choices = new Choices();
  private passphrase: string | undefined;
  /** Counts calls, so that an overtaken preview is dropped. */
  private turn = 0;

  get takesFiles(): boolean {
    return this.isConnected && this.open && !this.importing;
  }

  add(files: readonly File[]): void {
    this.files = [...this.files, ...files];
    void this.preview();
  }

  private get options(): ImportOptions {
    return { by: currentActor(), passphrase: this.passphrase, choices: this.choices.taken };
  }

  /** Gives undefined if the call failed or a later one began. */
  private async call(stage: Progress['stage'], work: (onProgress: OnProgress) => Promise<ImportReport>) {
    const turn = ++this.turn;
    this.error = undefined;
    this.progress = { stage, fraction: 0 };
    const [outcome] = await Promise.allSettled([
      work((progress) => {
        if (turn === this.turn && this.progress) this.progress = progress;
      }),
    ]);
    if (turn !== this.turn) return undefined;
    this.progress = undefined;
    if (outcome.status === 'fulfilled') return outcome.value;
    this.error = outcome.reason;
    return undefined;
  }

  private async preview(): Promise<void> {
    const report = await this.call('checking', (onProgress) =>
      engine.previewImport(this.files, this.options, onProgress),
    );
    if (!report || !this.open) return;
    if (this.choices.follow(report.items)) return this.preview();
    const asked = this.passphraseInput !== null;
    this.report = report;
    await this.updateComplete;
    if (this.passphraseInput && report.items.length === 0) {
      this.passphraseInput.focus();
      this.passphraseInput.select();
    } else if (asked && !this.passphraseInput) this.content.focus();
  }

  private choose({ detail: { keys, choice, ticked } }: CustomEvent<Choosing>): void {
    for (const key of keys) this.choices.set(key, choice, ticked);
    void this.preview();
  }

  private unlock(event: Event): void {
    event.preventDefault();
    this.passphrase = this.passphraseInput?.value;
    void this.preview();
  }

  private async import(): Promise<void> {
    if (this.progress || this.error || !this.takesFiles) return;
    this.importing = true;
    const report = await this.call('importing', (onProgress) =>
      engine.importFiles(this.files, this.options, onProgress),
    );
    this.importing = false;
    if (report) this.conclude(report);
    else if (!this.open) toastError(this.error);
    if (!this.isShown) this.remove();
  }

  private get isShown(): boolean {
    return this.renderRoot.querySelector('ab-dialog')?.open ?? false;
  }

  private conclude({ files, items }: ImportReport): void {
    for (const [at, { name, error }] of files.entries()) {
      if (error && !this.report?.files[at]?.error) toastError(`${name} was not imported. ${error.message}`);
    }
    toast(whatWasDone(items));
    // Whoever closed the dialog during a long import has gone on to other work.
    if (!this.open) return;
    const screen = screenAfter(items);
    if (screen !== undefined && screen !== location.hash) navigate(screen);
    // Files under another passphrase get a turn of their own.
    const locked = this.files.filter((_, at) => files[at] && isLocked(files[at]));
    this.open = locked.length > 0;
    if (!this.open) return;
    this.files = [];
    this.report = undefined;
    this.passphrase = undefined;
    this.choices = new Choices();
    this.add(locked);
  }

  private closed(): void {
    this.open = false;
    if (!this.importing) this.remove();
  }

  private async keep(file: File, draft: Workflow): Promise<void> {
    try {
      const id = await keepAsDraft(draft);
      this.drafted = [...this.drafted, file];
      if (this.files.length > 1) return this.content.focus();
      this.open = false;
      navigate(paths.designer(id));
    } catch (error) {
      this.error = error;
    }
  }

  private renderWayOut(file: File | undefined, draft: Workflow | undefined) {
    if (!file || !draft) return nothing;
    if (this.drafted.includes(file)) return html`<p class="way-out">It is kept as a draft, under Workflows.</p>`;
    return html`<button class="small way-out" @click=${() => this.keep(file, draft)}>${icon('edit')}Keep it as a draft</button>`;
  }

  private renderLock({ files, items }: ImportReport) {
    const locked = files.filter(isLocked);
    if (locked.length === 0) return nothing;
    const wrong = locked.find(({ error }) => error?.code === 'WRONG_PASSPHRASE')?.error;
    const names = locked.length > 3 ? plural(locked.length, 'file') : formatList(locked.map(({ name }) => name));
    return html`<form class="field" @submit=${this.unlock}>
      <label for="passphrase">Passphrase</label>
      <p class="help" id="locked">
        ${names} ${locked.length === 1 ? 'is' : 'are'} encrypted.
        ${items.length > 0 ? 'You can import the rest first, and will then be asked again.' : nothing}
      </p>
      <div class="unlock row">
        <input id="passphrase" type="password" autocomplete="off" required aria-invalid=${wrong !== undefined} aria-describedby="locked wrong" />
        <button class=${items.length > 0 ? '' : 'primary'} ?disabled=${this.importing}>${icon('lock')}Unlock</button>
      </div>
      <p class="error" id="wrong" role="alert">${this.progress ? nothing : wrong?.message}</p>
    </form>`;
  }

  private renderReport(report: ImportReport) {
    const { files, items } = report;
    const refusals = files.map((file, at) =>
      isRefused(file) ? refusal(file, this.renderWayOut(this.files[at], file.error?.draft)) : nothing,
    );
    return html`${refusals} ${this.renderLock(report)}
      ${
        items.length > 0
          ? html`<ab-import-preview .items=${items} .choices=${this.choices} ?disabled=${this.importing} @ab-choose=${this.choose}></ab-import-preview>`
          : nothing
      }`;
  }

  protected override render() {
    const { files, report, progress, error, importing } = this;
    const close = () => {
      this.open = false;
    };
    return html`<dialog><ab-dialog heading="Before you import" .open=${this.open} @close=${this.closed}>
      <div class="content stack" tabindex="0" autofocus role="group" aria-label="Preview" aria-live="polite" aria-busy=${progress !== undefined}>
        <p class="small muted">${files.length === 1 ? files[0]?.name : plural(files.length, 'file')}</p>
        ${error ? errorBanner(error, () => this.preview()) : nothing} ${report ? this.renderReport(report) : nothing}
      </div>
      ${progress ? html`<div slot="actions" class="grow">${progressBar(progress)}</div>` : nothing}
      <button slot="actions" @click=${close}>${importing ? 'Hide' : 'Cancel'}</button>
      ${
        report?.items.length
          ? html`<button slot="actions" class="primary" aria-disabled=${Boolean(progress ?? error)} @click=${this.import}>Import</button>`
          : nothing
      }
    </ab-dialog></dialog>`;
  }
}

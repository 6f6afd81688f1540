import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { wordProblem } from '../../messages/word-problem.js';
import { t } from '../../messages/t.js';
import type { Topic } from '../../protocol/change.js';
import type { OnProgress, Progress } from '../../protocol/exchange.js';
import type { FileReport, ImportOptions, ImportReport } from '../../protocol/import.js';
import type { Workflow } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { wantedLanguages } from '../bridge/in-language.js';
import { paths } from '../paths.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';
import { Choices } from './choices.js';
import { keepAsDraft } from './keep-draft.js';
import { screenAfter, whatWasDone } from './outcome.js';
import { type Choosing, leftOut, refusal } from './preview.js';
import { progressBar } from './progress.js';
import './unlock-form.js';
import type { UnlockForm } from './unlock-form.js';

/** A change to any of these may change what an import does. */
const TOPICS: readonly Topic[] = ['workflows', 'editions', 'instances', 'drafts'];

const isLocked = ({ error }: FileReport) => error?.code === 'NEEDS_PASSPHRASE' || error?.code === 'WRONG_PASSPHRASE';
const isRefused = (file: FileReport) => file.error !== undefined && !isLocked(file);

/** The preview of one file or many. Nothing is written until Import is pressed. It removes itself when it is over. */
@customElement('ab-import-dialog')
export class ImportDialog extends AppElement {
  static override styles = css`
    dialog { --dialog-width: 36rem; overflow-wrap: anywhere; }
    .banner { flex-wrap: nowrap; align-items: start; }
    .banner ul { margin-top: var(--space-2); padding-inline-start: var(--space-4); }
    .way-out { margin-top: var(--space-3); }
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
  /** The device has changed under the preview, and so has what the import would do. */
  @state() private changed = false;
  /** An import began and failed, perhaps part of the way through. */
  @state() private interrupted = false;

  @query('ab-unlock-form') private unlockForm!: UnlockForm | null;
  @query('.content') private content!: HTMLElement;

  private choices = new Choices();
  /** Each has opened some of the files. */
  private passphrases: readonly string[] = [];
  /** Counts calls, so that an overtaken preview is dropped. */
  private turn = 0;
  /** The preview is older than the device's last change. */
  private stale = false;
  private keeping = false;
  private refreshing: Promise<void> | undefined;
  private unsubscribe: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.unsubscribe = this.app.subscribe(({ topics }) => {
      this.stale ||= topics.some((topic) => TOPICS.includes(topic));
      this.refresh();
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
  }

  get takesFiles(): boolean {
    return this.isConnected && this.open && !this.importing;
  }

  add(files: readonly File[]): void {
    this.files = [...this.files, ...files];
    void this.preview();
  }

  /** Takes other files in place of all that it has. */
  protected replace(files: readonly File[]): void {
    this.files = [];
    this.report = this.progress = this.error = undefined;
    this.turn++;
    if (files.length > 0) this.add(files);
  }

  protected get heading(): string {
    const { files } = this;
    return files.length === 1
      ? t('Before you import “{name}”', { name: files[0]?.name })
      : t('Before you import {count, plural, one {# file} other {# files}}', { count: files.length });
  }

  /** Stands above the preview, for a dialog that asks for what to import. */
  protected renderSource(_isImporting: boolean): unknown {
    return nothing;
  }

  private get options(): ImportOptions {
    const languages = wantedLanguages();
    return { by: this.app.actor, earlierPassphrases: this.passphrases, choices: this.choices.taken, languages };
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

  private async preview(passphrase?: string): Promise<void> {
    this.stale = false;
    const report = await this.call('checking', (onProgress) =>
      this.app.engine.previewImport(this.files, { ...this.options, passphrase }, onProgress),
    );
    if (!report || !this.open) return;
    if (passphrase !== undefined) this.noteAttempt(passphrase, report);
    if (this.choices.follow(report.items)) return this.preview();
    const asked = this.unlockForm !== null;
    this.report = report;
    this.changed = false;
    this.refresh();
    await this.updateComplete;
    if (this.unlockForm && (report.items.length === 0 || passphrase !== undefined)) await this.unlockForm.focusField();
    else if (asked && !this.unlockForm) this.content.focus();
  }

  /** A passphrase is wrong only if it opens no file, since others may have passphrases of their own. */
  private noteAttempt(passphrase: string, { files }: ImportReport): void {
    const opens = this.report?.files.some((file, at) => isLocked(file) && files[at] && !isLocked(files[at]));
    if (opens) this.passphrases = [...this.passphrases, passphrase];
    const refused = opens ? undefined : files.find(isLocked)?.error;
    this.unlockForm?.answer(refused && wordProblem(refused.message));
  }

  /** Brings a stale preview up to date, with no progress bar, and leaves it alone if it is still true. */
  private refresh(): void {
    if (!this.stale || this.refreshing || this.progress || !this.report || !this.takesFiles) return;
    this.stale = false;
    const { turn } = this;
    const show = (report: ImportReport) => {
      if (turn !== this.turn || sameJson(report.items, this.report?.items)) return;
      this.report = report;
      this.changed = true;
      if (this.choices.follow(report.items)) this.stale = true;
    };
    const fail = (error: unknown) => {
      if (turn === this.turn) this.error = error;
    };
    this.refreshing = this.app.engine
      .previewImport(this.files, this.options, () => undefined)
      .then(show, fail)
      .finally(() => {
        this.refreshing = undefined;
        this.refresh();
      });
  }

  private choose({ detail: { keys, choice, ticked } }: CustomEvent<Choosing>): void {
    for (const key of keys) this.choices.set(key, choice, ticked);
    void this.preview();
  }

  private async import(): Promise<void> {
    if (this.importing || this.progress || this.error || !this.takesFiles) return;
    const agreedTo = this.report;
    this.importing = true;
    await this.refreshing;
    // If the preview has changed meanwhile, the person has yet to read it.
    const agreed = this.report === agreedTo && !this.error;
    const work = (onProgress: OnProgress) => this.app.engine.importFiles(this.files, this.options, onProgress);
    const report = agreed ? await this.call('importing', work) : undefined;
    const screen = report && (await screenAfter(this.app, report.items));
    this.importing = false;
    if (report) this.conclude(report, screen);
    else if (!this.open)
      this.app.toastError(
        this.error ?? new Error(t('Nothing was imported, as this device changed meanwhile. Choose the file again.')),
      );
    this.interrupted = agreed && !report;
    if (this.isShown) this.refresh();
    else this.remove();
  }

  private get isShown(): boolean {
    return this.renderRoot.querySelector('ab-dialog')?.open ?? false;
  }

  private conclude({ files, items }: ImportReport, screen: string | undefined): void {
    for (const [at, { name, error }] of files.entries()) {
      if (error && !this.report?.files[at]?.error)
        this.app.toastError(t('{name} was not imported. {message}', { name, message: wordProblem(error.message) }));
    }
    this.app.toast(whatWasDone(items));
    // Whoever closed the dialog during a long import has gone on to other work.
    if (!this.open) return;
    const locked = this.files.filter((_, at) => files[at] && isLocked(files[at]));
    this.open = locked.length > 0;
    if (this.open) {
      // The files that are still locked get a turn of their own.
      this.files = [];
      this.report = undefined;
      this.choices = new Choices();
      this.add(locked);
    } else if (screen !== undefined && screen !== location.hash) {
      this.app.navigate(screen);
    }
  }

  private closed(): void {
    this.open = false;
    if (!this.importing) this.remove();
  }

  private async keep(file: File, draft: Workflow): Promise<void> {
    if (this.keeping) return;
    this.keeping = true;
    try {
      const id = await keepAsDraft(this.app, draft);
      this.drafted = [...this.drafted, file];
      if (this.files.length > 1) return this.content.focus();
      this.open = false;
      this.app.navigate(paths.designer(id));
    } catch (error) {
      this.error = error;
    } finally {
      this.keeping = false;
    }
  }

  private async settleList(file: File): Promise<void> {
    const { app } = this;
    const { settleList } = await import('../lists/settle-list.js');
    const goOn = app.navigateLater();
    const list = await settleList(app, file);
    if (!list) return;
    const others = this.files.filter((each) => each !== file);
    this.replace(others);
    this.open = others.length > 0;
    if (!this.open) goOn(paths.list(list.id));
  }

  private renderWayOut(file: File | undefined, error: FileReport['error']) {
    if (file && error?.code === 'UNCLEAR_LIST') {
      return html`<button class="small way-out" aria-haspopup="dialog" @click=${() => this.settleList(file).catch(this.app.toastError)}>${t('Choose how it is read')}</button>`;
    }
    const draft = error?.draft;
    if (!file || !draft) return nothing;
    if (this.drafted.includes(file))
      return html`<p class="way-out">${t('It is kept as a draft, under Workflows.')}</p>`;
    return html`<button class="small way-out" @click=${() => this.keep(file, draft)}>${icon('edit')}${t('Keep it as a draft')}</button>`;
  }

  private renderLock({ files, items }: ImportReport) {
    const locked = files.filter(isLocked);
    if (locked.length === 0) return nothing;
    const unlock = ({ detail }: CustomEvent<string>) => this.preview(detail);
    return html`<ab-unlock-form .names=${locked.map(({ name }) => name)} ?othersOpen=${items.length > 0} ?disabled=${this.importing} @ab-unlock=${unlock}></ab-unlock-form>`;
  }

  private renderReport(report: ImportReport) {
    const { files, items } = report;
    const refusals = files.map((file, at) =>
      isRefused(file) ? refusal(file, this.renderWayOut(this.files[at], file.error)) : nothing,
    );
    const skipped = files.flatMap((file) => file.skipped ?? []);
    return html`${refusals}${leftOut(skipped)} ${this.renderLock(report)}
      ${
        items.length > 0
          ? html`<ab-import-preview .items=${items} .choices=${this.choices} ?disabled=${this.importing} @ab-choose=${this.choose}></ab-import-preview>`
          : nothing
      }`;
  }

  protected override render() {
    const { report, error, importing } = this;
    // An import first waits for a preview that is being brought up to date.
    const progress: Progress | undefined =
      this.progress ?? (importing ? { stage: 'checking', fraction: 0 } : undefined);
    const close = () => {
      this.open = false;
    };
    return html`<dialog><ab-dialog .heading=${this.heading} .open=${this.open} @close=${this.closed}>
      ${this.renderSource(importing)}
      <div class="content stack" tabindex="0" autofocus role="group" aria-label=${t('Preview')} aria-live="polite" aria-busy=${progress !== undefined}>
        ${this.changed ? banner('info', t('Something has changed on this device. This is what the import does now.')) : nothing}
        ${error ? errorBanner(error, () => this.preview()) : nothing}
        ${error && this.interrupted ? html`<p>${t('Whatever was imported before this is whole. Importing the same files again adds the rest.')}</p>` : nothing}
        ${report ? this.renderReport(report) : nothing}
      </div>
      ${progress ? html`<div slot="actions" class="grow">${progressBar(progress)}</div>` : nothing}
      <button slot="actions" @click=${close}>${importing ? t('Hide') : t('Cancel')}</button>
      ${
        report?.items.length
          ? html`<button slot="actions" class="primary" aria-disabled=${Boolean(progress ?? error)} @click=${this.import}>${t('Import')}</button>`
          : nothing
      }
    </ab-dialog></dialog>`;
  }
}

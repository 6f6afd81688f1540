import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { languageName } from '../../../messages/language-name.js';
import { t, texts } from '../../../messages/t.js';
import { wordProblem } from '../../../messages/word-problem.js';
import type { Workflow } from '../../../workflow/format.js';
import { hasText } from '../../../workflow/optional.js';
import { nameOf } from '../../../workflow/reading.js';
import { problemsOfTranslation } from '../../../workflow/review/translations.js';
import { originalLanguage } from '../../../workflow/texts/dictionary.js';
import type { Role, TextSite } from '../../../workflow/texts/sites.js';
import type { Dialog } from '../../ui/dialog.js';
import '../../ui/dialog.js';
import { AppElement } from '../../ui/element.js';
import { formatList } from '../../ui/format.js';
import { badge } from '../../ui/marks.js';
import { EditEvent } from '../events.js';
import { type Row, rowsOf, withTranslation } from './edits.js';
import { asStored, asWritten, isComputed } from './written.js';

const PAGE = 100;

const ROLES: Readonly<Record<Role, string>> = texts({
  name: 'Name',
  description: 'Description',
  title: 'Title',
  body: 'Instructions',
  caption: 'Values to show',
  message: 'Message',
  label: 'Label',
  help: 'Help',
  option: 'Option',
  invalidMessage: 'Message',
  unit: 'Unit',
  itemLabel: 'Name',
  button: 'Button',
});

export function progressOf(rows: readonly Row[]): string {
  const outdated = rows.filter(({ was }) => was !== undefined).length;
  const missing = rows.filter(({ isDone }) => !isDone).length - outdated;
  const parts = [
    ...(missing > 0
      ? [t('{count, plural, one {# text is missing} other {# texts are missing}}', { count: missing })]
      : []),
    ...(outdated > 0
      ? [t('{count, plural, one {# text is out of date} other {# texts are out of date}}', { count: outdated })]
      : []),
  ];
  return parts.length > 0 ? formatList(parts, 'none') : t('All translated');
}

const headingOf = ({ node, edge }: TextSite) => (node ? nameOf(node) : edge ? t('Paths') : t('The workflow'));

/**
 * Every text of a workflow beside its translation into one language.
 *
 * @fires workflow-edit
 * @fires dismiss - It has closed.
 */
@customElement('ab-translate-dialog')
export class TranslateDialog extends AppElement {
  static override styles = css`
    dialog { --dialog-width: 60rem; }
    h3 { padding-top: var(--space-3); border-top: 1px solid var(--line); }
    .pair { display: grid; gap: var(--space-1) var(--space-4); grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); align-items: start; }
    .original { display: block; font-weight: 400; white-space: pre-wrap; overflow-wrap: anywhere; }
    textarea { width: 100%; min-height: var(--target); resize: none; field-sizing: content; }
    .fault { color: var(--danger); }
  `;

  /** The whole workflow. */
  @property({ attribute: false }) workflow!: Workflow;
  @property() tag = '';
  /** While only unfinished texts are shown: those that were, when that was asked for. A row stays as it is typed in. */
  @state() private unfinished: ReadonlySet<string> | undefined;
  @state() private shown = PAGE;
  @query('ab-dialog') private dialog!: Dialog;

  /** What was last typed, which keeps its own spelling for as long as it stands for the translation. */
  private typed = { key: '', text: '' };

  private write({ key, site }: Row, text: string): void {
    this.typed = { key, text };
    const workflow = withTranslation(this.workflow, this.tag, key, asStored(site, text));
    // Shown at once: a render with the old text in between would move the caret.
    this.workflow = workflow;
    this.dispatchEvent(new EditEvent({ workflow, label: t('Translate'), mergeKey: JSON.stringify([this.tag, key]) }));
  }

  private textOf({ key, site, translation }: Row): string {
    const written = asWritten(site, translation);
    const isTyped = key === this.typed.key && asWritten(site, asStored(site, this.typed.text)) === written;
    return isTyped ? this.typed.text : written;
  }

  private renderNotes(row: Row) {
    const { site, translation, was } = row;
    if (was !== undefined) {
      return html`<p class="small">${badge(t('Out of date'), 'warning')} ${t('It was made for “{text}”.', { text: asWritten({ ...site, text: was }) })}</p>
        <button class="small" @click=${() => this.write(row, this.textOf(row))}>${t('It is still right')}</button>`;
    }
    if (!hasText(translation)) return badge(t('Missing'), 'warning');
    const problems = problemsOfTranslation(this.tag, site, translation);
    return problems.map(({ message }) => html`<p class="small fault">${wordProblem(message)}</p>`);
  }

  private renderRow(row: Row, index: number, rows: readonly Row[]) {
    const { site } = row;
    const previous = rows[index - 1]?.site;
    const opensGroup = !previous || previous.node?.id !== site.node?.id || !previous.edge !== !site.edge;
    const direction = isComputed(site) ? 'ltr' : 'auto';
    const typed = ({ target }: Event) => target instanceof HTMLTextAreaElement && this.write(row, target.value);
    return html`${opensGroup ? html`<h3>${headingOf(site)}</h3>` : nothing}
      <div class="pair">
        <div>
          <p class="small muted" id="role-${index}">${ROLES[site.role]}</p>
          <label class="original" for="text-${index}" lang=${originalLanguage(this.workflow)} dir=${direction}>${asWritten(site)}</label>
        </div>
        <div>
          <textarea id="text-${index}" rows="1" lang=${this.tag} dir=${direction} aria-describedby="role-${index} notes-${index}"
            .value=${live(this.textOf(row))} @input=${typed}></textarea>
          <div id="notes-${index}">${this.renderNotes(row)}</div>
        </div>
      </div>`;
  }

  protected override render() {
    const all = rowsOf(this.workflow, this.tag);
    const rows = all.filter(({ key }) => this.unfinished?.has(key) ?? true);
    const filter = () => {
      this.unfinished = this.unfinished ? undefined : new Set(all.flatMap(({ key, isDone }) => (isDone ? [] : key)));
    };
    const showMore = () => {
      this.shown += PAGE;
    };
    const close = () => {
      this.dialog.open = false;
    };
    const heading = t('Translate into {language}', { language: languageName(this.tag) });
    const hasValues = all.some(({ site }) => asWritten(site).includes('${'));
    return html`<dialog><ab-dialog heading=${heading} open @close=${() => this.emit('dismiss')}>
      <div class="stack">
        <p>${progressOf(all)}</p>
        <label class="choice"><input type="checkbox" .checked=${this.unfinished !== undefined} @change=${filter}>${t('Only what is missing or out of date')}</label>
        ${hasValues ? html`<p class="small muted">${t('Copy each value, such as {example}, into its place in your sentence.', { example: '${…}' })}</p>` : nothing}
        ${repeat(
          rows.slice(0, this.shown),
          ({ key }) => key,
          (row, index) => this.renderRow(row, index, rows),
        )}
        ${rows.length > this.shown ? html`<div><button @click=${showMore}>${t('Show more')}</button></div>` : nothing}
      </div>
      <button slot="actions" class="primary" @click=${close}>${t('Done')}</button>
    </ab-dialog></dialog>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-translate-dialog': TranslateDialog;
  }
}

import { css, html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { language } from '../../../messages/language.js';
import { languageName } from '../../../messages/language-name.js';
import { t } from '../../../messages/t.js';
import type { Workflow } from '../../../workflow/format.js';
import { LIMITS } from '../../../workflow/limits.js';
import { originalLanguage } from '../../../workflow/texts/dictionary.js';
import { AppElement } from '../../ui/element.js';
import { icon } from '../../ui/icons.js';
import { EditEvent } from '../events.js';
import { languageChoices } from './choices.js';
import { rowsOf, withDictionary } from './edits.js';
import { progressOf } from './translate-dialog.js';

/**
 * A workflow's languages, with how far each is translated.
 *
 * @fires workflow-edit
 */
@customElement('ab-workflow-languages')
export class WorkflowLanguages extends AppElement {
  static override styles = css`
    ul { padding: 0; list-style: none; }
    .row { flex-wrap: nowrap; }
  `;

  /** The whole workflow. */
  @property({ attribute: false }) workflow!: Workflow;
  @state() private adding = '';
  @state() private translating: string | undefined;

  /** An author who has not said is taken to write in the language of their screens. */
  private get original(): string {
    const { workflow } = this;
    return workflow.translations ? originalLanguage(workflow) : (workflow.language ?? language.tag);
  }

  private edit(workflow: Workflow, label: string): void {
    this.dispatchEvent(new EditEvent({ workflow, label }));
  }

  private add(): void {
    const { adding: tag } = this;
    if (!tag) return;
    this.edit(withDictionary({ ...this.workflow, language: this.original }, tag, {}), t('Add a language'));
    this.adding = '';
    this.translating = tag;
  }

  private renderSelect(
    id: string,
    label: string,
    value: string,
    barred: readonly string[],
    choose: (tag: string) => void,
  ) {
    const choices = languageChoices(value ? [value] : []).filter(([tag]) => tag === value || !barred.includes(tag));
    return html`<div class="field">
      <label for=${id}>${label}</label>
      <select id=${id} @change=${({ target }: Event) => target instanceof HTMLSelectElement && choose(target.value)}>
        ${value ? nothing : html`<option value="" .selected=${live(true)}>${t('Choose a language')}</option>`}
        ${choices.map(([tag, name]) => html`<option value=${tag} .selected=${live(tag === value)}>${name}</option>`)}
      </select>
    </div>`;
  }

  private renderLanguage(tag: string) {
    const name = languageName(tag);
    const translate = () => {
      this.translating = tag;
    };
    const remove = t('Remove {name}', { name });
    return html`<li class="row">
      <div class="grow"><strong>${name}</strong><p class="small muted">${progressOf(rowsOf(this.workflow, tag))}</p></div>
      <button class="small" aria-label=${t('Translate into {language}', { language: name })} @click=${translate}>${t('Translate')}</button>
      <button class="quiet small icon-only" aria-label=${remove} @click=${() => this.edit(withDictionary(this.workflow, tag, undefined), remove)}>${icon('close')}</button>
    </li>`;
  }

  protected override render() {
    const { workflow, original, adding, translating } = this;
    const tags = Object.keys(workflow.translations ?? {});
    const writtenIn = (tag: string) => this.edit({ ...workflow, language: tag }, t('Written in'));
    const offer = (tag: string) => {
      this.adding = tag;
    };
    const closed = () => {
      this.translating = undefined;
    };
    return html`<div class="stack">
      ${this.renderSelect('original', t('Written in'), original, tags, writtenIn)}
      ${tags.length > 0 ? html`<ul class="stack tight">${tags.map((tag) => this.renderLanguage(tag))}</ul>` : nothing}
      ${tags.length < LIMITS.translations ? this.renderSelect('adding', t('Add a language'), adding, [original, ...tags], offer) : nothing}
      ${adding ? html`<div><button @click=${this.add}>${t('Translate into {language}', { language: languageName(adding) })}</button></div>` : nothing}
      <p class="small muted">${t('Each person sees their own language, and the original where a translation is missing.')}</p>
      ${translating === undefined ? nothing : html`<ab-translate-dialog .workflow=${workflow} .tag=${translating} @dismiss=${closed}></ab-translate-dialog>`}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-workflow-languages': WorkflowLanguages;
  }
}

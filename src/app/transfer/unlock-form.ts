import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { AppElement } from '../ui/element.js';
import { formatList } from '../ui/format.js';
import { icon } from '../ui/icons.js';

const MOST_NAMED = 3;

/**
 * Asks for a passphrase for the files of an import that are still locked.
 *
 * @fires ab-unlock - The detail is the passphrase. Reply with `answer`.
 */
@customElement('ab-unlock-form')
export class UnlockForm extends AppElement {
  static override styles = css`
    .row { flex-wrap: nowrap; }
    button { flex: none; }
  `;

  /** The names of the locked files. */
  @property({ attribute: false }) names: readonly string[] = [];
  /** Some other files can be imported already. */
  @property({ type: Boolean }) othersOpen = false;
  @property({ type: Boolean }) disabled = false;
  @state() private refusal: string | undefined;

  @query('input') private input!: HTMLInputElement;
  private tried = '';

  /** Shows why the passphrase was refused or, if it was not, makes room for the next. What was typed since stays. */
  answer(refusal: string | undefined): void {
    if (this.input.value !== this.tried) return;
    this.refusal = refusal;
    if (refusal === undefined) this.input.value = '';
    else this.input.select();
  }

  async focusField(): Promise<void> {
    await this.updateComplete;
    this.input.focus();
  }

  private submit(event: Event): void {
    event.preventDefault();
    this.refusal = undefined;
    this.tried = this.input.value;
    this.emit('ab-unlock', this.tried);
  }

  protected override render() {
    const { names, othersOpen, refusal } = this;
    const files =
      names.length > MOST_NAMED
        ? t('{count, plural, one {# file} other {# files}}', { count: names.length })
        : formatList(names);
    const corrected = () => {
      this.refusal = undefined;
    };
    return html`<form class="field" @submit=${this.submit}>
      <label for="passphrase">${t('Passphrase')}</label>
      <p class="help" id="locked">
        ${t('{count, plural, one {{files} is encrypted.} other {{files} are encrypted. If their passphrases differ, enter one after another.}}', { count: names.length, files })}
        ${othersOpen ? t('You can import the rest first, and will then be asked again.') : nothing}
      </p>
      <div class="row">
        <input id="passphrase" type="password" autocomplete="off" required aria-invalid=${refusal !== undefined} aria-describedby="locked wrong" @input=${corrected} />
        <button class=${othersOpen ? '' : 'primary'} ?disabled=${this.disabled}>${icon('lock')}${t('Unlock')}</button>
      </div>
      <p class="error" id="wrong" role="alert">${refusal}</p>
    </form>`;
  }
}

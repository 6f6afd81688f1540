import { html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { rich, t } from '../../messages/t.js';
import { AppElement } from '../ui/element.js';
import { strong } from '../ui/inline.js';
import './join-card.js';

/** The ways into a team, for a device that is in none. */
@customElement('ab-team-outside')
export class Outside extends AppElement {
  @state() private text = '';
  @query('#code') private code!: HTMLTextAreaElement;

  private look(event: Event): void {
    event.preventDefault();
    this.text = this.code.value.trim();
  }

  protected override render() {
    // Not translated: a command.
    const command = `anabranch team setup https://db.example.org/crew --name "Our crew" --origin ${location.origin}`;
    return html`<div class="stack">
      <form class="card stack" @submit=${this.look}>
        <div class="field">
          <label for="code">${t('Invitation or recovery key')}</label>
          <textarea id="code" rows="3" required autocomplete="off" autocapitalize="none" spellcheck="false" aria-describedby="help"></textarea>
          <p class="help" id="help">${t('Paste the link that an admin sent you, or scan their QR code with your camera.')}</p>
        </div>
        <div class="row"><button class=${this.text ? '' : 'primary'}>${t('Continue')}</button></div>
      </form>
      ${this.text ? html`<ab-team-join .text=${this.text}></ab-team-join>` : nothing}
      <details class="card">
        <summary>${t('Set up a new team')}</summary>
        <div class="stack tight">
          <p>${t('A team needs an Apache CouchDB server, which passes work on and cannot read it. On a computer, run this with your server’s address:')}</p>
          <pre>${command}</pre>
          <p>${rich('It prints the team’s <strong>recovery key</strong>, once. Paste that above to become the first admin.', { strong })}</p>
          <p>${t('Then keep the key on paper or in a password manager. It makes anyone an admin, and is the only way back in if every admin’s device is lost.')}</p>
        </div>
      </details>
    </div>`;
  }
}

// All that a device in a team adds to the shell. Outside a team it is never loaded.
import { css, html } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { TeamStatus } from '../../protocol/team.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import { statusWords } from './status-words.js';

export { followRoster } from './profiles.js';

/** One line above every screen, which keeps its height so that nothing moves under the hand. */
@customElement('ab-team-status')
export class TeamStatusLine extends AppElement {
  static override styles = css`
    a {
      display: flex; align-items: center; gap: var(--space-2); min-height: 2rem; padding-inline: var(--space-4);
      border-block-end: 1px solid var(--line); color: var(--text); text-decoration: none; outline-offset: -2px;
    }
    a:is(.warning, .danger) { background: var(--tone-soft); }
    .icon { color: var(--tone, var(--muted)); }
    .name { flex: 1 1 0; overflow: hidden; text-align: end; text-overflow: ellipsis; white-space: nowrap; }
  `;

  @property({ attribute: false }) status!: TeamStatus;

  protected override render() {
    const { words, tone, symbol } = statusWords(this.status);
    const { teamName, trouble } = this.status;
    // Only trouble is read out, since the count changes with every answer.
    const spoken = trouble ? statusWords({ ...this.status, waiting: 0 }).words : '';
    return html`<a class="small no-print ${tone}" href=${paths.team()}>${icon(symbol)}<span>${words}</span> <span class="name muted">${teamName}</span></a>
      <span class="visually-hidden no-print" role="status">${spoken && t('Team: {spoken}', { spoken })}</span>`;
  }
}

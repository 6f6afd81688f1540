import { html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import '../ui/page-header.js';
import './join-card.js';
import { isTurnedAway } from './standing.js';

/** Where an invitation's link leads. */
@customElement('ab-join-page')
export class JoinPage extends AppElement {
  @property({ attribute: false }) code = '';

  private readonly status = new Live(this, { topics: [], load: () => this.app.engine.getTeamStatus() });

  private renderBody() {
    const { value: status, loading, error } = this.status;
    if (error) return errorBanner(error, () => this.status.refresh());
    if (loading) return nothing;
    if (!status || isTurnedAway(status)) return html`<ab-team-join linked .text=${this.code}></ab-team-join>`;
    return html`<ab-empty class="card" icon="group" heading=${t('This device is already in {teamName}', { teamName: status.teamName })}>
      ${t('A device is in one team at a time. The invitation has not been used just now.')}
      <a slot="actions" class="button primary" href=${paths.inbox()}>${t('See open tasks')}</a>
      <a slot="actions" class="button" href=${paths.team()}>${t('See the team')}</a>
    </ab-empty>`;
  }

  protected override render() {
    return html`<ab-page-header heading=${t('Join a team')}></ab-page-header>${this.renderBody()}`;
  }
}

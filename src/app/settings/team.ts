import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';

/** The way to the team's screens, which load only when they are opened. */
@customElement('ab-team-settings')
export class TeamSettings extends AppElement {
  private readonly status = new Live(this, { topics: ['team'], load: () => this.app.engine.getTeamStatus() });

  protected override render() {
    const { value: status, loading } = this.status;
    if (loading) return nothing;
    return html`<div class="stack tight">
      <p class="help">${status ? t('This device’s team is {teamName}.', { teamName: status.teamName }) : t('In a team, work moves between devices by itself, with no files.')}</p>
      <div class="row"><a class="button" href=${paths.team()}>${status ? t('See the team') : t('Join or set up a team')}</a></div>
    </div>`;
  }
}

import { html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { rich, t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { Team, TeamStatus } from '../../protocol/team.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime } from '../ui/format.js';
import { strong } from '../ui/inline.js';
import { banner } from '../ui/marks.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import '../ui/page-header.js';
import { confirmAbout } from '../ui/questions.js';
import './devices.js';
import { askInForm, textOf } from './form-dialog.js';
import './office.js';
import './outside.js';
import './people.js';
import { isTurnedAway } from './standing.js';
import { statusWords } from './status-words.js';
import './workflows.js';

function explain({ state, waiting, trouble }: TeamStatus): string {
  if (trouble) return wordProblem(trouble.message);
  if (state === 'joining')
    return t(
      'An admin’s device or the office lets this one in, as soon as one of them is online. If it was in the team before, an admin must first remove it under Devices.',
    );
  if (state === 'catching-up') return t('This device is fetching the team’s work.');
  if (waiting > 0)
    return t(
      '{waiting, plural, one {# answer or change is} other {# answers or changes are}} saved here, and not yet confirmed. Nothing needs doing.',
      { waiting },
    );
  return t('This device is in step with the team.');
}

/** The ways into a team or, on a device that is in one, how it stands and who belongs. */
@customElement('ab-team-page')
export class TeamPage extends AppElement {
  @state() private checking = false;

  private readonly standing = new Live(this, {
    topics: ['team'],
    load: async () => {
      const status = await this.app.engine.getTeamStatus();
      return { status, team: status && (await this.app.engine.getTeam()) };
    },
  });

  private async check(): Promise<void> {
    if (this.checking) return;
    this.checking = true;
    try {
      const status = await this.app.engine.syncTeam();
      if (status) this.app.toast(`${statusWords(status).words}.`, { tone: 'info' });
    } catch (error) {
      this.app.toastError(error);
    }
    this.checking = false;
  }

  private async leave(): Promise<void> {
    const agreed = await confirmAbout(this.app, ['team'], async () => {
      const status = await this.app.engine.getTeamStatus();
      if (!status) return t('This device has left the team already.');
      const { teamName, waiting, isOffice, people } = status;
      const body = html`<p>${t('What is on this device stays, and nothing more comes or goes. Ask an admin to remove it from the roster too. To come back it needs that, and a new invitation.')}</p>
        ${waiting > 0 ? html`<p>${rich('<strong>{waiting, plural, one {# answer or change is} other {# answers or changes are}} not yet confirmed</strong>, and may then reach the team only as a file.', { strong, waiting })}</p>` : nothing}
        ${isOffice ? html`<p><strong>${t('It is the office.')}</strong> ${t('Name another first, or the team’s work waits.')}</p>` : nothing}
        ${people.some(({ role }) => role === 'admin') ? html`<p>${t('If no other admin has a device, only the recovery key can invite anyone.')}</p>` : nothing}`;
      return { heading: t('Leave {teamName}?', { teamName }), body, action: t('Leave'), danger: true };
    });
    if (agreed) await this.app.engine.leaveTeam();
  }

  private recover(): void {
    askInForm(this.app, {
      heading: t('Use the recovery key'),
      fields: html`<p>${t('After the server was wiped and set up again, this gives every device its access back.')}</p>
        <label class="field">${t('Recovery key')} <textarea name="key" rows="3" required autocomplete="off" autocapitalize="none" spellcheck="false"></textarea></label>`,
      action: t('Use it'),
      save: (entered) => this.app.engine.joinTeam(textOf(entered, 'key'), { name: this.app.profile.name }),
    });
  }

  private renderStatus(status: TeamStatus) {
    const check = html`<button class="small" aria-disabled=${this.checking} @click=${this.check}>${t('Check now')}</button>`;
    return banner(statusWords(status).tone, explain(status), isTurnedAway(status) ? undefined : check);
  }

  private renderRefusals({ refusals, devices }: Team) {
    if (refusals.length === 0) return nothing;
    const from = (id: string | undefined) => devices.find((device) => device.id === id)?.label;
    return html`<details class="card">
      <summary>${t('Refused lately')}</summary>
      <ul class="list" aria-label=${t('Refused lately')}>
        ${refusals.map(
          ({ at, device, message }) => html`<li><div class="grow">
            <p>${wordProblem(message)}</p>
            <p class="small muted">${from(device) === undefined ? formatDateTime(at) : t('{date}, in the name of “{name}”', { date: formatDateTime(at), name: from(device) })}</p>
          </div></li>`,
        )}
      </ul>
    </details>`;
  }

  private renderTeam(team: Team) {
    const { member, name } = this.app.profile;
    const admin = member?.role === 'admin';
    const isStranger = !member && this.app.people.value.profiles.some((profile) => profile.member);
    return html`${isStranger ? banner('warning', t('{name} is not in the team. Switch to another profile to do the team’s work.', { name })) : nothing}
      <ab-team-people .team=${team} .admin=${admin}></ab-team-people>
      <ab-team-workflows .team=${team}></ab-team-workflows>
      <ab-team-office .team=${team} .admin=${admin}></ab-team-office>
      <ab-team-devices .team=${team} .admin=${admin}></ab-team-devices>
      ${this.renderRefusals(team)}
      <p class="small muted">${t('The team’s server is {url}', { url: team.url })}</p>`;
  }

  protected override render() {
    const { value, error } = this.standing;
    const { status, team } = value ?? {};
    const items: MenuItem[] = [
      {
        label: t('Leave the team'),
        icon: 'cancelled',
        danger: true,
        run: () => this.leave().catch(this.app.toastError),
      },
    ];
    if (this.app.profile.member?.role === 'admin')
      items.unshift({ label: t('Use the recovery key'), icon: 'lock', run: () => this.recover() });
    const isOutside = value && (!status || isTurnedAway(status));
    return html`
      <ab-page-header .heading=${status?.teamName ?? (value || error ? t('Team') : '')} back=${paths.settings()}>
        ${status ? html`<ab-menu slot="actions" .items=${items}></ab-menu>` : nothing}
      </ab-page-header>
      <div class="stack">
        ${error ? errorBanner(error, () => this.standing.refresh()) : nothing} ${status ? this.renderStatus(status) : nothing}
        ${isOutside ? html`<ab-team-outside></ab-team-outside>` : team ? this.renderTeam(team) : nothing}
      </div>
    `;
  }
}

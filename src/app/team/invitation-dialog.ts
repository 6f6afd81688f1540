import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Invitation, InvitationRequest, Team, TeamDevice } from '../../protocol/team.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { appAddress, isLoopback } from '../links/address.js';
import { qrCode } from '../links/qr-code.js';
import { copyText, hasShareSheet, openShareSheet } from '../links/share-text.js';
import { paths } from '../paths.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { formatDateTime } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { banner } from '../ui/marks.js';

/** Shows an invitation, for the only time, until it is taken up. */
const KEEP = 'anabranch keep office --join'; // Not translated: a command.

@customElement('ab-invitation-dialog')
class InvitationDialog extends AppElement {
  static override styles = css`
    .code { width: min(100%, 15rem); margin-inline: auto; line-height: 0; }
  `;

  @property({ attribute: false }) invitation!: Invitation;
  /** Whom it is for. */
  @property() invited = '';
  @property({ attribute: false }) isInvited!: (device: TeamDevice) => boolean;
  @property({ type: Boolean }) forOffice = false;
  @state() private open = true;
  @query('input') private field!: HTMLInputElement | null;

  private readonly team = new Live(this, { topics: ['team'], load: () => this.app.engine.getTeam() });

  private get link(): string {
    return appAddress() + paths.join(this.invitation.code);
  }

  private async copy(): Promise<void> {
    if (await copyText(this.app, this.link, this.field)) this.app.toast(t('Copied.'));
  }

  private async share(): Promise<void> {
    const text = t('Open this on your device to join {name}:', { name: this.team.value?.name ?? t('the team') });
    if ((await openShareSheet({ text, url: this.link })) === 'failed') await this.copy();
  }

  private renderOpen(team: Team | undefined) {
    const { code, expiresAt } = this.invitation;
    const needsThisDevice = team && (team.office === undefined || team.office === team.thisDevice);
    return html`<div class="stack">
        ${isLoopback() ? banner('warning', t('This app is at an address that only this computer can open, so the link works on no other device.')) : nothing}
        <div class="code">${qrCode(this.link, t('QR code of the invitation for {invited}', { invited: this.invited }))}</div>
        <label class="field">${t('Invitation link')} <input readonly .value=${this.link} @focus=${() => this.field?.select()} /></label>
        <p class="small">${t('Whoever opens it first joins as {invited}, so send it privately. It works until {date}, and is not shown again.', { invited: this.invited, date: formatDateTime(expiresAt) })}
          ${needsThisDevice ? t('They are let in while this app is open.') : nothing}</p>
        ${this.forOffice ? html`<p class="small">${t('Open it in a browser that stays open, or run this on a computer that stays on:')}</p><pre>${KEEP} ${code}</pre>` : nothing}
      </div>
      <button slot="actions" class=${hasShareSheet() ? '' : 'primary'} autofocus @click=${this.copy}>${icon('copy')}${t('Copy')}</button>
      ${hasShareSheet() ? html`<button slot="actions" class="primary" @click=${this.share}>${icon('share')}${t('Share')}</button>` : nothing}`;
  }

  private renderClosed({ devices }: Team) {
    const close = () => {
      this.open = false;
    };
    const joined = devices.some(this.isInvited);
    return html`<div role="status">${joined ? banner('success', t('A device has joined as {invited}.', { invited: this.invited })) : banner('warning', t('This invitation is no longer open.'))}</div>
      <button slot="actions" class="primary" @click=${close}>${t('Done')}</button>`;
  }

  protected override render() {
    const team = this.team.value;
    const isClosed = team && !team.invitations.some(({ id }) => id === this.invitation.id);
    return html`<dialog><ab-dialog heading=${t('Invitation for {invited}', { invited: this.invited })} .open=${this.open} @close=${() => this.remove()}>
      ${isClosed ? this.renderClosed(team) : this.renderOpen(team)}
    </ab-dialog></dialog>`;
  }
}

export async function invite(app: AppContext, request: InvitationRequest, invited: string): Promise<void> {
  const known = new Set((await app.engine.getTeam())?.devices.map(({ id }) => id));
  const isInvited = ({ id, people }: TeamDevice) => !known.has(id) && String(people) === String(request.people);
  const invitation = await app.engine.inviteToTeam(request);
  app.overlay.append(
    Object.assign(new InvitationDialog(), { invitation, invited, isInvited, forOffice: request.office === true }),
  );
}

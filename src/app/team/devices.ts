import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { keyLabel } from '../../crypto/key-id.js';
import { rich, t } from '../../messages/t.js';
import type { OpenInvitation, TeamDevice } from '../../protocol/team.js';
import { formatDateTime, timeAgo } from '../ui/format.js';
import { badge } from '../ui/marks.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { askInForm, textOf, textsOf } from './form-dialog.js';
import { TeamSection } from './section.js';
import { namesOf, presentDevices } from './standing.js';

/** The roster's devices, and the invitations that are out. */
@customElement('ab-team-devices')
export class TeamDevices extends TeamSection {
  private edit({ id, label, people }: TeamDevice): void {
    askInForm(this.app, {
      heading: t('Edit “{label}”', { label }),
      fields: html`<label class="field">${t('Name of the device')} <input name="label" required maxlength="100" autocomplete="off" value=${label} /></label>
        <fieldset aria-describedby="shared">
          <legend>${t('Who works on it')}</legend>
          <p class="help" id="shared">${t('People who share a device can answer as each other, and a report says that it was shared.')}</p>
          ${this.team.people.map(
            (person) =>
              html`<label class="choice"><input type="checkbox" name="people" value=${person.id} ?checked=${people.includes(person.id)} />${person.name}</label>`,
          )}
        </fieldset>`,
      action: t('Save'),
      save: (entered) =>
        this.app.engine.editRoster({
          type: 'device',
          id,
          label: textOf(entered, 'label'),
          people: textsOf(entered, 'people'),
        }),
    });
  }

  private async removeDevice({ id, label }: TeamDevice): Promise<void> {
    const agreed = await this.confirm((team) => {
      if (!presentDevices(team).some((device) => device.id === id))
        return t('“{label}” is removed already.', { label });
      const body = html`<p>${t('It gets nothing new, and answers that it has not yet sent count only with an operator’s consent. What is stored on it stays there.')}</p>
        ${id === team.office ? html`<p>${t('It is the office, so its instances wait until you name another.')}</p>` : nothing}`;
      return { heading: t('Remove “{label}”?', { label }), body, action: t('Remove'), danger: true };
    });
    if (agreed) await this.app.engine.editRoster({ type: 'remove-device', id });
  }

  private renderDevice(device: TeamDevice) {
    const { id, label, people, key, heardAt, removedAt } = device;
    const names = namesOf(this.team, people);
    const isHere = id === this.team.thisDevice;
    const items: MenuItem[] = [{ label: t('Edit'), icon: 'edit', run: () => this.edit(device) }];
    if (!isHere)
      items.push({ label: t('Remove'), icon: 'trash', danger: true, run: this.act(() => this.removeDevice(device)) });
    return html`<li>
      <div class="grow">
        <p><strong>${label}</strong> ${isHere ? badge(t('This device')) : nothing} ${id === this.team.office ? badge(t('Office'), 'accent', 'home') : nothing}</p>
        ${names && names !== label ? html`<p class="small">${names}</p>` : nothing}
        ${removedAt !== undefined ? html`<p class="small muted">${rich('Removed {when}', { when: timeAgo(removedAt) })}</p>` : heardAt !== undefined && !isHere ? html`<p class="small muted">${rich('Last heard from {when}', { when: timeAgo(heardAt) })}</p>` : nothing}
        <p class="small muted">${t('Key {keyLabel}', { keyLabel: keyLabel(key) })}</p>
      </div>
      ${this.admin && removedAt === undefined ? html`<ab-menu label=${t('More for the device {label}', { label })} .items=${items}></ab-menu>` : nothing}
    </li>`;
  }

  private renderInvitation({ id, label, expiresAt }: OpenInvitation) {
    const withdraw = this.act(() => this.app.engine.editRoster({ type: 'revoke-invitation', id }));
    return html`<li>
      <div class="grow">
        <p><strong>${label}</strong> ${badge(t('Invited'), 'info')}</p>
        <p class="small muted">${expiresAt > Date.now() ? t('Until') : t('Expired on')} ${formatDateTime(expiresAt)}</p>
      </div>
      ${this.admin ? html`<button class="small" aria-label=${t('Withdraw the invitation for {label}', { label })} @click=${withdraw}>${t('Withdraw')}</button>` : nothing}
    </li>`;
  }

  protected override render() {
    const { devices, invitations } = this.team;
    const present = presentDevices(this.team).sort((a, b) => a.label.localeCompare(b.label));
    const removed = devices.filter((device) => !present.includes(device));
    return html`<section class="card stack">
      <h2>${t('Devices')}</h2>
      <ul class="list" aria-label=${t('Devices')}>
        ${repeat(
          present,
          ({ id }) => id,
          (device) => this.renderDevice(device),
        )}
        ${repeat(
          invitations,
          ({ id }) => id,
          (invitation) => this.renderInvitation(invitation),
        )}
      </ul>
      ${removed.length > 0 ? html`<details><summary>${t('Removed devices')}</summary><ul class="list" aria-label=${t('Removed devices')}>${removed.map((device) => this.renderDevice(device))}</ul></details>` : nothing}
    </section>`;
  }
}

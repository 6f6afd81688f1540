import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { rich, t } from '../../messages/t.js';
import { strong } from '../ui/inline.js';
import { askInForm, textOf } from './form-dialog.js';
import { invite } from './invitation-dialog.js';
import { TeamSection } from './section.js';
import { presentDevices } from './standing.js';

/** Stand beside the devices' ids in the choice of an office. */
const NEW = ':new';
const NONE = '';

@customElement('ab-team-office')
export class TeamOffice extends TeamSection {
  private choose(): void {
    const { office, thisDevice } = this.team;
    const devices = presentDevices(this.team).map(({ id, label }) => [
      id,
      id === thisDevice ? t('{label} (this device)', { label }) : label,
    ]);
    const choices = [
      [NEW, t('A new device, by invitation')],
      ...devices,
      ...(office === undefined ? [] : [[NONE, t('No office')]]),
    ];
    askInForm(this.app, {
      heading: t('Name the office'),
      fields: html`<p>${t('Choose a device that stays on. The team’s instances are handed to it, and wait whenever it is off.')}</p>
        <label class="field">${t('Office')}
          <select name="office">${choices.map(([value, label]) => html`<option value=${value ?? ''} ?selected=${value === office}>${label}</option>`)}</select>
        </label>`,
      action: t('Continue'),
      save: async (entered) => {
        const device = textOf(entered, 'office');
        if (device === NEW) await invite(this.app, { people: [], label: t('Office'), office: true }, t('the office'));
        else if (device !== office)
          await this.app.engine.editRoster({ type: 'office', device: device === NONE ? null : device });
      },
    });
  }

  private describe() {
    const { office, thisDevice, devices } = this.team;
    if (office === undefined)
      return t('There is none. Each instance moves on only while the device that started it is open.');
    if (office === thisDevice)
      return t('This device confirms answers, keeps deadlines and runs actions. Keep the app open here.');
    const device = devices.find(({ id }) => id === office)?.label;
    return rich('<strong>{device}</strong> confirms answers, keeps deadlines and runs actions.', { strong, device });
  }

  protected override render() {
    const action = this.team.office === undefined ? t('Name the office') : t('Change the office');
    return html`<section class="card stack tight">
      <h2>${t('The office')}</h2>
      <p>${this.describe()}</p>
      ${this.admin ? html`<div class="row"><button @click=${this.choose}>${action}</button></div>` : nothing}
    </section>`;
  }
}

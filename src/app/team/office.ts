import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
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
      id === thisDevice ? `${label} (this device)` : label,
    ]);
    const choices = [
      [NEW, 'A new device, by invitation'],
      ...devices,
      ...(office === undefined ? [] : [[NONE, 'No office']]),
    ];
    askInForm(this.app, {
      heading: 'Name the office',
      fields: html`<p>Choose a device that stays on. The team’s instances are handed to it, and wait whenever it is off.</p>
        <label class="field">Office
          <select name="office">${choices.map(([value, label]) => html`<option value=${value ?? ''} ?selected=${value === office}>${label}</option>`)}</select>
        </label>`,
      action: 'Continue',
      save: async (entered) => {
        const device = textOf(entered, 'office');
        if (device === NEW) await invite(this.app, { people: [], label: 'Office', office: true }, 'the office');
        else if (device !== office)
          await this.app.engine.editRoster({ type: 'office', device: device === NONE ? null : device });
      },
    });
  }

  private describe() {
    const { office, thisDevice, devices } = this.team;
    if (office === undefined)
      return 'There is none. Each instance moves on only while the device that started it is open.';
    const duties = 'confirms answers, keeps deadlines and runs actions';
    if (office === thisDevice) return `This device ${duties}. Keep the app open here.`;
    return html`<strong>${devices.find(({ id }) => id === office)?.label}</strong> ${duties}.`;
  }

  protected override render() {
    const action = this.team.office === undefined ? 'Name the office' : 'Change the office';
    return html`<section class="card stack tight">
      <h2>The office</h2>
      <p>${this.describe()}</p>
      ${this.admin ? html`<div class="row"><button @click=${this.choose}>${action}</button></div>` : nothing}
    </section>`;
  }
}

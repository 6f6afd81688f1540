import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Person, Role } from '../../protocol/team.js';
import { groupsIn } from '../preferences/typed-names.js';
import { formatList, plural } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { badge } from '../ui/marks.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { askInForm, textOf } from './form-dialog.js';
import { invite } from './invitation-dialog.js';
import { TeamSection } from './section.js';
import { devicesOf, ROLES } from './standing.js';

@customElement('ab-team-people')
export class TeamPeople extends TeamSection {
  private fields({ name, groups, role }: Person) {
    const known = [...new Set(this.team.people.flatMap((person) => person.groups))].sort();
    return html`<label class="field">Name <input name="name" required maxlength="100" autocomplete="off" value=${name} /></label>
      <div class="field">
        <label for="groups">Groups</label>
        <input id="groups" name="groups" maxlength="1000" autocomplete="off" autocapitalize="none" aria-describedby="groups-help" value=${groups.join(', ')} />
        <p class="help" id="groups-help">Separated by commas. ${known.length > 0 ? `In use: ${known.join(', ')}` : 'Such as: inspectors, board'}</p>
      </div>
      <fieldset>
        <legend>Role</legend>
        ${Object.entries(ROLES).map(
          ([value, [label, help]]) => html`<label class="choice">
            <input type="radio" name="role" value=${value} ?checked=${value === role} /><span>${label} <span class="help"><br />${help}</span></span>
          </label>`,
        )}
      </fieldset>`;
  }

  private async save(id: string, entered: FormData): Promise<string> {
    const name = textOf(entered, 'name');
    const person = { id, name, groups: groupsIn(textOf(entered, 'groups')), role: textOf(entered, 'role') as Role };
    await this.app.engine.editRoster({ type: 'person', person });
    return name;
  }

  /** If the invitation fails, another try changes the same person and adds no second one. */
  private add(): void {
    const id = crypto.randomUUID();
    askInForm(this.app, {
      heading: 'Invite someone',
      fields: this.fields({ id, name: '', groups: [], role: 'member' }),
      action: 'Make the invitation',
      save: async (entered) => invite(this.app, { people: [id] }, await this.save(id, entered)),
    });
  }

  private edit(person: Person): void {
    askInForm(this.app, {
      heading: `Edit ${person.name}`,
      fields: this.fields(person),
      action: 'Save',
      save: (entered) => this.save(person.id, entered),
    });
  }

  private async removePerson({ id, name }: Person): Promise<void> {
    const agreed = await this.confirm((team) => {
      const person = team.people.find((each) => each.id === id);
      if (!person) return `${name} is removed already.`;
      const own = devicesOf(team, person).filter(({ people }) => people.length === 1);
      const body = html`<p>Their answers so far stay. Tasks that are assigned to them wait until you reassign them.</p>
        ${own.length > 0 ? html`<p>This also removes ${formatList(own.map(({ label }) => `“${label}”`))}. What is stored there stays there.</p>` : nothing}`;
      return { heading: `Remove ${person.name}?`, body, action: 'Remove', danger: true };
    });
    if (agreed) await this.app.engine.editRoster({ type: 'remove-person', id });
  }

  private renderPerson(person: Person) {
    const { id, name, groups, role } = person;
    const { length } = devicesOf(this.team, person);
    const isInvited = this.team.invitations.some(({ people }) => people.includes(id));
    const devices = length > 0 ? plural(length, 'device') : isInvited ? 'Invited' : 'No device';
    const items: MenuItem[] = [
      { label: 'Edit', icon: 'edit', run: () => this.edit(person) },
      { label: 'Invite a device', icon: 'device', run: this.act(() => invite(this.app, { people: [id] }, name)) },
    ];
    if (id !== this.app.profile.member?.id)
      items.push({ label: 'Remove', icon: 'trash', danger: true, run: this.act(() => this.removePerson(person)) });
    return html`<li>
      <div class="grow">
        <p><strong>${name}</strong> ${role === 'member' ? nothing : badge(ROLES[role][0], 'accent')}</p>
        <p class="small muted">${groups.length > 0 ? `${groups.join(', ')} · ` : ''}${devices}</p>
      </div>
      ${this.admin ? html`<ab-menu label="More for ${name}" .items=${items}></ab-menu>` : nothing}
    </li>`;
  }

  protected override render() {
    const people = this.team.people.toSorted((a, b) => a.name.localeCompare(b.name));
    return html`<section class="card stack">
      <div class="row spread">
        <h2>People</h2>
        ${this.admin ? html`<button class="primary" @click=${this.add}>${icon('add')}Invite someone</button>` : nothing}
      </div>
      <ul class="list" aria-label="People">${repeat(
        people,
        ({ id }) => id,
        (person) => this.renderPerson(person),
      )}</ul>
    </section>`;
  }
}

import { html, nothing } from 'lit';
import { customElement } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { t } from '../../messages/t.js';
import type { Person, Role } from '../../protocol/team.js';
import { groupsIn } from '../preferences/typed-names.js';
import { formatList } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { badge } from '../ui/marks.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { askInForm, textOf } from './form-dialog.js';
import { invite } from './invitation-dialog.js';
import { TeamSection } from './section.js';
import { devicesOf, roles } from './standing.js';

@customElement('ab-team-people')
export class TeamPeople extends TeamSection {
  private fields({ name, groups, role }: Person) {
    const known = [...new Set(this.team.people.flatMap((person) => person.groups))].sort();
    return html`<label class="field">${t('Name')} <input name="name" required maxlength="100" autocomplete="off" value=${name} /></label>
      <div class="field">
        <label for="groups">${t('Groups')}</label>
        <input id="groups" name="groups" maxlength="1000" autocomplete="off" autocapitalize="none" aria-describedby="groups-help" value=${groups.join(', ')} />
        <p class="help" id="groups-help">${known.length > 0 ? t('Separated by commas. In use: {list}', { list: known.join(', ') }) : t('Separated by commas. Such as: inspectors, board')}</p>
      </div>
      <fieldset>
        <legend>${t('Role')}</legend>
        ${Object.entries(roles()).map(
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
      heading: t('Invite someone'),
      fields: this.fields({ id, name: '', groups: [], role: 'member' }),
      action: t('Make the invitation'),
      save: async (entered) => invite(this.app, { people: [id] }, await this.save(id, entered)),
    });
  }

  private edit(person: Person): void {
    askInForm(this.app, {
      heading: t('Edit {name}', { name: person.name }),
      fields: this.fields(person),
      action: t('Save'),
      save: (entered) => this.save(person.id, entered),
    });
  }

  private async removePerson({ id, name }: Person): Promise<void> {
    const agreed = await this.confirm((team) => {
      const person = team.people.find((each) => each.id === id);
      if (!person) return t('{name} is removed already.', { name });
      const own = devicesOf(team, person).filter(({ people }) => people.length === 1);
      const body = html`<p>${t('Their answers so far stay. Tasks that are assigned to them wait until you reassign them.')}</p>
        ${own.length > 0 ? html`<p>${t('This also removes {list}. What is stored there stays there.', { list: formatList(own.map(({ label }) => `“${label}”`)) })}</p>` : nothing}`;
      return { heading: t('Remove {name}?', { name: person.name }), body, action: t('Remove'), danger: true };
    });
    if (agreed) await this.app.engine.editRoster({ type: 'remove-person', id });
  }

  private renderPerson(person: Person) {
    const { id, name, groups, role } = person;
    const { length } = devicesOf(this.team, person);
    const isInvited = this.team.invitations.some(({ people }) => people.includes(id));
    const devices =
      length > 0
        ? t('{length, plural, one {# device} other {# devices}}', { length })
        : isInvited
          ? t('Invited')
          : t('No device');
    const items: MenuItem[] = [
      { label: t('Edit'), icon: 'edit', run: () => this.edit(person) },
      { label: t('Invite a device'), icon: 'device', run: this.act(() => invite(this.app, { people: [id] }, name)) },
    ];
    if (id !== this.app.profile.member?.id)
      items.push({ label: t('Remove'), icon: 'trash', danger: true, run: this.act(() => this.removePerson(person)) });
    return html`<li>
      <div class="grow">
        <p><strong>${name}</strong> ${role === 'member' ? nothing : badge(roles()[role][0], 'accent')}</p>
        <p class="small muted">${groups.length > 0 ? `${groups.join(', ')} · ` : ''}${devices}</p>
      </div>
      ${this.admin ? html`<ab-menu label=${t('More for {name}', { name })} .items=${items}></ab-menu>` : nothing}
    </li>`;
  }

  protected override render() {
    const people = this.team.people.toSorted((a, b) => a.name.localeCompare(b.name));
    return html`<section class="card stack">
      <div class="row spread">
        <h2>${t('People')}</h2>
        ${this.admin ? html`<button class="primary" @click=${this.add}>${icon('add')}${t('Invite someone')}</button>` : nothing}
      </div>
      <ul class="list" aria-label=${t('People')}>${repeat(
        people,
        ({ id }) => id,
        (person) => this.renderPerson(person),
      )}</ul>
    </section>`;
  }
}

import { css, html, nothing } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { isObject } from '../../expression/json.js';
import { unmarked } from '../../messages/language.js';
import { rich, t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { HandOver, LinkContent, LinkRow, WrittenLink } from '../../protocol/links.js';
import { isAsked, labelOf } from '../../workflow/fields/field.js';
import { Live } from '../bridge/live.js';
import { clock } from '../ui/clock.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { formatList } from '../ui/format.js';
import { strong } from '../ui/inline.js';
import { badge } from '../ui/marks.js';
import '../ui/menu.js';
import type { MenuItem } from '../ui/menu.js';
import { confirmAction } from '../ui/questions.js';
import { titleText } from '../ui/title.js';
import { answerText } from '../form/answer-text.js';
import { appAddress } from './address.js';
import { answerBy, brief, forAndFrom } from './brief.js';
import './hand-over.js';
import { detailOf, isOpen, markOf, needsReminder } from './standing.js';

/** One task among an instance's links: where it stands, and the ways to send its link. */
@customElement('ab-link-row')
export class LinkRowElement extends AppElement {
  static override styles = css`
    :host { flex: 1; }
    .head { flex-wrap: nowrap; align-items: start; }
    .head > .grow { row-gap: var(--space-1); }
    ab-menu { margin-block: calc(-1 * var(--space-2)); margin-inline-end: calc(-1 * var(--space-2)); }
  `;

  @property() instanceId = '';
  @property({ attribute: false }) row!: LinkRow;
  @state() private dialog: 'holds' | 'name' | undefined;
  @query('#person') private person!: HTMLInputElement | null;

  /** Written ahead, since a share sheet opens only within a tap. */
  private readonly link = new Live(this, {
    topics: [],
    args: () => {
      const { standing, key, terms, obstacle } = this.row;
      return standing === 'out' && key && !obstacle ? { key, terms, from: this.app.profile.name } : undefined;
    },
    load: async (out) =>
      out &&
      this.app.engine.writeLink({ instanceId: this.instanceId, key: out.key }, { base: appAddress(), from: out.from }),
  });

  constructor() {
    super();
    clock.follow(this);
  }

  private issue(to?: string): void {
    const options = { by: this.app.actor, visits: [this.row.visit], to };
    this.app.engine.issueLinks(this.instanceId, options).catch(this.app.toastError);
  }

  private async revoke(key: string): Promise<void> {
    const { title, addressee } = this.row;
    const question = {
      heading: t('Revoke the link for “{title}”?', { title }),
      body:
        addressee === undefined
          ? t('No reply to it will count, even one that someone has sent already. You can then make a new link.')
          : t('No reply to it will count, even one that {addressee} has sent already. You can then make a new link.', {
              addressee,
            }),
      action: t('Revoke'),
      danger: true,
    };
    if (!(await confirmAction(this.app, question))) return;
    await this.app.engine.revokeLink({ instanceId: this.instanceId, key, id: crypto.randomUUID(), by: this.app.actor });
  }

  private menu(): MenuItem[] {
    const { key, isForAnyone, obstacle } = this.row;
    const open = (dialog: 'holds' | 'name') => () => {
      this.dialog = dialog;
    };
    const items: MenuItem[] = [];
    if (this.link.value) items.push({ label: t('See what it holds'), icon: 'search', run: open('holds') });
    if (isForAnyone && !obstacle) items.push({ label: t('Name who gets it'), icon: 'person', run: open('name') });
    if (key)
      items.push({ label: t('Revoke'), icon: 'cancelled', run: () => this.revoke(key).catch(this.app.toastError) });
    return items;
  }

  private renderHolds(holds: LinkContent) {
    const read = Object.values(holds.scope).flatMap((values) => (isObject(values) ? Object.entries(values) : []));
    const asked = holds.fields.filter(isAsked);
    const filledIn = holds.fields.filter(({ defaultValue }) => defaultValue !== undefined);
    return html`<div class="stack tight" tabindex="0" role="group" aria-label=${t('What it holds')}>
      <h3>${titleText(holds.title)}</h3>
      <p>${holds.workflowName}. ${forAndFrom(holds)} ${answerBy(holds)}</p>
      ${brief(this.app, holds)}
      ${asked.length > 0 ? html`<p><strong>${t('It asks:')}</strong> ${formatList(asked.map(labelOf))}.</p>` : nothing}
      ${filledIn.map((field) => html`<p>${rich('<strong>{label}</strong> begins as: {value}', { strong, label: labelOf(field), value: answerText(field.defaultValue, field) })}</p>`)}
      ${read.map(([key, value]) => html`<p>${rich('Its questions depend on <strong>{key}</strong>: {value}', { strong, key, value: answerText(value) })}</p>`)}
      <p class="small muted">${t('Besides this it holds only its own keys: no history, and no other answer.')}</p>
    </div>`;
  }

  private renderDialog() {
    const close = () => {
      this.dialog = undefined;
    };
    const name = (event: Event) => {
      event.preventDefault();
      if (this.person?.value.trim()) this.issue(this.person.value);
      close();
    };
    const holds = this.dialog === 'holds' ? this.link.value?.holds : undefined;
    if (!holds && this.dialog !== 'name') return nothing;
    return html`<dialog><ab-dialog open heading=${holds ? t('What this link holds') : t('Who gets “{title}”?', { title: this.row.title })} @close=${close}>
      ${
        holds
          ? this.renderHolds(holds)
          : html`<form id="naming" class="field" @submit=${name}>
                <label for="person">${t('Name')}</label><input id="person" required autocomplete="off" maxlength="200" aria-describedby="why">
                <p class="help" id="why">${t('The answer is recorded under this name. This makes a new link, and revokes the one before.')}</p>
              </form>
              <button slot="actions" class="primary" form="naming">${t('Make the link')}</button>`
      }
    </ab-dialog></dialog>`;
  }

  private renderWays(key: string, written: WrittenLink) {
    const { title, addressee, sent, outdated } = this.row;
    const { from } = written.holds;
    const isReminder = sent !== undefined && !outdated;

    const action =
      isReminder && needsReminder(this.row)
        ? addressee === undefined
          ? t('Remind')
          : t('Remind {addressee}', { addressee })
        : sent
          ? t('Send again')
          : addressee === undefined
            ? t('Send')
            : t('Send to {addressee}', { addressee });
    const message = isReminder
      ? t('A reminder from {from}: {title}', { from, title })
      : t('{from} asks for your answer: {title}', { from, title });
    const note = ({ detail }: CustomEvent<HandOver['way']>) =>
      this.app.engine.noteLinkSent({ instanceId: this.instanceId, key }, detail).catch(this.app.toastError);
    return html`<ab-hand-over .written=${written} label=${unmarked(t('Link for {title}', { title }))} .action=${action} .message=${message}
      .receiver=${addressee ?? t('the person who is to answer')} ?urgent=${!isReminder || needsReminder(this.row)} @ab-hand-over=${note}></ab-hand-over>`;
  }

  protected override render() {
    const { row } = this;
    const { title, addressee, by, key, standing, obstacle, uncounted } = row;
    const { value: written, error, loading } = this.link;
    const menu = isOpen(row) && obstacle !== 'awaits-home' ? this.menu() : [];
    const detail = detailOf(row);
    const mayIssue = isOpen(row) && standing !== 'out' && !obstacle;
    return html`<div class="stack tight" role="group" aria-labelledby="who">
        <div class="row head">
          <div class="grow row spread"><h2 id="who">${addressee ?? by ?? title}</h2>${badge(...markOf(row))}</div>
          ${menu.length > 0 ? html`<ab-menu label=${t('More for {name}', { name: addressee ?? title })} .items=${menu}></ab-menu>` : nothing}
        </div>
        ${written?.url === undefined && (addressee ?? by) !== undefined ? html`<p class="small muted">${titleText(title)}</p>` : nothing}
        ${detail ? html`<p class="small">${detail}</p>` : nothing}
        ${uncounted ? html`<p class="small">${t('A reply was set aside. {uncounted}', { uncounted: word(uncounted) })}</p>` : nothing}
        ${error ? errorBanner(error, () => this.link.refresh()) : nothing}
        ${key && written && !loading ? this.renderWays(key, written) : nothing}
        ${mayIssue ? html`<div class="row"><button @click=${() => this.issue()}>${standing === 'none' ? t('Make a link') : t('Make a new link')}</button></div>` : nothing}
      </div>
      ${this.renderDialog()}`;
  }
}

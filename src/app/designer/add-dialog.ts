import { css, html, nothing } from 'lit';
import { customElement, property, query } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Workflow } from '../../workflow/format.js';
import { nameOf } from '../../workflow/reading.js';
import { groupsAround } from '../diagram/levels.js';
import { linksOf, nameAt } from '../diagram/links.js';
import { titleOf } from '../diagram/words.js';
import '../ui/dialog.js';
import type { Dialog } from '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { drawIcon } from '../ui/icons.js';
import {
  adding,
  APPROVALS,
  type CatalogueEntry,
  type CatalogueItem,
  CONTAINERS,
  extrasFor,
  patterns,
  stepsFor,
} from './catalogue.js';
import { type Place, placesFor } from './edits/add.js';
import { type Edit, EditEvent } from './events.js';
import { NOTHING, type Selection, subjectOf } from './selection.js';

/**
 * Asks what to add and where.
 *
 * @fires workflow-edit
 * @fires dismiss - It has closed. If approvals were chosen, the detail is their place.
 */
@customElement('ab-add-dialog')
export class AddDialog extends AppElement {
  static override styles = css`
    dialog { --dialog-width: 52rem; }
    .items { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(17rem, 100%), 1fr)); gap: var(--space-2); }
    .item { position: relative; display: flex; align-items: center; gap: var(--space-3); padding: var(--space-2) var(--space-3); border: 1px solid var(--line); border-radius: var(--radius); }
    .item:hover { background: var(--sunken); }
    .item .icon { width: 1.5rem; height: 1.5rem; color: var(--accent); }
    button.cover { min-height: 1.5rem; padding: 0; border: 0; background: none; }
  `;

  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) selection: Selection = NOTHING;
  @property({ type: Boolean }) patternsFirst = false;

  @query('ab-dialog') private dialog!: Dialog;
  @query('select') private where!: HTMLSelectElement;
  private edit: Edit | undefined;
  private approvalsAt: Place | undefined;

  private get place(): Place {
    const offers = placesFor(this.workflow, this.selection);
    return (offers[this.where.selectedIndex] ?? offers[0]).place;
  }

  private choose(edit: Edit): void {
    this.edit = edit;
    this.dialog.open = false;
  }

  private chooseApprovals(): void {
    this.approvalsAt = this.place;
    this.dialog.open = false;
  }

  private closed(): void {
    if (this.edit) this.dispatchEvent(new EditEvent(this.edit));
    this.emit('dismiss', this.approvalsAt);
  }

  private renderItems<T extends CatalogueEntry>(heading: string, items: readonly T[], choose: (item: T) => void) {
    if (items.length === 0) return nothing;
    const id = heading.replaceAll(/\s/g, '-');
    return html`<section class="stack tight">
      <h3>${heading}</h3>
      <div class="items">${items.map(
        (item, index) => html`<div class="item">${drawIcon(item.sign)}<div>
          <button class="cover" aria-describedby="${id}-${index}" @click=${() => choose(item)}>${item.name}</button>
          <p class="help" id="${id}-${index}">${item.about}</p>
        </div></div>`,
      )}</div>
    </section>`;
  }

  protected override render() {
    const atPlace = (item: CatalogueItem) => this.choose(adding(this.workflow, item, this.place));
    const groups = [
      this.renderItems(t('Steps'), stepsFor(this.workflow), atPlace),
      this.renderItems<CatalogueItem | typeof APPROVALS>(
        t('Patterns'),
        [APPROVALS, ...patterns(), ...CONTAINERS],
        (item) => ('make' in item ? atPlace(item) : this.chooseApprovals()),
      ),
    ];
    const { nodeId = '' } = subjectOf(this.selection);
    const group = groupsAround(this.workflow)[0]?.group;
    const extras = extrasFor(this.workflow, nodeId);
    return html`<dialog><ab-dialog heading=${t('Add to “{name}”', { name: group ? nameOf(group) : titleOf(this.workflow) })} open @close=${this.closed}>
      <div class="stack">
        ${this.renderItems(t('For “{nameAt}”', { nameAt: nameAt(linksOf(this.workflow), nodeId) }), extras, (extra) => this.choose(extra.edit()))}
        <div class="field">
          <label for="where">${t('Where')}</label>
          <select id="where">${placesFor(this.workflow, this.selection).map(({ label }) => html`<option>${label}</option>`)}</select>
        </div>
        ${this.patternsFirst ? groups.toReversed() : groups}
      </div>
    </ab-dialog></dialog>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-add-dialog': AddDialog;
  }
}

import { css, html, nothing } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { Workflow } from '../../workflow/format.js';
import { stepsInside } from '../diagram/levels.js';
import { linksOf } from '../diagram/links.js';
import { AppElement } from '../ui/element.js';
import { icon, type IconName } from '../ui/icons.js';
import { NOTHING, type Selection, subjectOf } from './selection.js';
import type { DesignerAction } from './shortcuts.js';

/**
 * What can be done with the selection, as buttons. The canvas floats them, and the outline shows them in the row.
 *
 * @fires designer-action - The detail is the action.
 */
@customElement('ab-selection-actions')
export class SelectionActions extends AppElement {
  static override styles = css`
    [role='group'] { display: inline-flex; flex-wrap: wrap; border: 1px solid var(--line); border-radius: var(--radius); background: var(--surface); box-shadow: var(--shadow); }
    button.quiet.small { gap: var(--space-1); padding-inline: var(--space-2); font-size: var(--text-small); }
    @media (width < 52rem) {
      button.quiet.small { flex-direction: column; gap: 0; font-size: 0.6875rem; }
      .icon { font-size: 0.875rem; }
    }
  `;

  @property({ attribute: false }) workflow!: Workflow;
  @property({ attribute: false }) selection: Selection = NOTHING;

  private button(action: DesignerAction, label: string, symbol: IconName) {
    return html`<button class="quiet small ${action === 'delete' ? 'danger' : ''}" @click=${() => this.emit('designer-action', action)}>
      ${icon(symbol)}${label}
    </button>`;
  }

  protected override render() {
    const { nodes } = linksOf(this.workflow);
    const { nodeId, edgeId } = subjectOf(this.selection);
    const node = nodeId === undefined ? undefined : nodes.get(nodeId)?.node;
    const type = node?.type;
    const copies = this.selection.nodeIds.some((id) => nodes.get(id)?.node.type !== 'start');
    return html`<div role="group" aria-label=${t('Selection')}>
      ${node && stepsInside(node) ? this.button('open', t('Open'), 'down') : nothing}
      ${this.selection.nodeIds.length > 1 ? this.button('group', t('Group'), 'workflows') : nothing}
      ${type || edgeId !== undefined ? this.button('properties', t('Edit'), 'edit') : nothing}
      ${type ? this.button('add', t('Add'), 'add') : nothing}
      ${type && type !== 'end' ? this.button('connect', t('Connect'), 'forward') : nothing}
      ${edgeId === undefined ? nothing : [this.button('add', t('Insert'), 'add'), this.button('connect', t('Reconnect'), 'forward')]}
      ${copies ? this.button('duplicate', t('Duplicate'), 'copy') : nothing}
      ${this.button('delete', t('Delete'), 'trash')}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-selection-actions': SelectionActions;
  }
}

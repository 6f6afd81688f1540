import { html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { paths } from '../router.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import '../ui/page-header.js';

@customElement('ab-not-found')
export class NotFound extends AppElement {
  protected override render() {
    return html`
      <ab-page-header heading=${t('Page not found')}></ab-page-header>
      <ab-empty class="card" icon="search" heading=${t('There is nothing at this address')}>
        ${t('The link may be mistyped or cut short. Your work is still here.')}
        <a slot="actions" class="button primary" href=${paths.inbox()}>${t('See open tasks')}</a>
      </ab-empty>
    `;
  }
}

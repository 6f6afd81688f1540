import { html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { ListVersion } from '../../protocol/lists.js';
import { Live } from '../bridge/live.js';
import { paths } from '../paths.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { icon } from '../ui/icons.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { askForList } from './list-dialog.js';

@customElement('ab-lists-page')
export class ListsPage extends AppElement {
  private readonly lists = new Live(this, { topics: ['editions'], load: () => this.app.engine.listLists() });

  private async add(): Promise<void> {
    const goOn = this.app.navigateLater();
    const list = await askForList(this.app);
    if (list) goOn(paths.list(list.id));
  }

  private renderList({ id, name, count, version }: ListVersion) {
    return html`<li>
      <div class="grow">
        <a class="cover" href=${paths.list(id)}>${name}</a>
        <p class="small muted">${t('{count, plural, one {# row} other {# rows}}, version {version}', { count, version })}</p>
      </div>
      ${icon('forward')}
    </li>`;
  }

  private renderLists() {
    const { value, error } = this.lists;
    if (error) return errorBanner(error, () => this.lists.refresh());
    if (!value) return html`<ab-progress></ab-progress>`;
    if (value.length > 0) return html`<ul class="list">${value.map((list) => this.renderList(list))}</ul>`;
    return html`<ab-empty class="card" icon="instances" heading=${t('No lists yet')}>
      ${t('A list holds what forms pick from, such as sites, equipment or people. Make one from a spreadsheet.')}
    </ab-empty>`;
  }

  protected override render() {
    return html`<ab-page-header heading=${t('Lists')} back=${paths.workflows()}>
        <button slot="actions" aria-haspopup="dialog" @click=${this.add}>${icon('add')}${t('New list')}</button>
      </ab-page-header>
      ${this.renderLists()}`;
  }
}

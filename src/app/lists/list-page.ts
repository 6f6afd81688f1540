import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import type { ListDetail, ListVersion } from '../../protocol/lists.js';
import { Live } from '../bridge/live.js';
import { paths, type Query } from '../paths.js';
import { AppElement } from '../ui/element.js';
import '../ui/empty.js';
import { errorBanner } from '../ui/errors.js';
import { formatDateTime } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { badge, banner } from '../ui/marks.js';
import '../ui/menu.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import '../ui/search.js';
import { deleteList, exportList } from './actions.js';
import { askForList } from './list-dialog.js';
import { rowsTable, tableStyles } from './table.js';

const PAGE = 50;

/** One list: its rows, what uses it, and its versions. */
@customElement('ab-list-page')
export class ListPage extends AppElement {
  static override styles = tableStyles;

  @property() listId = '';
  @property({ attribute: false }) query: Query = {};
  @state() private limit = PAGE;

  private readonly list = new Live(this, {
    topics: ['editions', 'workflows', 'team'],
    args: () => this.listId,
    load: (id) => this.app.engine.getList(id),
  });

  private readonly found = new Live(this, {
    topics: [],
    args: () => ({ list: this.listId, hash: this.shown?.hash, search: this.query.search, limit: this.limit }),
    load: async (query) => (query.hash === undefined ? undefined : this.app.engine.searchList(query)),
  });

  private get shown(): ListVersion | undefined {
    return this.list.value?.versions.find(({ hash }) => hash === this.query.version) ?? this.list.value;
  }

  private async restore({ hash }: ListVersion): Promise<void> {
    const goOn = this.app.navigateLater();
    const { id, version } = await this.app.engine.restoreList(hash);
    this.app.toast(t('These rows are now version {version}.', { version }));
    goOn(paths.list(id), { replace: true });
  }

  private renderHeader(list: ListDetail, shown: ListVersion) {
    const { app } = this;
    const remove = {
      label: t('Delete'),
      icon: 'trash',
      danger: true,
      run: () => deleteList(app, list).catch(app.toastError),
    };
    const replace = async () => (await askForList(app, { replaces: list })) && app.setQuery({ version: undefined });
    return html`<ab-page-header heading=${list.name} back=${paths.lists()}>
      <span class="small">${t('{count, plural, one {# row} other {# rows}}, version {version}', { count: shown.count, version: shown.version })}</span>
      <div slot="actions" class="row">
        ${list.mayChange ? html`<button aria-haspopup="dialog" @click=${replace}>${icon('upload')}${t('Replace')}</button>` : nothing}
        <button @click=${() => exportList(app, shown).catch(app.toastError)}>${icon('download')}${t('Export')}</button>
        <ab-menu .items=${[remove]}></ab-menu>
      </div>
    </ab-page-header>`;
  }

  private renderRows() {
    const { value, error } = this.found;
    if (error) return errorBanner(error, () => this.found.refresh());
    if (!value) return html`<ab-progress></ab-progress>`;
    const { columns, rows, total } = value;
    const cells = rows.map((row) => columns.map(({ name }) => row[name] ?? null));
    return html`<p class="small muted" role="status">${this.query.search ? t('{total, plural, =0 {No row matches.} one {# row matches.} other {# rows match.}}', { total }) : ''}</p>
      ${total > 0 ? rowsTable(t('Rows'), columns, cells) : nothing}
      ${total > rows.length ? html`<div><button data-repeats @click=${() => (this.limit += 4 * PAGE)}>${t('Show more')}</button></div>` : nothing}`;
  }

  private renderUsers({ usedBy }: ListDetail) {
    if (usedBy.length === 0) {
      return html`<p class="muted">${t('No workflow uses this list yet. In the designer, give a field the kind “Pick from a list”.')}</p>`;
    }
    return html`<section class="stack tight">
      <h2>${t('Used by')}</h2>
      <ul class="list">${usedBy.map(({ id, name }) => html`<li><a class="cover" href=${paths.workflow(id)}>${name}</a></li>`)}</ul>
    </section>`;
  }

  private renderVersions({ id, hash: current, versions }: ListDetail, shown: ListVersion) {
    if (versions.length < 2) return nothing;
    const rows = versions.toReversed().map(
      ({ hash, version, publishedAt, count }) => html`<li>
        <div class="grow">
          <a class="cover" href=${paths.list(id, { version: hash })} aria-current=${hash === shown.hash ? 'true' : nothing}
            @click=${() => scrollTo(0, 0)}>${t('Version {version}', { version })}</a>
          <p class="small muted">${t('{count, plural, one {# row} other {# rows}}, saved {when}', { count, when: formatDateTime(publishedAt) })}</p>
        </div>
        ${hash === current ? badge(t('Current'), 'accent') : nothing}
      </li>`,
    );
    return html`<section class="stack tight">
      <h2>${t('Versions')}</h2>
      <p class="small muted">${t('Forms offer the current version. An answer keeps its row as it was when it was picked.')}</p>
      <ul class="list">${rows}</ul>
    </section>`;
  }

  private renderAbsence() {
    const { error, loading } = this.list;
    if (loading) return html`<ab-progress></ab-progress>`;
    return html`<ab-page-header heading=${t('List')} back=${paths.lists()}></ab-page-header>
      ${error ? errorBanner(error, () => this.list.refresh()) : html`<ab-empty class="card" icon="search" heading=${t('This list is not on this device.')}></ab-empty>`}`;
  }

  protected override render() {
    const [list, shown] = [this.list.value, this.shown];
    if (!list || !shown) return this.renderAbsence();
    const restore = html`<button class="small" @click=${() => this.restore(shown).catch(this.app.toastError)}>${t('Make it current')}</button>`;
    const search = ({ detail }: CustomEvent<string>) => {
      this.limit = PAGE;
      this.app.setQuery({ search: detail });
    };
    return html`${this.renderHeader(list, shown)}
      <div class="stack loose">
        <div class="stack tight">
          ${shown.hash === list.hash ? nothing : banner('info', t('This is an earlier version.'), list.mayChange ? restore : undefined)}
          <ab-search label=${t('Search this list')} .value=${this.query.search ?? ''} @ab-search=${search}></ab-search>
          ${this.renderRows()}
        </div>
        ${this.renderUsers(list)}${this.renderVersions(list, shown)}
      </div>`;
  }
}

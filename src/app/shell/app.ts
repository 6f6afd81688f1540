import { html, nothing } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import { t } from '../../messages/t.js';
import { bridge, engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { isCrew } from '../people.js';
import '../preferences/profile-switcher.js';
import { address, paths } from '../router.js';
import '../ui/alerts.js';
import '../ui/double-tap.js';
import { AppElement } from '../ui/element.js';
import { focusedElement } from '../ui/focus.js';
import { formatCount } from '../ui/format.js';
import { icon } from '../ui/icons.js';
import { appStyles } from './app.styles.js';
import './banners.js';
import './import-input.js';
import { showAppBadge, tellOf } from './notifications.js';
import './outlet.js';
import { keepWorkSafe } from './persistence.js';
import { matchRoute, type Section } from './routes.js';

const links = (): readonly (readonly [Section, string])[] => [
  ['inbox', t('Inbox')],
  ['instances', t('Instances')],
  ['workflows', t('Workflows')],
  ['settings', t('Settings')],
];

/** What stands around every screen. */
@customElement('ab-app')
export class App extends AppElement {
  static override styles = appStyles;

  private readonly address = address.follow(this);

  /** Also the shell's pulse of the engine: if this fails, so does everything else. */
  private readonly open = new Live(this, {
    topics: ['instances'],
    args: () => this.app.actor,
    load: async (actor) => {
      const { views, byLink } = await engine.countInbox(actor);
      showAppBadge(views.mine + byLink);
      return views.mine + byLink;
    },
  });

  @query('main') private main!: HTMLElement;
  @query('ab-alerts') private alerts!: HTMLElement;
  private presence: AbortController | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.presence = new AbortController();
    const { signal } = this.presence;
    signal.addEventListener('abort', bridge.subscribe(tellOf));
    // Over plain HTTP there is no storage manager, and the banner says what to do.
    if (isSecureContext) keepWorkSafe(signal);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.presence?.abort();
  }

  /** The alerts stay at the top of a scrolled page, and the control that has focus stays clear of them. */
  protected override firstUpdated(): void {
    let height = 0;
    new ResizeObserver(() => {
      const grown = this.alerts.offsetHeight - height;
      height += grown;
      document.documentElement.style.setProperty('--alerts', `${height}px`);
      if (grown > 0 && scrollY > 0) focusedElement()?.scrollIntoView({ block: 'nearest' });
    }).observe(this.alerts);
  }

  private renderLink(section: Section, name: string, current: boolean) {
    if (section === 'instances' && isCrew(this.app.people.value)) return nothing;
    // The count describes the link and is no part of its name, which stays the same for voice control.
    const count = section === 'inbox' ? this.open.value : undefined;
    // Beside bare text, WebKit puts the count before the name once a tablet is turned on its side.
    return html`<a href=${paths[section]()} aria-current=${current ? 'page' : nothing} aria-describedby=${count ? 'count' : nothing}>
        ${icon(section)}<span>${name}</span>${count ? html`<span class="count" aria-hidden="true" data-count=${formatCount(count)}></span>` : nothing}
      </a>
      ${count ? html`<span id="count" hidden>${t('{count, plural, one {# open task} other {# open tasks}}', { count })}</span>` : nothing}`;
  }

  protected override render() {
    const { route } = matchRoute(this.address.value.segments);
    return html`
      <button class="skip primary" @click=${() => this.main.focus()}>${t('Skip to content')}</button>
      <header>
        <div class="brand"><span class="mark">${icon('workflows')}</span><span class="word">Anabranch</span></div>
        <nav aria-label=${t('Main')}>${links().map(([section, name]) => this.renderLink(section, name, route.section === section))}</nav>
        <ab-import-input></ab-import-input>
        <ab-profile-switcher ?hidden=${route.byLink}></ab-profile-switcher>
      </header>
      <main tabindex="-1" class=${route.width ?? ''}>
        <ab-banners .fault=${this.open.error}></ab-banners>
        <ab-alerts></ab-alerts>
        <ab-outlet></ab-outlet>
      </main>
    `;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'ab-app': App;
  }
}

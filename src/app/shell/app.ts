import { html, nothing } from 'lit';
import { customElement, query } from 'lit/decorators.js';
import '../preferences/profile-switcher.js';
import { address, paths } from '../router.js';
import { AppElement } from '../ui/element.js';
import { icon } from '../ui/icons.js';
import { appStyles } from './app.styles.js';
import './outlet.js';
import { matchRoute, type Section } from './routes.js';

const LINKS: readonly (readonly [Section, string])[] = [
  ['inbox', 'Inbox'],
  ['instances', 'Instances'],
  ['workflows', 'Workflows'],
  ['settings', 'Settings'],
];

/** What stands around every screen. */
@customElement('ab-app')
export class App extends AppElement {
  static override styles = appStyles;

  private readonly address = address.follow(this);

  @query('main') private main!: HTMLElement;

  protected override render() {
    const { route } = matchRoute(this.address.value.segments);
    return html`
      <button class="skip primary" @click=${() => this.main.focus()}>Skip to content</button>
      <header>
        <div class="brand"><span class="mark">${icon('workflows')}</span><span class="word">Anabranch</span></div>
        <nav aria-label="Main">
          ${LINKS.map(
            ([
              section,
              name,
            ]) => html`<a href=${paths[section]()} aria-current=${route.section === section ? 'page' : nothing}>
              ${icon(section)}${name}
            </a>`,
          )}
        </nav>
        <ab-profile-switcher></ab-profile-switcher>
      </header>
      <main tabindex="-1" class=${route.width ?? ''}>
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

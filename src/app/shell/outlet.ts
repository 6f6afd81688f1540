import { css, html, type PropertyValues } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { t } from '../../messages/t.js';
import { address, screen } from '../router.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import '../ui/page-header.js';
import '../ui/progress.js';
import { matchRoute, type Route } from './routes.js';
import { ScrollMemory } from './scroll-memory.js';

/** Shows the screen that the address names. A new path gets a new element, and focus goes to its heading. */
@customElement('ab-outlet')
export class Outlet extends AppElement {
  static override styles = css`
    .screen { max-width: 70rem; margin-inline: auto; padding: clamp(var(--space-4), 3vw, var(--space-6)); }
    .screen.narrow { max-width: 50rem; }
    .screen.full { max-width: none; height: 100%; padding: 0; }
    .screen.full > * { height: 100%; }
    @media print { .screen { max-width: none !important; padding: 0; } }
  `;

  private readonly address = address.follow(this);
  private readonly loaded = new Set<Route>();
  private readonly scrolling = new ScrollMemory(this);
  @state() private failed: Route | undefined;
  private path: string | undefined;
  private owesFocus = false;

  protected override update(changed: PropertyValues): void {
    const { segments } = this.address.value;
    const path = screen.value;
    if (path !== this.path) {
      // The first screen leaves focus where the browser puts it.
      this.owesFocus = this.path !== undefined;
      this.scrolling.move(this.path, path);
      this.path = path;
      void this.load(matchRoute(segments).route);
    }
    super.update(changed);
  }

  private async load(route: Route): Promise<void> {
    try {
      await route.load?.();
      this.loaded.add(route);
      this.requestUpdate();
    } catch {
      this.failed = route;
    }
  }

  private focusHeading(event: CustomEvent<HTMLElement>): void {
    // A screen that has placed focus itself, or a person who was quicker, keeps it.
    if (this.owesFocus && !this.matches(':focus-within')) event.detail.focus({ preventScroll: true });
    this.owesFocus = false;
  }

  private renderScreen(route: Route, ids: readonly string[]) {
    if (!route.load || this.loaded.has(route)) return keyed(this.path, route.render(ids, this.address.value.query));
    if (this.failed !== route) return html`<ab-progress></ab-progress>`;
    // A browser remembers a module that failed to load until the page is loaded again.
    return html`<ab-page-header heading=${t('This screen did not load')}></ab-page-header>
      ${errorBanner(t('It is not yet stored on this device. Connect to the network and try again.'), () => location.reload())}`;
  }

  protected override render() {
    const { route, ids } = matchRoute(this.address.value.segments);
    return html`<div class="screen ${route.width ?? ''}" @ab-heading=${this.focusHeading}>${this.renderScreen(route, ids)}</div>`;
  }
}

import { nothing } from 'lit';
import { Directive, directive, type ElementPart } from 'lit/directive.js';
import type { Navigation } from '../context.js';

class LinkTo extends Directive {
  override update({ element }: ElementPart, [app, to]: Parameters<this['render']>) {
    element.setAttribute('href', app.href(to));
    element.setAttribute('data-to', to);
    return nothing;
  }

  render(_app: Navigation, _to: string) {
    return nothing;
  }
}

/** Leads an `<a>` to a screen. Inside someone else's page its address is that page's, so `data-to` keeps the path. */
export const linkTo = directive(LinkTo);

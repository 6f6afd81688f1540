import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { t } from '../../messages/t.js';
import { copyJson, sameJson } from '../../workflow/json.js';
import type { AppContext } from '../context.js';
import { createAppContext } from '../create-context.js';
import { paths } from '../paths.js';
import type { People } from '../people.js';
import { Signal } from '../ui/signal.js';
import { destinationOf, renderDestination } from './destinations.js';
import { tellHost } from './events.js';
import { fitting } from './fitting.js';
import { block } from './frame.js';
import { LocalRouter } from './local-router.js';
import type * as Public from './public.js';

/** One engine's screens, from one first screen on. */
interface Session {
  readonly engine: Public.Engine;
  readonly first: string;
  readonly router: LocalRouter;
  readonly people: Signal<People>;
  readonly app: AppContext;
}

/** It is a copy, since the page may change its own object before it sets it again. */
function peopleOf({ name, id = name, groups = [], formerNames }: Public.Actor): People {
  return copyJson<People>({ profiles: [{ id, name, groups, formerNames }], profileId: id });
}

const isFilled = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';

const isTextList = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === 'string');

/** Not translated, since it is for the page's programmer. A page without types may pass anything. */
function faultIn(engine: Partial<Public.Engine>, person: Public.Actor): string | undefined {
  if (!engine.api || !engine.subscribe) return 'Its engine must be a runtime, or what connectWorker gives.';
  const { name, id = name, groups = [], formerNames = [] } = person;
  if (!isFilled(name)) return 'Its person must be an object with a name, such as { name: "Ana", groups: ["office"] }.';
  if (!isFilled(id)) return 'Its person’s id must be a string that is not empty, such as "7", or be left out.';
  if (!isTextList(groups)) return 'Its person’s groups must be a list of strings, such as ["office"].';
  return isTextList(formerNames) ? undefined : 'Its person’s formerNames must be a list of strings, such as ["Anna"].';
}

abstract class EngineElement extends LitElement {
  static override styles = block;

  @property({ attribute: false }) engine: Public.Engine | undefined;
  @property({ attribute: false }) person: Public.Actor | undefined;
  @property({ attribute: false }) hrefOf: Public.AnabranchInbox['hrefOf'];

  #session: Session | undefined;
  #fault: string | undefined;
  #owesFocus = false;

  /** The path of the element's own screen, once its properties name one. */
  protected abstract get firstScreen(): string | undefined;

  protected override willUpdate(changed: PropertyValues<this>): void {
    const { engine, person, firstScreen: first } = this;
    const session = this.#session;
    this.#fault = engine && person && faultIn(engine, person);
    if (!engine || !person || !first || this.#fault) this.#session = undefined;
    else if (session?.engine !== engine || session.first !== first) this.#session = this.#begin(engine, person, first);
    // Every screen renders again when the people change, and so draws its links again too.
    else if (changed.has('hrefOf') || !sameJson(session.people.value, peopleOf(person)))
      session.people.value = peopleOf(person);
  }

  #begin(engine: Public.Engine, person: Public.Actor, first: string): Session {
    const router = new LocalRouter(first, {
      mayShow: (to) => tellHost(this, 'anabranch-navigate', to),
      hrefOf: (to) => this.hrefOf?.(to),
    });
    router.address.subscribe(() => this.requestUpdate());
    router.screen.subscribe(() => {
      // Someone who has gone on to the page's own controls meanwhile stays there.
      this.#owesFocus = this.matches(':focus-within') || document.activeElement === document.body;
    });
    const people = new Signal(peopleOf(person));
    const app = createAppContext({
      ...router.navigation,
      engine: engine.api,
      subscribe: (listener) => engine.subscribe(listener),
      people,
      fitting,
    });
    return { engine, first, router, people, app };
  }

  #focusHeading({ detail: heading }: CustomEvent<HTMLElement>): void {
    if (this.#owesFocus) heading.focus();
    this.#owesFocus = false;
  }

  protected override render() {
    if (this.#fault)
      return html`<p role="alert">${t('{element} cannot be shown.', { element: `<${this.localName}>` })} ${this.#fault}</p>`;
    if (!this.#session) return nothing;
    const { app, router } = this.#session;
    const address = router.address.value;
    const destination = destinationOf(address);
    // Each screen gets a new element. `keyed` works only as a template's child, and not as a property's value.
    const screen = destination && html`${keyed(router.screen.value, renderDestination(destination, address.query))}`;
    return keyed(
      app,
      html`<ab-frame .app=${app} .content=${screen} @ab-heading=${this.#focusHeading}
        @ab-answer=${({ detail }: CustomEvent<Public.SavedAnswer>) => tellHost(this, 'anabranch-answer', detail)}></ab-frame>`,
    );
  }
}

@customElement('anabranch-inbox')
export class AnabranchInbox extends EngineElement implements Public.AnabranchInbox {
  protected get firstScreen(): string {
    return paths.inbox();
  }
}

@customElement('anabranch-task')
export class AnabranchTask extends EngineElement implements Public.AnabranchTask {
  @property({ attribute: 'instance-id' }) instanceId = '';
  @property() visit = '';

  protected get firstScreen(): string | undefined {
    return this.instanceId && this.visit ? paths.task(this.instanceId, this.visit) : undefined;
  }
}

@customElement('anabranch-instance')
export class AnabranchInstance extends EngineElement implements Public.AnabranchInstance {
  @property({ attribute: 'instance-id' }) instanceId = '';

  protected get firstScreen(): string | undefined {
    return this.instanceId ? paths.instance(this.instanceId) : undefined;
  }
}

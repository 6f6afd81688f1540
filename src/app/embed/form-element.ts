import { html, LitElement, type PropertyValues } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { createRef, ref } from 'lit/directives/ref.js';
import type { JsonObject } from '../../expression/json.js';
import type { Api } from '../../protocol/api.js';
import { copyJson } from '../../workflow/json.js';
import type { AppContext } from '../context.js';
import { createAppContext } from '../create-context.js';
import '../form/form.js';
import type { Form } from '../form/form.js';
import { memoryAttachments } from '../form/memory-attachments.js';
import { paths } from '../paths.js';
import type { People } from '../people.js';
import { Signal } from '../ui/signal.js';
import { tellHost } from './events.js';
import { fitting } from './fitting.js';
import { block, type Frame } from './frame.js';
import { LocalRouter } from './local-router.js';
import type * as Public from './public.js';
import { SentDrafts } from './sent-drafts.js';

/** A form asks questions and shows errors through its context. It calls no engine, and leads nowhere. */
function contextWithoutEngine(): AppContext {
  return createAppContext({
    ...new LocalRouter(paths.inbox(), { mayShow: () => false, hrefOf: () => undefined }).navigation,
    engine: {} as Api,
    subscribe: () => () => undefined,
    people: new Signal<People>({ profiles: [{ id: '', name: '', groups: [] }], profileId: '' }),
    fitting,
  });
}

@customElement('anabranch-form')
export class AnabranchForm extends LitElement implements Public.AnabranchForm {
  static override styles = block;

  @property({ attribute: false }) fields: readonly Public.Field[] = [];
  @property({ attribute: false }) values: JsonObject = {};
  @property({ attribute: false }) context: JsonObject = {};
  @property({ attribute: false }) attachments = memoryAttachments();
  @property() action = 'Submit'; // Not translated: the page gives its own.
  @property({ type: Boolean }) busy = false;
  @property({ type: Boolean }) readonly = false;

  readonly #app = contextWithoutEngine();
  readonly #frame = createRef<Frame>();
  readonly #form = createRef<Form>();
  /** What the form last started with. */
  #opening: JsonObject = {};
  #sent = new SentDrafts();

  async submit(): Promise<void> {
    // Properties that were set just now have three renderings to pass.
    await this.updateComplete;
    await this.#frame.value?.updateComplete;
    await this.#form.value?.updateComplete;
    await this.#form.value?.submit();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('values')) return;
    // A framework may pass a proxy, which the form could not clone, or nothing while its data loads.
    const values = copyJson({ ...this.values });
    if (this.#sent.takeBack(values)) return;
    this.#opening = values;
    this.#sent = new SentDrafts();
  }

  #tellChange({ detail: draft }: CustomEvent<JsonObject>): void {
    this.#sent.add(draft);
    tellHost(this, 'anabranch-change', draft);
  }

  protected override render() {
    const form = html`<ab-form ${ref(this.#form)} .fields=${this.fields} .values=${this.#opening} .scope=${guard([this.context], () => ({ context: this.context }))}
      .attachments=${this.attachments} .action=${this.action} .busy=${this.busy} ?readonly=${this.readonly}></ab-form>`;
    return html`<ab-frame ${ref(this.#frame)} .app=${this.#app} .content=${form}
      @ab-change=${this.#tellChange}
      @ab-submit=${({ detail }: CustomEvent<JsonObject>) => tellHost(this, 'anabranch-submit', detail)}></ab-frame>`;
  }
}

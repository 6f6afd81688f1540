import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { word } from '../../messages/word.js';
import type { ExchangeStatus, SetAsideWork } from '../../protocol/exchange.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { Attention } from '../../protocol/tasks.js';
import { engine } from '../bridge/engine.js';
import { Live } from '../bridge/live.js';
import { paths } from '../router.js';
import { reviewOrigin } from '../settings/review-origin.js';
import { whoMustConfirm, whoMustGet } from '../transfer/home-words.js';
import { AppElement } from '../ui/element.js';
import { plural } from '../ui/format.js';
import { icon, type IconName } from '../ui/icons.js';
import type { Tone } from '../ui/marks.js';
import { toastError } from '../ui/toast.js';
import { HELD } from './task-marks.js';

const SHOWN = 3;

interface Kind {
  readonly name: Attention;
  readonly tone: Tone;
  readonly symbol: IconName;
  readonly words: (count: number) => string;
}

/** The most pressing first. */
const KINDS: readonly Kind[] = [
  {
    name: 'incidents',
    tone: 'danger',
    symbol: 'alert',
    words: (count) => `${plural(count, 'incident needs', 'incidents need')} a decision`,
  },
  { name: 'held', tone: 'warning', symbol: 'lock', words: () => HELD },
  {
    name: 'setAside',
    tone: 'warning',
    symbol: 'undo',
    words: (count) => `${plural(count, 'answer was', 'answers were')} set aside`,
  },
  {
    name: 'unannounced',
    tone: 'info',
    symbol: 'home',
    words: () => 'This device took over: export a fresh file for everyone who has a copy',
  },
  { name: 'unsent', tone: 'info', symbol: 'send', words: (count) => `${plural(count, 'answer')} to send` },
  {
    name: 'unconfirmed',
    tone: 'neutral',
    symbol: 'clock',
    words: (count) => `${plural(count, 'answer')} not yet confirmed`,
  },
];

interface SetAside extends SetAsideWork {
  readonly instance: InstanceSummary;
}

interface Subject extends InstanceSummary {
  /** Present where the concern is about answers on their way home. */
  readonly exchange?: ExchangeStatus | undefined;
}

interface Concern extends Kind {
  readonly count: number;
  readonly instances: readonly Subject[];
  readonly answers: readonly SetAside[];
}

async function loadSetAside(instance: InstanceSummary): Promise<SetAside[]> {
  const status = await engine.getExchangeStatus(instance.id);
  return (status?.setAside ?? []).filter(({ inInbox }) => inInbox).map((work) => ({ ...work, instance }));
}

async function loadConcern(kind: Kind, count: number): Promise<Concern> {
  const { items } = await engine.listInstances({ attention: kind.name, limit: SHOWN });
  if (kind.name === 'unsent' || kind.name === 'unconfirmed') {
    const withStatus = items.map(async (item) => ({ ...item, exchange: await engine.getExchangeStatus(item.id) }));
    return { ...kind, count, instances: await Promise.all(withStatus), answers: [] };
  }
  if (kind.name !== 'setAside') return { ...kind, count, instances: items, answers: [] };
  const answers = (await Promise.all(items.map(loadSetAside))).flat();
  return { ...kind, count, instances: [], answers: answers.slice(0, SHOWN) };
}

async function loadConcerns(): Promise<Concern[]> {
  const { attention } = await engine.countInbox();
  return Promise.all(
    KINDS.filter(({ name }) => attention[name] > 0).map((kind) => loadConcern(kind, attention[kind.name])),
  );
}

async function send(attention: Attention): Promise<void> {
  const { idsNeeding, sendAnswers } = await import('../transfer/stock-calls.js');
  await sendAnswers(await idsNeeding(attention));
}

async function dismissTakeOvers(): Promise<void> {
  const { idsNeeding } = await import('../transfer/stock-calls.js');
  await engine.dismissTakeOvers(await idsNeeding('unannounced'));
}

const homeHasAll = ({ pending }: ExchangeStatus) => pending.every(({ delivery }) => delivery === 'received');

function nextStep(concern: Attention, status: ExchangeStatus): string {
  if (homeHasAll(status)) return 'Home has the answers, and waits for an earlier step.';
  return concern === 'unsent' ? whoMustGet(status) : whoMustConfirm(status);
}

const BUTTONS: Partial<Record<Attention, { text: string; name: string; run: () => Promise<void> }>> = {
  unannounced: { text: 'Dismiss', name: 'Dismiss the take-over', run: dismissTakeOvers },
  unsent: { text: 'Send', name: 'Send the answers', run: () => send('unsent') },
  unconfirmed: { text: 'Send again', name: 'Send again', run: () => send('unconfirmed') },
};

/** What cannot go on until someone acts, other than tasks. */
@customElement('ab-attention')
export class AttentionList extends AppElement {
  static override styles = css`
    :host { display: contents; }
    .list > li { align-items: start; }
    li > .icon { margin-top: 0.125rem; color: var(--tone, var(--muted)); }
    li > button, .answer > button { flex: none; align-self: center; }
    .subjects { padding: 0; list-style: none; }
    .subjects a { display: inline-block; padding-block: 0.125rem; }
    @media (pointer: coarse) { .subjects a { padding-block: 0.75rem; } }
    .answer { display: flex; gap: var(--space-2); }
  `;

  @state() private busy = false;

  private readonly concerns = new Live(this, { topics: ['instances'], load: loadConcerns });
  private readonly outbox = new Live(this, { topics: ['outbox'], load: () => engine.getOutbox() });

  private async act(run: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await run().catch(toastError);
    this.busy = false;
  }

  private renderSubject(concern: Attention, { id, title, exchange }: Subject) {
    return html`<li><a href=${paths.instance(id)}>${title}</a>${exchange ? html`<p class="muted">${nextStep(concern, exchange)}</p>` : nothing}</li>`;
  }

  private renderAnswer({ id, instance, title, by, reason }: SetAside) {
    return html`<li class="answer">
      <div class="grow">
        <a href=${paths.instance(instance.id)}>${instance.title}</a>
        <p class="muted" id=${id}>“${word(title)}”${by ? `, from ${by}` : ''}: ${word(reason?.message ?? '')}</p>
      </div>
      <button class="small" aria-describedby=${id} @click=${() => engine.dismissSetAside(instance.id, id).catch(toastError)}>Dismiss</button>
    </li>`;
  }

  private renderConcern({ name, tone, symbol, words, count, instances, answers }: Concern) {
    const shown = instances.reduce((sum, { attention }) => sum + attention[name], answers.length);
    const needsNoFile = ({ exchange }: Subject) => exchange && (exchange.place === 'was-here' || homeHasAll(exchange));
    const button = count <= shown && instances.every(needsNoFile) ? undefined : BUTTONS[name];
    return html`<li class=${tone}>
      ${icon(symbol)}
      <div class="grow">
        <h2 class="small">${words(count)}</h2>
        <ul class="subjects small">
          ${instances.map((instance) => this.renderSubject(name, instance))}
          ${answers.map((answer) => this.renderAnswer(answer))}
          ${count > shown ? html`<li><a href=${paths.instances({ attention: name })}>See all</a></li>` : nothing}
        </ul>
      </div>
      ${button ? html`<button class="small" aria-label=${button.name} aria-disabled=${this.busy} @click=${() => this.act(button.run)}>${button.text}</button>` : nothing}
    </li>`;
  }

  private renderOrigin(origin: string) {
    return html`<li class="warning">
      ${icon('globe')}
      <div class="grow">
        <h2 class="small">A workflow asks to send data</h2>
        <p class="small muted">Nothing goes to ${origin} until you allow it.</p>
      </div>
      <button class="small" aria-label="Review ${origin}" @click=${() => reviewOrigin(origin)}>Review</button>
    </li>`;
  }

  private renderModuleFault(cause: Message) {
    return html`<li class="danger">
      ${icon('alert')}
      <div class="grow">
        <h2 class="small">This site’s own actions cannot run</h2>
        <p class="small muted">${word(fact('action.moduleFault', { cause }))}</p>
      </div>
    </li>`;
  }

  private renderMissingType(type: string) {
    return html`<li class="warning">
      ${icon('alert')}
      <div class="grow">
        <h2 class="small">A step waits for an action that this device lacks</h2>
        <p class="small muted">It has no action type <code>${type}</code>.</p>
      </div>
      ${this.app.stock ? html`<a class="button small" href=${paths.settings({ section: 'network' })}>See the steps</a>` : nothing}
    </li>`;
  }

  protected override render() {
    const concerns = this.concerns.value ?? [];
    const { requested: origins = [], missingTypes = [], moduleFault } = this.outbox.value ?? {};
    if (concerns.length + origins.length + missingTypes.length === 0 && !moduleFault) return nothing;
    return html`<ul class="list" aria-label="Needs attention">
      ${moduleFault ? this.renderModuleFault(moduleFault) : nothing} ${missingTypes.map((type) => this.renderMissingType(type))}
      ${origins.map((origin) => this.renderOrigin(origin))} ${concerns.map((concern) => this.renderConcern(concern))}
    </ul>`;
  }
}

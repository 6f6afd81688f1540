import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { until } from 'lit/directives/until.js';
import { fact } from '../../messages/fact.js';
import type { Message } from '../../messages/message.js';
import { rich, t } from '../../messages/t.js';
import type { DeliverySummary, SetAsideWork } from '../../protocol/exchange.js';
import type { InstanceSummary } from '../../protocol/instances.js';
import type { Attention } from '../../protocol/tasks.js';
import { Live } from '../bridge/live.js';
import type { AppContext } from '../context.js';
import { paths } from '../paths.js';
import { isCrew } from '../people.js';
import { whoMustConfirm, whoMustGet } from '../transfer/home-words.js';
import { AppElement } from '../ui/element.js';
import { formatCount } from '../ui/format.js';
import { icon, type IconName } from '../ui/icons.js';
import { linkTo } from '../ui/link.js';
import type { Tone } from '../ui/marks.js';
import { loadWord } from '../ui/wording.js';
import { titleText } from '../ui/title.js';
import { readNeeding } from './needing.js';
import { heldText, heldInTeam } from './task-marks.js';

const SHOWN = 3;

interface Kind {
  readonly name: Attention;
  readonly tone: Tone;
  readonly symbol: IconName;
  readonly words: (count: number, instances: readonly InstanceSummary[]) => string;
}

/** The most pressing first. */
const KINDS: readonly Kind[] = [
  {
    name: 'incidents',
    tone: 'danger',
    symbol: 'alert',
    words: (count) => t('{count, plural, one {# problem needs} other {# problems need}} a decision', { count }),
  },
  {
    name: 'held',
    tone: 'warning',
    symbol: 'lock',
    words: (_, instances) => (instances.every(({ team }) => team) ? heldInTeam() : heldText()),
  },
  {
    name: 'setAside',
    tone: 'warning',
    symbol: 'undo',
    words: (count) => t('{count, plural, one {# answer was} other {# answers were}} set aside', { count }),
  },
  {
    name: 'unannounced',
    tone: 'info',
    symbol: 'home',
    words: () => t('This device took over: export a fresh file for everyone who has a copy'),
  },
  {
    name: 'unsent',
    tone: 'info',
    symbol: 'send',
    words: (count) => t('{count, plural, one {# answer} other {# answers}} to send', { count }),
  },
  {
    name: 'unconfirmed',
    tone: 'neutral',
    symbol: 'clock',
    words: (count) => t('{count, plural, one {# answer} other {# answers}} not yet confirmed', { count }),
  },
];

interface SetAside extends Pick<SetAsideWork, 'id' | 'by'> {
  readonly title: string;
  readonly reason: string;
  readonly instance: InstanceSummary;
}

interface Subject extends InstanceSummary {
  /** Present where the concern is about answers on their way home. */
  readonly delivery?: DeliverySummary | undefined;
}

interface Concern extends Kind {
  readonly count: number;
  readonly instances: readonly Subject[];
  readonly answers: readonly SetAside[];
}

async function loadSetAside(app: AppContext, instance: InstanceSummary): Promise<SetAside[]> {
  const [status, word] = await Promise.all([app.engine.getExchangeStatus(instance.id), loadWord()]);
  return (status?.setAside ?? [])
    .filter(({ inInbox }) => inInbox)
    .map(({ id, by, title, reason }) => ({
      id,
      by,
      title: word(title),
      reason: word(reason?.message ?? ''),
      instance,
    }));
}

async function loadConcern(app: AppContext, kind: Kind, onDevice: number): Promise<Concern> {
  const { count, items } = await readNeeding(app, kind.name, onDevice, SHOWN);
  if (kind.name === 'unsent' || kind.name === 'unconfirmed') {
    const withStatus = items.map(async (item) => ({ ...item, delivery: await app.engine.getDelivery(item.id) }));
    return { ...kind, count, instances: await Promise.all(withStatus), answers: [] };
  }
  if (kind.name !== 'setAside') return { ...kind, count, instances: items, answers: [] };
  const answers = (await Promise.all(items.map((item) => loadSetAside(app, item)))).flat();
  return { ...kind, count, instances: [], answers: answers.slice(0, SHOWN) };
}

async function loadConcerns(app: AppContext) {
  const { attention } = await app.engine.countInbox();
  const presses =
    attention.latePresses + attention.stopped > 0
      ? await (await import('./presses.js')).loadPressRows(app, attention)
      : [];
  const others = await Promise.all(
    KINDS.filter(({ name }) => attention[name] > 0).map((kind) => loadConcern(app, kind, attention[kind.name])),
  );
  return { presses, others: others.filter(({ count }) => count > 0) };
}

async function send(app: AppContext, attention: Attention): Promise<void> {
  const { idsNeeding, sendAnswers } = await import('../transfer/send-instances.js');
  await sendAnswers(app, await idsNeeding(app, attention));
}

async function dismissTakeOvers(app: AppContext): Promise<void> {
  const { idsNeeding } = await import('../transfer/send-instances.js');
  await app.engine.dismissTakeOvers(await idsNeeding(app, 'unannounced'));
}

async function review(app: AppContext, origin: string): Promise<void> {
  const { reviewOrigin } = await import('../settings/review-origin.js');
  await reviewOrigin(app, origin);
}

function nextStep(concern: Attention, status: DeliverySummary): string {
  if (status.homeHasAll) return t('The device in charge has the answers, and waits for an earlier step.');
  return concern === 'unsent' ? whoMustGet(status) : whoMustConfirm(status);
}

const BUTTONS: Partial<Record<Attention, { text: string; name: string; run: (app: AppContext) => Promise<void> }>> = {
  unannounced: {
    get text() {
      return t('Dismiss');
    },
    get name() {
      return t('Dismiss the take-over');
    },
    run: dismissTakeOvers,
  },
  unsent: {
    get text() {
      return t('Send');
    },
    get name() {
      return t('Send the answers');
    },
    run: (app) => send(app, 'unsent'),
  },
  unconfirmed: {
    get text() {
      return t('Send again');
    },
    get name() {
      return t('Send again');
    },
    run: (app) => send(app, 'unconfirmed'),
  },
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

  private readonly concerns = new Live(this, {
    topics: ['instances'],
    args: () => this.app.profile.member?.role,
    load: () => loadConcerns(this.app),
  });
  private readonly outbox = new Live(this, { topics: ['outbox'], load: () => this.app.engine.getOutbox() });

  private async act(run: (app: AppContext) => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await run(this.app).catch(this.app.toastError);
    this.busy = false;
  }

  private renderSubject(concern: Attention, { id, title, delivery }: Subject) {
    return html`<li><a ${linkTo(this.app, paths.instance(id))}>${titleText(title)}</a>${delivery ? html`<p class="muted">${nextStep(concern, delivery)}</p>` : nothing}</li>`;
  }

  private renderAnswer({ id, instance, title, by, reason }: SetAside) {
    return html`<li class="answer">
      <div class="grow">
        <a ${linkTo(this.app, paths.instance(instance.id))}>${titleText(instance.title)}</a>
        <p class="muted" id=${id}>${by ? t('“{title}”, from {by}', { title, by }) : t('“{name}” ## the quotation marks around a name', { name: title })}: ${reason}</p>
      </div>
      <button class="small" aria-describedby=${id} @click=${() => this.app.engine.dismissSetAside(instance.id, id).catch(this.app.toastError)}>${t('Dismiss')}</button>
    </li>`;
  }

  private renderRest(attention: Attention, count: number) {
    if (!this.app.stock) return html`<li class="muted">${t('And {count} more', { count: formatCount(count) })}</li>`;
    return html`<li><a href=${paths.instances({ attention })}>${t('See all')}</a></li>`;
  }

  private renderConcern({ name, tone, symbol, words, count, instances, answers }: Concern) {
    const shown = instances.reduce((sum, { attention }) => sum + attention[name], answers.length);
    const needsNoFile = ({ delivery }: Subject) => delivery && (delivery.place === 'was-here' || delivery.homeHasAll);
    const button = count <= shown && instances.every(needsNoFile) ? undefined : BUTTONS[name];
    return html`<li class=${tone}>
      ${icon(symbol)}
      <div class="grow">
        <h2 class="small">${words(count, instances)}</h2>
        <ul class="subjects small">
          ${instances.map((instance) => this.renderSubject(name, instance))}
          ${answers.map((answer) => this.renderAnswer(answer))}
          ${count > shown ? this.renderRest(name, count - shown) : nothing}
        </ul>
      </div>
      ${button ? html`<button class="small" aria-label=${button.name} aria-disabled=${this.busy} @click=${() => this.act(button.run)}>${button.text}</button>` : nothing}
    </li>`;
  }

  private renderOrigin(origin: string) {
    return html`<li class="warning">
      ${icon('globe')}
      <div class="grow">
        <h2 class="small">${t('A workflow asks to send data')}</h2>
        <p class="small muted">${t('Nothing goes to {origin} until you allow it.', { origin })}</p>
      </div>
      <button class="small" aria-label=${t('Review {origin}', { origin })} @click=${() => review(this.app, origin).catch(this.app.toastError)}>${t('Review')}</button>
    </li>`;
  }

  private renderModuleFault(cause: Message) {
    return html`<li class="danger">
      ${icon('alert')}
      <div class="grow">
        <h2 class="small">${t('This site’s own actions cannot run')}</h2>
        <p class="small muted">${until(loadWord().then((word) => word(fact('action.moduleFault', { cause }))))}</p>
      </div>
    </li>`;
  }

  private renderMissingType(type: string) {
    return html`<li class="warning">
      ${icon('alert')}
      <div class="grow">
        <h2 class="small">${t('A step waits for an action that this device lacks')}</h2>
        <p class="small muted">${rich('It has no action type {type}.', { type: html`<code>${type}</code>` })}</p>
      </div>
      ${this.app.stock ? html`<a class="button small" aria-label=${t('Review the steps that wait for {type}', { type })} href=${paths.settings({ section: 'network' })}>${t('Review')}</a>` : nothing}
    </li>`;
  }

  protected override render() {
    const { presses = [], others = [] } = this.concerns.value ?? {};
    // In a team these are the operators' to decide. Outside one, nobody else would hear of them.
    const leavesToOperators = this.app.profile.member !== undefined && isCrew(this.app.people.value);
    const concerns = others.filter(({ name }) => !leavesToOperators || (name !== 'incidents' && name !== 'held'));
    const { requested: origins = [], missingTypes = [], moduleFault } = this.outbox.value ?? {};
    if (presses.length + concerns.length + origins.length + missingTypes.length === 0 && !moduleFault) return nothing;
    return html`<ul class="list" aria-label=${t('Needs attention')}>
      ${presses} ${moduleFault ? this.renderModuleFault(moduleFault) : nothing} ${missingTypes.map((type) => this.renderMissingType(type))}
      ${origins.map((origin) => this.renderOrigin(origin))} ${concerns.map((concern) => this.renderConcern(concern))}
    </ul>`;
  }
}

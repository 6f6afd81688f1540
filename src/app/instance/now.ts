// What an instance waits for right now, the most pressing first.
import { html, nothing, type TemplateResult } from 'lit';
import type { JoinDescription } from '../../engine/queries.js';
import type { Incident, Token } from '../../engine/state.js';
import { quote } from '../../messages/en/grammar.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { rich, t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import { parseDuration } from '../../workflow/duration.js';
import { oncePer } from '../../workflow/once.js';
import { formatDuration, formatList } from '../ui/format.js';
import { icon, type IconName } from '../ui/icons.js';
import { badge, notConfirmedBadge } from '../ui/marks.js';
import { commandToGoOn } from './commands/branch.js';
import { incidentCommands } from './commands/incident.js';
import { isItemsJoin, type ItemsJoin } from './commands/items.js';
import { joinCommands } from './commands/join.js';
import { heldRow } from './deadlines.js';
import { eventConfigOf } from './event-form.js';
import { commandButton, commandMenu, type Screen } from './now-parts.js';
import { openName } from './open-items.js';
import { branchMenu, taskRow, whereabouts } from './task-row.js';
import type { InstanceView } from './view.js';
import { awaitedWords, someOf, tallyOf, whenDue } from './words.js';
import './items.js';

function joinFacts(view: InstanceView, join: JoinDescription): TemplateResult {
  const { nodeId, arrived, deadline, held } = join;
  const arrivals = arrived.map(({ nodeId: from, vote, seq }) => {
    const notes = [
      vote === undefined ? '' : vote ? t('yes') : t('not a yes'),
      view.unconfirmed.has(seq) ? t('not confirmed') : '',
    ];
    const said = formatList(notes.filter(Boolean), 'none');
    const step = from === undefined ? t('A step') : quote(view.nameOf(from));
    return said ? `${step} (${said})` : step;
  });
  const allowed = parseDuration(view.nodes.get(nodeId)?.join?.timeout?.after ?? '');
  const unstarted =
    allowed === undefined ? undefined : t('{duration} after the first arrival', { duration: formatDuration(allowed) });
  const until = deadline === undefined ? unstarted : whenDue(deadline);
  const passed = held || (deadline !== undefined && deadline <= Date.now());
  return html`<dl class="facts small">
    <dt>${t('Done so far')}</dt><dd>${someOf(arrivals) || t('Nothing yet')}</dd>
    <dt>${t('Still waiting for')}</dt><dd>${awaitedWords(view, join)}</dd>
    ${until === undefined ? nothing : html`<dt>${passed ? t('Was due') : t('Until')}</dt><dd>${until}</dd>`}
  </dl>`;
}

function incidentRow(screen: Screen, incident: Incident, at: number): TemplateResult {
  const { view } = screen;
  const join = view.detail.joins.find(({ id }) => id === incident.subject);
  const token = view.tokens.get(incident.subject);
  const tally = join?.list ? ITEM_WORDS.done(join.branches, join.list.count) : join && tallyOf(join);
  const about = `incident-${at}`;
  return html`<li class="danger">
    ${icon('alert')}
    <div class="grow">
      <div class="row spread"><h3 id=${about}>${token ? openName(view, token) : view.nameOf(incident.nodeId)}</h3>${tally ? badge(tally) : nothing}</div>
      <p>${word(incident.message)}</p>
      ${join && !join.list ? joinFacts(view, join) : nothing}
      ${join?.list && join.onTheirWay > 0 ? html`<p class="small muted">${ITEM_WORDS.stillOpen(join.onTheirWay)}</p>` : nothing}
      ${
        view.operable
          ? html`<div class="row ways">${incidentCommands(screen, incident).map((command, place) => commandButton(screen, command, about, place === 0))}</div>`
          : html`<p class="small muted">${view.inTeam ? t('Only an operator can resolve this.') : t('This can only be resolved on the device in charge.')}</p>`
      }
    </div>
  </li>`;
}

function joinRow(screen: Screen, join: JoinDescription): TemplateResult {
  const { view } = screen;
  const name = view.nameOf(join.nodeId);
  const unconfirmed = join.arrived.some(({ seq }) => view.unconfirmed.has(seq));
  return html`<li>
    ${icon('workflows')}
    <div class="grow">
      <div class="row"><h3>${name}</h3>${badge(tallyOf(join), 'accent')}${unconfirmed ? notConfirmedBadge() : nothing}</div>
      ${joinFacts(view, join)}
    </div>
    ${commandMenu(screen, t('Actions for {name}', { name }), joinCommands(screen, join))}
  </li>`;
}

interface Waiting {
  readonly symbol: IconName;
  readonly words: unknown;
  /** Nothing happens until the person acts. */
  readonly stuck?: boolean;
}

const byVisit = oncePer((outbox: Screen['outbox']) => Map.groupBy(outbox, ({ visit }) => visit));

function inOutbox({ view, outbox }: Screen, token: Token): Waiting {
  if (!view.detail.home) return { symbol: 'home', words: t('The device in charge carries this out.') };
  const { status, origin, actionType } = byVisit(outbox).get(token.id)?.[0] ?? {};
  if (status === 'missing-type') {
    const words = rich(
      'This device has no action type {type}. The step runs once it has, or on a home device that does. Or do the work yourself and record the result.',
      { type: html`<code>${actionType}</code>` },
    );
    return { symbol: 'alert', words, stuck: true };
  }
  if (status === 'not-allowed' && origin !== undefined) {
    const words = t('Nothing goes to {origin} until you allow it.', { origin });
    return { symbol: 'globe', words, stuck: true };
  }
  if (status === 'unreachable') {
    return {
      symbol: 'globe',
      words: t('{origin} cannot be reached. It is tried again by itself, and no attempt is used up.', { origin }),
    };
  }
  if (status === 'offline')
    return { symbol: 'send', words: t('It goes to {origin} when this device is back online.', { origin }) };
  return {
    symbol: 'send',
    words: origin === undefined ? t('It is being carried out.') : t('It is being sent to {origin}.', { origin }),
  };
}

function waitingOf(screen: Screen, token: Token): Waiting | undefined {
  const { view } = screen;
  const due = token.timers?.find(({ kind }) => kind === 'wait' || kind === 'retry')?.due;
  const when = due === undefined ? nothing : whenDue(due);
  switch (token.awaits) {
    case 'event': {
      const words = rich('Waits for the event {type}.', {
        type: html`<code>${eventConfigOf(view, token).eventType}</code>`,
      });
      return { symbol: 'bolt', words };
    }
    case 'time':
      return { symbol: 'clock', words: rich('Waits until {when}.', { when }) };
    case 'retry': {
      const words = rich('It did not succeed. Attempt {attempt} follows on {when}.', { attempt: token.attempt, when });
      return { symbol: 'retry', words };
    }
    case 'effect':
      return inOutbox(screen, token);
    case 'result':
      return {
        symbol: 'clock',
        words: t('Waits for its result.'),
      };
    case 'confirmation':
      return { symbol: 'home', words: t('It opens once the device in charge has confirmed the answers before it.') };
    default:
      return undefined;
  }
}

function waitingRow(screen: Screen, token: Token, { symbol, words, stuck }: Waiting, at: number): TemplateResult {
  const { view } = screen;
  const command = view.operable && commandToGoOn(screen, token);
  return html`<li class=${stuck ? 'warning' : nothing}>
    ${icon(symbol)}
    <div class="grow">
      <div class="row"><h3 id="step-${at}">${view.nameOf(token.nodeId)}</h3>${view.unconfirmed.has(token.seq) ? notConfirmedBadge() : nothing}</div>
      ${whereabouts(screen, token)}
      <p class="small">${words}</p>
      <div class="row ways">${command ? commandButton(screen, command, `step-${at}`) : nothing}</div>
    </div>
    ${branchMenu(screen, token)}
  </li>`;
}

const idOf = ({ id }: { readonly id: string }) => id;

function itemsRow(screen: Screen, join: ItemsJoin): TemplateResult {
  return html`<li><ab-items .screen=${screen} .join=${join}></ab-items></li>`;
}

/** A row that is drawn only if its list shows it. */
interface Row {
  readonly id: string;
  readonly draw: (at: number) => TemplateResult;
}

const draw = (row: Row, at: number) => row.draw(at);

/** Tasks and steps, each list led by the for-each steps of its kind. An item's task stands in its step's row. */
function openWork(screen: Screen): { readonly tasks: readonly Row[]; readonly steps: readonly Row[] } {
  const { state, tasks, joins } = screen.view.detail;
  const lists = joins.filter(isItemsJoin);
  const listed = new Set<string | undefined>(lists.map(({ list }) => list.visit));
  const withTasks = new Set(tasks.map(({ item }) => item?.visit));
  const listRows = (ofTasks: boolean) =>
    lists
      .filter(({ list }) => withTasks.has(list.visit) === ofTasks)
      .map((join): Row => ({ id: join.id, draw: () => itemsRow(screen, join) }));
  const taskRows = tasks
    .filter(({ item }) => !listed.has(item?.visit))
    .map((task): Row => ({ id: task.visit, draw: (at) => taskRow(screen, task, at) }));
  const stepRows = state.activeBranches
    .flatMap((token) => {
      const waiting = waitingOf(screen, token);
      return waiting ? { token, waiting } : [];
    })
    .sort((a, b) => Number(b.waiting.stuck ?? false) - Number(a.waiting.stuck ?? false))
    .map(({ token, waiting }): Row => ({ id: token.id, draw: (at) => waitingRow(screen, token, waiting, at) }));
  return { tasks: [...listRows(true), ...taskRows], steps: [...listRows(false), ...stepRows] };
}

export function whatWaits(screen: Screen): TemplateResult {
  const { folds, view } = screen;
  const { state, joins, deadlines } = view.detail;
  const { tasks, steps } = openWork(screen);
  const held = deadlines.filter((deadline) => deadline.held);
  const calm = joins.filter(({ incident, list }) => !incident && !list);
  return html`
    ${folds.list(t('Needs a decision'), state.incidents, idOf, (incident, at) => incidentRow(screen, incident, at))}
    ${folds.list(
      t('Held deadlines'),
      held,
      ({ subject }) => subject,
      (deadline, at) => heldRow(screen, deadline, at),
    )}
    ${folds.list(t('Open tasks'), tasks, idOf, draw)}
    ${folds.list(t('Waiting steps'), steps, idOf, draw)}
    ${folds.list(t('What happens next'), calm, idOf, (join) => joinRow(screen, join))}
  `;
}

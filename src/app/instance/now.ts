// What an instance waits for right now, the most pressing first.
import { html, nothing, type TemplateResult } from 'lit';
import type { JoinDescription } from '../../engine/queries.js';
import type { Incident, Token } from '../../engine/state.js';
import { word } from '../../messages/word.js';
import type { TaskSummary } from '../../protocol/tasks.js';
import { parseDuration } from '../../workflow/duration.js';
import { taskBadges, taskStanding, urgencyOf } from '../inbox/task-marks.js';
import { paths } from '../paths.js';
import { formatDuration } from '../ui/format.js';
import { icon, type IconName } from '../ui/icons.js';
import { linkTo } from '../ui/link.js';
import { badge, notConfirmedBadge } from '../ui/marks.js';
import { branchCommands, commandToGoOn } from './commands/branch.js';
import { incidentCommands } from './commands/incident.js';
import { joinCommands } from './commands/join.js';
import { heldRow } from './deadlines.js';
import { eventConfigOf } from './event-form.js';
import { commandButton, commandMenu, type Screen } from './now-parts.js';
import type { InstanceView } from './view.js';
import { awaitedWords, someOf, tallyOf, whenDue } from './words.js';

function branchMenu(screen: Screen, token: Token | undefined) {
  if (!token) return nothing;
  return commandMenu(screen, `Actions for ${screen.view.nameOf(token.nodeId)}`, branchCommands(screen, token));
}

function joinFacts(view: InstanceView, join: JoinDescription): TemplateResult {
  const { nodeId, arrived, deadline, held } = join;
  const arrivals = arrived.map(({ nodeId: from, vote, seq }) => {
    const notes = [
      vote === undefined ? '' : vote ? 'yes' : 'not a yes',
      view.unconfirmed.has(seq) ? 'not confirmed' : '',
    ];
    const said = notes.filter(Boolean).join(', ');
    return `${from === undefined ? 'A branch' : `“${view.nameOf(from)}”`}${said ? ` (${said})` : ''}`;
  });
  const allowed = parseDuration(view.nodes.get(nodeId)?.join?.timeout?.after ?? '');
  const unstarted = allowed === undefined ? undefined : `${formatDuration(allowed)} after the first arrival`;
  const until = deadline === undefined ? unstarted : whenDue(deadline);
  const passed = held || (deadline !== undefined && deadline <= Date.now());
  return html`<dl class="facts small">
    <dt>Arrived</dt><dd>${someOf(arrivals) || 'Nothing yet'}</dd>
    <dt>Waits for</dt><dd>${awaitedWords(view, join)}</dd>
    ${until === undefined ? nothing : html`<dt>${passed ? 'Was due' : 'Until'}</dt><dd>${until}</dd>`}
  </dl>`;
}

function incidentRow(screen: Screen, incident: Incident, at: number): TemplateResult {
  const { view } = screen;
  const join = view.detail.joins.find(({ id }) => id === incident.subject);
  const about = `incident-${at}`;
  return html`<li class="danger">
    ${icon('alert')}
    <div class="grow">
      <div class="row spread"><h3 id=${about}>${view.nameOf(incident.nodeId)}</h3>${join ? badge(tallyOf(join)) : nothing}</div>
      <p>${word(incident.message)}</p>
      ${join ? joinFacts(view, join) : nothing}
      ${
        view.operable
          ? html`<div class="row ways">${incidentCommands(screen, incident).map((command, place) => commandButton(screen, command, about, place === 0))}</div>`
          : html`<p class="small muted">Only the home device can resolve this.</p>`
      }
    </div>
  </li>`;
}

function taskRow(screen: Screen, task: TaskSummary, at: number): TemplateResult {
  // A held deadline has a row of its own, above.
  const marks =
    task.held === undefined ? taskBadges({ ...task, hasDraft: false }) : badge('Past its deadline', 'warning', 'lock');
  return html`<li class=${urgencyOf(task) ?? nothing}>
    <div class="grow">
      <a class="cover" ${linkTo(screen.app, paths.task(task.instanceId, task.visit))} aria-describedby="task-${at}">${task.title}</a>
      <div id="task-${at}">
        <p class="small muted">${taskStanding(screen.app.people.value, task)}</p>
        <div class="row badges">${marks}</div>
      </div>
    </div>
    ${branchMenu(screen, screen.view.tokens.get(task.visit))}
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
    ${commandMenu(screen, `Actions for ${name}`, joinCommands(screen, join))}
  </li>`;
}

interface Waiting {
  readonly symbol: IconName;
  readonly words: unknown;
  /** Nothing happens until the person acts. */
  readonly stuck?: boolean;
}

function inOutbox({ view, outbox }: Screen, token: Token): Waiting {
  if (!view.detail.home) return { symbol: 'home', words: 'The home device carries this out.' };
  const { status, origin, actionType } = outbox.find(({ visit }) => visit === token.id) ?? {};
  if (status === 'missing-type') {
    const words = html`This device has no action type <code>${actionType}</code>. The step runs once it has, or on a home device that does. Or do the work yourself and record the result.`;
    return { symbol: 'alert', words, stuck: true };
  }
  if (status === 'not-allowed' && origin !== undefined) {
    const words = `Nothing goes to ${origin} until you allow it.`;
    return { symbol: 'globe', words, stuck: true };
  }
  if (status === 'unreachable') {
    return {
      symbol: 'globe',
      words: `${origin} cannot be reached. It is tried again by itself, and no attempt is used up.`,
    };
  }
  if (status === 'offline') return { symbol: 'send', words: `It goes to ${origin} when this device is back online.` };
  return {
    symbol: 'send',
    words: origin === undefined ? 'It is being carried out.' : `It is being sent to ${origin}.`,
  };
}

function waitingOf(screen: Screen, token: Token): Waiting | undefined {
  const { view } = screen;
  const due = token.timers?.find(({ kind }) => kind === 'wait' || kind === 'retry')?.due;
  const when = due === undefined ? nothing : whenDue(due);
  switch (token.awaits) {
    case 'event': {
      const words = html`Waits for the event <code>${eventConfigOf(view, token).eventType}</code>.`;
      return { symbol: 'bolt', words };
    }
    case 'time':
      return { symbol: 'clock', words: html`Waits until ${when}.` };
    case 'retry': {
      const words = html`It did not succeed. Attempt ${token.attempt} follows on ${when}.`;
      return { symbol: 'retry', words };
    }
    case 'effect':
      return inOutbox(screen, token);
    case 'result':
      return {
        symbol: 'clock',
        words: 'Waits for its result.',
      };
    case 'confirmation':
      return { symbol: 'home', words: 'It opens once the home device has confirmed the answers before it.' };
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
      <p class="small">${words}</p>
      <div class="row ways">${command ? commandButton(screen, command, `step-${at}`) : nothing}</div>
    </div>
    ${branchMenu(screen, token)}
  </li>`;
}

const idOf = ({ id }: { readonly id: string }) => id;

export function whatWaits(screen: Screen): TemplateResult {
  const { folds, view } = screen;
  const { state, tasks, joins, deadlines } = view.detail;
  const steps = state.activeBranches.flatMap((token) => {
    const waiting = waitingOf(screen, token);
    return waiting ? { id: token.id, token, waiting } : [];
  });
  steps.sort((a, b) => Number(b.waiting.stuck ?? false) - Number(a.waiting.stuck ?? false));
  const held = deadlines.filter((deadline) => deadline.held);
  const calm = joins.filter(({ incident }) => !incident);
  return html`
    ${folds.list('Incidents', state.incidents, idOf, (incident, at) => incidentRow(screen, incident, at))}
    ${folds.list(
      'Held deadlines',
      held,
      ({ subject }) => subject,
      (deadline, at) => heldRow(screen, deadline, at),
    )}
    ${folds.list(
      'Open tasks',
      tasks,
      ({ visit }) => visit,
      (task, at) => taskRow(screen, task, at),
    )}
    ${folds.list('Waiting steps', steps, idOf, ({ token, waiting }, at) => waitingRow(screen, token, waiting, at))}
    ${folds.list('Waiting joins', calm, idOf, (join) => joinRow(screen, join))}
  `;
}

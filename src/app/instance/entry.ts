// One entry of the history in words, for the timeline and the report alike.
import { css, html, nothing, type TemplateResult } from 'lit';
import {
  type HistoryEntry,
  isVisit,
  type Note,
  type NoteKind,
  type Outcome,
  type Visit,
} from '../../engine/history.js';
import type { JsonObject } from '../../expression/json.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import type { NodeType } from '../../workflow/format.js';
import '../form/answers.js';
import type { AttachmentSource } from '../form/attachments.js';
import '../form/markdown.js';
import { type IconName, icon } from '../ui/icons.js';
import { badge, notConfirmedBadge, type Tone } from '../ui/marks.js';
import type { InstanceView } from './view.js';
import { exactTime, firingWords } from './words.js';

export const entryStyles = css`
  .entries { padding: 0; list-style: none; }
  .entry { --dot: 1.5rem; position: relative; display: flex; gap: var(--space-2); padding-bottom: var(--space-4); }
  .entry:not(:last-child)::before { content: ''; position: absolute; inset: var(--dot) auto 0 calc(var(--dot) / 2 - 1px); border-left: 2px solid var(--line); }
  .entry:last-child { padding-bottom: 0; }
  .dot { display: grid; flex: none; place-items: center; width: var(--dot); height: var(--dot); border-radius: 50%; background: var(--tone-soft); color: var(--tone); font-size: 0.75rem; }
  .dot.neutral { --tone: var(--muted); --tone-soft: var(--sunken); }
  .entry .row { gap: 0 var(--space-2); }
  .entry h3 { line-height: 1.5; font-weight: 600; }
  .entry ab-answers, .shown { margin-top: var(--space-2); }
  .shown { display: flow-root; padding-left: var(--space-3); border-left: 2px solid var(--line); color: var(--muted); }
  .shown > :first-child { margin-top: 0; }
`;

type Mark = readonly [symbol: IconName, tone: Tone];

const NOTES: Record<NoteKind, Mark> = {
  reminder: ['bell', 'warning'],
  incident: ['alert', 'danger'],
  resolved: ['person', 'info'],
  assigned: ['person', 'neutral'],
  'deadline-held': ['lock', 'warning'],
  'attempt-failed': ['lock', 'warning'],
  retried: ['lock', 'warning'],
  event: ['lock', 'warning'],
  'request-gone': ['lock', 'warning'],
  rescheduled: ['lock', 'warning'],
  cleared: ['lock', 'warning'],
  'join-closed': ['cancelled', 'neutral'],
  dropped: ['cancelled', 'neutral'],
  cancelled: ['cancelled', 'neutral'],
};

const OUTCOMES: Record<Outcome, readonly [label: string, ...Mark]> = {
  cancelled: ['Withdrawn', 'cancelled', 'neutral'],
  'timed-out': ['Timed out', 'clock', 'warning'],
  failed: ['Failed', 'alert', 'danger'],
  skipped: ['Skipped', 'forward', 'warning'],
};

const FINISHED: Record<NodeType, readonly [verb: string, ...Mark]> = {
  start: ['Started', 'play', 'neutral'],
  end: ['Reached', 'flag', 'success'],
  gateway: ['', 'workflows', 'neutral'],
  action: ['Done', 'check', 'success'],
  'human-task': ['Answered', 'check', 'success'],
  'receive-event': ['Event delivered', 'bolt', 'success'],
  wait: ['Waited until', 'clock', 'success'],
};

/** A timer is said to be late only if a person would notice: the app was closed, or the deadline was held. */
function lateness(due: string | undefined, actual: string): TemplateResult | typeof nothing {
  return due !== undefined && Date.parse(actual) - Date.parse(due) >= 60_000 ? html` (due ${exactTime(due)})` : nothing;
}

function whoAndWhen(visit: Visit, verb: string): TemplateResult {
  const { enteredOn, dueOn, completedOn, closeDueOn, answeredOn, by, onBehalfOf, outcome, attempt = 1 } = visit;
  const attempts = attempt > 1 ? `, attempt ${attempt}` : '';
  if (completedOn === undefined) return html`Since ${exactTime(enteredOn)}${lateness(dueOn, enteredOn)}${attempts}`;
  const who = by === undefined ? '' : ` by ${by}${onBehalfOf === undefined ? '' : ` on behalf of ${onBehalfOf}`}`;
  const lead = outcome || !verb ? '' : `${verb}${who}${who ? ', ' : ' '}`;
  if (answeredOn !== undefined) return html`${lead}${exactTime(answeredOn)} by the clock of the device it was given on`;
  const due = closeDueOn ?? (completedOn === enteredOn ? dueOn : undefined);
  return html`${lead}${exactTime(completedOn)}${lateness(due, completedOn)}${attempts}`;
}

/** A `long` entry may be split between printed pages. Any other stays whole, so a signature stays with its name. */
function frame([symbol, tone]: Mark, content: TemplateResult, long = false): TemplateResult {
  return html`<li class="entry ${long ? 'long' : ''}"><span class="dot ${tone}">${icon(symbol)}</span><div class="grow">${content}</div></li>`;
}

export interface Telling {
  readonly attachments: AttachmentSource;
  /** Also what each person was shown, and the fields that they left blank. */
  readonly inFull: boolean;
}

function visitEntry(view: InstanceView, visit: Visit, { attachments, inFull }: Telling): TemplateResult {
  const { nodeId, outcome, completedOn, join, reason } = visit;
  const type = view.nodes.get(nodeId)?.type ?? 'action';
  const stuck = view.tokens.get(visit.id)?.awaits === 'operator';
  const open = stuck ? (['Stopped', 'alert', 'danger'] as const) : (['Open', 'more', 'accent'] as const);
  const unusual = outcome ? OUTCOMES[outcome] : completedOn === undefined ? open : undefined;
  const [word, ...mark] = unusual ?? FINISHED[type];
  const answers = (values: JsonObject = {}, fields = view.fieldsOf(nodeId), keyedBy = 'key') => {
    const told = Object.entries(values).filter(([, value]) => inFull || value !== null);
    if (told.length === 0) return nothing;
    return html`<ab-answers .fields=${fields} .values=${Object.fromEntries(told)} .attachments=${attachments} keyed-by=${keyedBy}></ab-answers>`;
  };
  const body = visit.safeBody ?? visit.body;
  const shown =
    inFull && type === 'human-task' && visit.output && (body || visit.input)
      ? html`<div class="shown small">${body ? html`<ab-markdown .text=${body}></ab-markdown>` : nothing}${answers(visit.input, [])}</div>`
      : nothing;
  return frame(
    mark,
    html`<div class="row">
        <h3>${visit.title ?? visit.nodeName}</h3>
        ${unusual ? badge(word, mark[1]) : nothing} ${view.unconfirmed.has(visit.seq) ? notConfirmedBadge() : nothing}
      </div>
      <p class="small muted">${whoAndWhen(visit, word)}</p>
      ${join ? html`<p class="small">${firingWords(join)}</p>${answers(join.output, [])}` : nothing}
      ${reason === undefined ? nothing : html`<p class="small">${reason}</p>`}
      ${shown} ${type === 'start' ? answers(visit.input, undefined, 'name') : answers(visit.output)}`,
    attachmentsIn([visit.input ?? null, visit.output ?? null]).length > 1,
  );
}

function noteEntry(view: InstanceView, { seq, note, message, on, dueOn }: Note): TemplateResult {
  return frame(
    NOTES[note],
    html`<p>${note === 'incident' ? html`<strong>Incident: </strong>` : nothing}${message} ${view.unconfirmed.has(seq) ? notConfirmedBadge() : nothing}</p>
      <p class="small muted">${exactTime(on)}${lateness(dueOn, on)}</p>`,
  );
}

/** An item for an `ol.entries`. */
export function renderEntry(view: InstanceView, entry: HistoryEntry, telling: Telling): TemplateResult {
  return isVisit(entry) ? visitEntry(view, entry, telling) : noteEntry(view, entry);
}

// One entry of the history in words, for the timeline and the report alike.
import { html, nothing, type TemplateResult } from 'lit';
import { type HistoryEntry, isVisit, type Outcome, type Visit } from '../../engine/history.js';
import { toContextKeys } from '../../engine/steps/values.js';
import { ITEM_WORDS } from '../../messages/en/items.js';
import { rich, t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import type { Work } from '../../protocol/work.js';
import type { NodeType } from '../../workflow/format.js';
import { formatList } from '../ui/format.js';
import { badge, endMark, notConfirmedBadge } from '../ui/marks.js';
import { titleText } from '../ui/title.js';
import { valuesOfWork } from './answers-given.js';
import { answers, frame, type Mark, type Telling } from './entry-frame.js';
import { readIn } from './read-in.js';
import { signedBy } from './signed.js';
import { closedTally, itemWords } from './item-words.js';
import { noteEntry } from './note-entry.js';
import { hidesWork, isOwnBallot, isSealed } from './sealed.js';
import { castNotCounted, standingOf } from './uncounted.js';
import type { InstanceView } from './view.js';
import { byTheirClock, exactTime, firingWords, lateness } from './words.js';
import '../form/markdown.js';

type Standing = readonly [label: string, ...Mark];

const NOT_COUNTED: Mark = ['warning', 'undo'];

const outcomes = (): Record<Outcome, Standing> => ({
  cancelled: [t('Withdrawn'), 'neutral', 'cancelled'],
  'timed-out': [t('Timed out'), 'warning', 'clock'],
  failed: [t('Failed'), 'danger', 'alert'],
  skipped: [t('Skipped'), 'warning', 'forward'],
  interrupted: [t('Interrupted'), 'warning', 'cancelled'],
});

/** The verb for a step that finished in the usual way. */
const finished = (): Record<NodeType, Standing> => ({
  start: [t('Started'), 'neutral', 'play'],
  end: [t('Reached'), 'neutral', 'flag'],
  gateway: ['', 'neutral', 'workflows'],
  action: [t('Done'), 'success', 'check'],
  'human-task': [t('Answered'), 'success', 'check'],
  'receive-event': [t('Event delivered'), 'success', 'bolt'],
  subflow: [t('Done'), 'success', 'check'],
  wait: [t('Waited until'), 'success', 'clock'],
});

/** "Answered by Ann, by link, ": what leads up to the time. */
function lead(verb: string, { by, onBehalfOf }: Visit | Work, link: Visit['link'] | boolean): string {
  const done =
    by === undefined
      ? verb
      : onBehalfOf === undefined
        ? t('{verb} by {by} ## verb is one such as Answered, Started or Done', { verb, by })
        : t('{verb} by {by} on behalf of {onBehalfOf}', { verb, by, onBehalfOf });
  if (by === undefined && !link) return `${verb} `;
  const to = typeof link === 'object' ? link.to : undefined;
  const how = to === undefined ? t('by link') : t('by link, sent to {to}', { to });
  return formatList([done, ...(link ? [how] : []), ''], 'none');
}

function whoAndWhen(visit: Visit, verb: string): TemplateResult {
  const { enteredOn, dueOn, completedOn, closeDueOn, answeredOn, outcome, attempt = 1 } = visit;
  const attempts = attempt > 1 ? formatList(['', t('attempt {attempt}', { attempt })], 'none') : '';
  if (completedOn === undefined)
    return html`${rich('Since {time}', { time: exactTime(enteredOn) })}${lateness(dueOn, enteredOn)}${attempts}`;
  const who = outcome || !verb ? '' : lead(verb, visit, visit.link);
  if (answeredOn !== undefined) return html`${who}${byTheirClock(answeredOn)}`;
  const due = closeDueOn ?? (completedOn === enteredOn ? dueOn : undefined);
  return html`${who}${exactTime(completedOn)}${lateness(due, completedOn)}${attempts}`;
}

/** How a visit stands, unless it simply finished. */
function unusual({ view, uncounted }: Telling, visit: Visit): Standing | undefined {
  if (uncounted.cameLate(visit)) return [castNotCounted(), ...NOT_COUNTED];
  if (visit.outcome) return outcomes()[visit.outcome];
  if (visit.completedOn !== undefined) return undefined;
  return view.tokens.get(visit.id)?.awaits === 'operator'
    ? [t('Stopped'), 'danger', 'alert']
    : [t('Open ## a state'), 'accent', 'more'];
}

function roundBadge({ rounds, view, nesting }: Telling, visit: Visit) {
  const round = rounds?.get(visit.seq) ?? 1;
  return round > 1 && view.loopStarts.has(visit.nodeId) && !nesting.isItem(visit)
    ? badge(t('Round {round}', { round }))
    : nothing;
}

/** What the person had before them when they answered. */
function shown(telling: Telling, visit: Visit) {
  const { nodeId, input, safeBody, body = '', holes } = visit;
  if (!telling.inFull || telling.view.nodes.get(nodeId)?.type !== 'human-task' || !(body || input)) return nothing;
  return html`<div class="shown small">
    ${body ? html`<ab-markdown .text=${safeBody ?? body} .holes=${holes}></ab-markdown>` : nothing}
    ${answers(telling, telling.view.labels.inputsOf(nodeId), input)}
  </div>`;
}

/** Which item a visit is. */
function itemLine({ view, nesting }: Telling, visit: Visit) {
  if (!visit.item || !nesting.isItem(visit)) return nothing;
  return html`<p class="small muted">${itemWords(view, visit.nodeId, visit.item)}</p>`;
}

const sealedBallot = () => html`<p class="small muted">${ITEM_WORDS.sealed}</p>`;

/** What a step gave. A ballot of a vote that is still open may be for its own voter's eyes alone. */
function givenAt(telling: Telling, visit: Visit) {
  const { view, reader } = telling;
  const { nodeId, input = {}, output } = visit;
  if (output && isSealed(view, visit) && !isOwnBallot(reader, visit)) return sealedBallot();
  // What a for-each step collects is told by its items.
  if (visit.items !== undefined && visit.tally) return nothing;
  const given = view.nodes.get(nodeId)?.type === 'start' ? toContextKeys(view.fieldsOf(nodeId), input) : output;
  return html`${output ? shown(telling, visit) : nothing} ${answers(telling, view.labels.outputsOf(nodeId), given)}`;
}

function visitEntry(telling: Telling, visit: Visit, inside: unknown): TemplateResult {
  const { view } = telling;
  const { nodeId, join, reason, input = {}, output } = visit;
  const node = view.nodes.get(nodeId);
  const [verb, ...usual] = finished()[visit.items === undefined ? (node?.type ?? 'action') : 'subflow'];
  const tally = closedTally(view, visit);
  const [label, ...mark] = unusual(telling, visit) ?? [
    '',
    ...(node?.type === 'end' ? endMark(node.config?.good) : usual),
  ];
  return frame(
    mark,
    html`<div class="row">
        <h3>${titleText(visit.title ?? visit.nodeName)}</h3>
        ${roundBadge(telling, visit)} ${label ? badge(label, mark[0]) : nothing}
        ${view.unconfirmed.has(visit.seq) ? notConfirmedBadge() : nothing}
      </div>
      ${itemLine(telling, visit)}
      <p class="small muted">${whoAndWhen(visit, verb)}</p>
      ${readIn(telling, visit)}${signedBy(telling, visit.by === undefined ? undefined : visit.commandId)}`,
    html`${join ? html`<p class="small">${firingWords(join)}</p>${answers(telling, view.labels.joinOutputsOf(nodeId), join.output)}` : nothing}
      ${reason === undefined ? nothing : html`<p class="small">${word(reason)}</p>`}
      ${tally ? html`<p class="small">${tally}</p>` : nothing} ${givenAt(telling, visit)} ${inside}`,
    { input, output: output ?? null },
  );
}

/** An answer or a command that the history does not hold. `closed` is its visit, if that closed with no answer. */
export function workEntry(telling: Telling, work: Work, closed?: Visit): TemplateResult {
  const { view } = telling;
  const { fields, values } = valuesOfWork(view, work);
  const isHidden = hidesWork(view.detail, work, telling.reader);
  const why = closed?.reason ?? work.reason?.message;
  return frame(
    NOT_COUNTED,
    html`<div class="row">
        <h3>${word(work.title)}</h3>
        ${closed ? roundBadge(telling, closed) : nothing} ${badge(standingOf(view, work), 'warning')}
        ${work.standing === 'pending' && !view.detail.home ? notConfirmedBadge() : nothing}
      </div>
      ${closed ? itemLine(telling, closed) : nothing}
      <p class="small muted">${lead(t('Given ## said of an answer'), work, Boolean(work.byLink))}${byTheirClock(work.at)}</p>
      ${signedBy(telling, work.id)}`,
    html`${why === undefined ? nothing : html`<p class="small">${word(why)}</p>`}
      ${closed ? shown(telling, closed) : nothing} ${isHidden ? sealedBallot() : answers(telling, fields, values)}`,
    isHidden ? {} : values,
  );
}

/** The start of a drawn subflow says nothing that the subflow's own entry does not. */
export function isSilent(view: InstanceView, entry: HistoryEntry): boolean {
  if (!isVisit(entry) || entry.within === undefined || entry.outcome) return false;
  return view.under(entry).nodes.get(entry.nodeId)?.type === 'start' && Object.keys(entry.input ?? {}).length === 0;
}

/**
 * Items for an `ol.entries`, in the words of the version that wrote the entry. `inside` is drawn within a visit's own.
 * A task that someone answered does not read as withdrawn, though it closed here first.
 */
export function renderEntry(present: Telling, entry: HistoryEntry, inside: unknown = nothing): unknown {
  const telling = { ...present, view: present.view.under(entry) };
  if (!isVisit(entry)) return noteEntry(telling, entry);
  const works = telling.uncounted.at(entry);
  const unanswered = entry.outcome === 'cancelled' || entry.outcome === 'timed-out' || entry.outcome === 'interrupted';
  if (unanswered && works.some(({ kind }) => kind === 'answer'))
    return works.map((work) => workEntry(telling, work, entry));
  return [visitEntry(telling, entry, inside), ...works.map((work) => workEntry(telling, work))];
}

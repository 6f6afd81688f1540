// What happened besides the steps themselves: incidents, operators' changes, failed attempts and the like.
import { html, nothing, type TemplateResult } from 'lit';
import type { Note, NoteKind } from '../../engine/history.js';
import { RECORD_WORDS } from '../../messages/en/record.js';
import { rich, t } from '../../messages/t.js';
import { word } from '../../messages/word.js';
import { notConfirmedBadge } from '../ui/marks.js';
import { changesIn, valuesOfNote } from './answers-given.js';
import { answers, frame, type Mark, type Telling } from './entry-frame.js';
import { readIn } from './read-in.js';
import { signedBy } from './signed.js';
import type { InstanceView } from './view.js';
import { byTheirClock, exactTime, lateness } from './words.js';

const MARKS: Record<NoteKind, Mark> = {
  reminder: ['warning', 'bell'],
  incident: ['danger', 'alert'],
  resolved: ['info', 'person'],
  assigned: ['neutral', 'person'],
  'deadline-held': ['warning', 'lock'],
  'link-revoked': ['neutral', 'cancelled'],
  'join-closed': ['neutral', 'cancelled'],
  dropped: ['neutral', 'cancelled'],
  cancelled: ['neutral', 'cancelled'],
  'attempt-failed': ['warning', 'alert'],
  retried: ['info', 'retry'],
  event: ['neutral', 'bolt'],
  'request-gone': ['warning', 'send'],
  rescheduled: ['info', 'clock'],
  cleared: ['neutral', 'undo'],
  pressed: ['warning', 'person'],
  'late-press': ['danger', 'alert'],
  acknowledged: ['neutral', 'check'],
  caught: ['warning', 'bolt'],
  'item-added': ['info', 'add'],
  migrated: ['info', 'workflows'],
};

/** A note is worded from its facts where its stored sentence has keys or machine times in it. */
function wordsOf(
  view: InstanceView,
  { note, message, about = '', by = t('an operator ## follows “by”'), did, moved, attempt, error, version }: Note,
) {
  const name = view.nameOf(about);
  if (note === 'incident') return html`<strong>${t('Problem:')}</strong> ${word(message)}`;
  if (note === 'cleared') return t('These answers of an earlier round no longer count.');
  if (note === 'attempt-failed')
    return t('Attempt {attempt} of “{name}” failed. {error}', { attempt, name, error: word(error ?? '') });
  if (did === 'retry') return t('“{name}” was retried by {by}.', { name, by });
  if (did === 'skip') return t('“{name}” was skipped by {by}.', { name, by });
  if (did === 'correct') return t('“{name}” was corrected by {by}.', { name, by });
  const [from, to] = [version?.from, version?.to].map((hash) => hash && view.inVersion(hash).versionNumber);
  if (from && to && from !== to) return RECORD_WORDS.moved({ from, to, by });
  if (!moved) return word(message);
  return rich(
    'The {kind, select, timeout {deadline} wait {end} other {due date}} of “{name}” was moved by {by} from {from} to {to}.',
    { kind: moved.kind, name, by, from: exactTime(moved.from), to: exactTime(moved.to) },
  );
}

/** What came with a press, an added item or a move. */
function particulars(telling: Telling, entry: Note) {
  const { view } = telling;
  const { version } = entry;
  if (version) {
    const [old, next] = [view.inVersion(version.from), view.inVersion(version.to)];
    return Object.entries(version.nodeMap).map(
      ([from, to]) => html`<p class="small">${RECORD_WORDS.replacedStep(old.nameOf(from), next.nameOf(to))}</p>`,
    );
  }
  const given = valuesOfNote(view, entry);
  return given ? answers(telling, given.fields, given.values) : nothing;
}

export function noteEntry(telling: Telling, entry: Note): TemplateResult {
  const { view } = telling;
  const { seq, note, about, on, dueOn, answeredOn, event } = entry;
  const changes = changesIn(view, entry).map(
    ({ nodeId, fields, values, replaced }) =>
      html`${nodeId === undefined || (nodeId === about && note !== 'cleared') ? nothing : html`<p class="whose small">${view.nameOf(nodeId)}</p>`}
      ${note === 'cleared' ? html`<div class="cleared">${answers(telling, fields, replaced)}</div>` : answers(telling, fields, values, replaced)}`,
  );
  return frame(
    MARKS[note],
    html`<p>${wordsOf(view, entry)} ${view.unconfirmed.has(seq) ? notConfirmedBadge() : nothing}</p>
      <p class="small muted">${answeredOn === undefined ? exactTime(on) : byTheirClock(answeredOn)}${lateness(dueOn, on)}</p>
      ${readIn(telling, entry)}${signedBy(telling, entry.commandId)}`,
    html`${changes}${answers(telling, [], event)}${particulars(telling, entry)}`,
  );
}

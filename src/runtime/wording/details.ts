// The answers of the calls that describe one task or one instance, in a reader's language.
import type { Earlier } from '../../engine/earlier/answers.js';
import { type HistoryEntry, isVisit, type Visit } from '../../engine/history.js';
import type { ExchangeStatus } from '../../protocol/exchange.js';
import type { InstanceDetail } from '../../protocol/instances.js';
import type { TaskDetail } from '../../protocol/tasks.js';
import type { Work } from '../../protocol/work.js';
import { inLanguage, type Wanted } from '../../workflow/texts/languages.js';
import { translateWorkflow } from '../../workflow/texts/translate.js';
import { Reading } from './reading.js';

export function translateTask(task: TaskDetail, entry: Visit, reading: Reading): TaskDetail {
  const { refusal, stopped } = task;
  return {
    ...inLanguage(task, [reading.tag]),
    ...reading.body(entry, task.body),
    fields: reading.fields(task.fields),
    inputFields: reading.fields(task.inputFields),
    refusal: refusal && { ...refusal, message: reading.message(refusal.message) },
    stopped: stopped && reading.press(stopped),
    buttons: task.buttons.map((button) => reading.press(button)),
    stops: task.stops.map((stop) => reading.press(stop)),
  };
}

export function translateEarlier(earlier: Earlier, history: readonly HistoryEntry[], reading: Reading): Earlier {
  const visits = new Map(history.filter(isVisit).map((visit) => [visit.seq, visit]));
  const answers = earlier.answers.map((answer) => {
    const { seq, step, nodeId, fields } = answer;
    const visit = visits.get(seq);
    const name = step && (visit?.title === step ? reading.title(visit) : reading.text(step, nodeId));
    return { ...answer, step: name, fields: reading.fields(fields) };
  });
  return { ...earlier, answers };
}

export function translateInstance(detail: InstanceDetail, wanted: Wanted | undefined): InstanceDetail {
  const reading = Reading.of(detail.workflow, wanted);
  const own = { ...inLanguage(detail, wanted), tasks: detail.tasks.map((task) => inLanguage(task, wanted)) };
  if (!reading) return own;
  const { state, earlierVersions } = detail;
  const incidents = state.incidents.map((incident) => ({ ...incident, message: reading.message(incident.message) }));
  const failure = state.failureReason && { failureReason: reading.message(state.failureReason) };
  return {
    ...own,
    workflow: translateWorkflow(detail.workflow, wanted),
    earlierVersions: earlierVersions.map((each) => ({ ...each, workflow: translateWorkflow(each.workflow, wanted) })),
    state: { ...state, incidents, ...failure },
    tasks: own.tasks.map((task) => ({ ...task, stopped: own.stopped })),
    buttons: detail.buttons.map((button) => reading.press(button)),
    stops: detail.stops.map((stop) => reading.press(stop)),
    latePresses: detail.latePresses.map((press) => ({
      ...reading.press(press),
      reason: reading.message(press.reason),
    })),
  };
}

/** Work on a visit that never opened here keeps a title that holds values as it was given. */
export function translateStatus(status: ExchangeStatus, history: readonly HistoryEntry[], reading: Reading) {
  const { titleOf, translateWork } = workIn(history, reading);
  return {
    ...status,
    outstanding: status.outstanding.map((each) => ({ ...each, title: titleOf(each.visit, each.title) })),
    pending: status.pending.map(translateWork),
    setAside: status.setAside.map(translateWork),
  };
}

/** Puts the titles of an instance's visits, and of the work done on them, into the reader's language. */
export function workIn(history: readonly HistoryEntry[], reading: Reading) {
  const visits = new Map(history.filter(isVisit).map((visit) => [visit.id, visit]));
  const titleOf = (id: string | undefined, title: string) => {
    const visit = visits.get(id ?? '');
    return visit && title === (visit.title ?? visit.nodeName) ? reading.title(visit) : reading.say(title);
  };
  const translateWork = <T extends Work>(work: T): T => ({
    ...work,
    title: typeof work.title === 'string' ? titleOf(work.visit, work.title) : reading.message(work.title),
    reason: work.reason && { ...work.reason, message: reading.message(work.reason.message) },
  });
  return { titleOf, translateWork };
}

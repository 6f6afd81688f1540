import type { CommandOf } from '../command.js';
import { openVisit } from '../flow/visit.js';
import { deriveId, Slot } from '../run/ids.js';
import { compact } from '../run/records.js';
import type { Run } from '../run/run.js';
import type { OccurrenceState } from '../state.js';
import { declaredValues, toContextKeys } from '../steps/values.js';
import { checkedValues, recordAuthor } from './shared.js';

export function start(run: Run, { context, occurrence, language }: CommandOf<'start'>): void {
  if (occurrence) {
    const { scheduleId, date, row, label } = occurrence;
    const { by } = run.stamp;
    const starter = by && { name: by.name, groups: by.groups ?? [] };
    run.occurrence = compact<OccurrenceState>({ scheduleId, date, row, label, starter });
  }
  const node = run.graph.start;
  const fields = node.fields;
  const values = checkedValues(run, node, {}, context);
  // Apitomy keeps a start input under its name, so one with a context key is there under both.
  run.merge(values);
  run.merge(toContextKeys(fields, values));
  run.host.observe?.({ type: 'started' });

  const token = openVisit(run, node, { id: deriveId(run.id, '', Slot.start), place: {}, branchId: 'root', from: [] });
  const input = declaredValues(fields, values);
  if (input) run.journal.update(token.seq, { input });
  run.journal.complete(token.seq, run.now, {});
  if (language !== undefined) run.journal.update(token.seq, { language });
  recordAuthor(run, token);
  run.jobs.push({ next: 'route', token });
}

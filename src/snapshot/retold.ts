// Home signs the history, and authors sign their answers. A home that rewrote a ballot in the history could sign that
// too, so an audit compares the two.
import { isVisit, type Visit } from '../engine/history.js';
import { versionOf } from '../engine/move/versions.js';
import { toContextKeys } from '../engine/steps/values.js';
import { getOwn } from '../expression/json.js';
import { isAsked, optionsOf } from '../workflow/fields/field.js';
import type { Graph } from '../workflow/graph/graph.js';
import { declaredFields } from '../workflow/reading.js';
import { setAsideOf } from './receipt.js';
import type { InstanceRecord } from './record.js';

/**
 * The first visit that gives a signed answer to another person, or with another choice or another yes or no. Other
 * kinds of value are tidied as they are taken, so they may rightly differ.
 */
export function findRetoldAnswer(graphs: readonly Graph[], { state, log, history }: InstanceRecord): Visit | undefined {
  const visits = new Map(history.filter(isVisit).map((visit) => [visit.commandId, visit]));
  for (const entry of log) {
    const { command, proof } = entry;
    const visit = visits.get(command.id);
    if (!proof || command.type !== 'answer' || visit?.id !== (entry.receipt?.visit ?? command.visit)) continue;
    if (setAsideOf(entry) || visit.by?.trim() !== command.by?.name.trim()) return visit;
    const node = graphs.find(({ hash }) => hash === versionOf(state, visit))?.nodes.get(visit.nodeId);
    for (const field of node ? declaredFields(node.def).filter(isAsked) : []) {
      const given = getOwn(command.output, field.name);
      const choices: readonly unknown[] = [true, false, ...optionsOf(field).map(({ value }) => value)];
      if (given === undefined || !choices.includes(given)) continue;
      const [key = ''] = Object.keys(toContextKeys([field], { [field.name]: given }));
      const told = getOwn(visit.output ?? {}, key);
      if (choices.includes(told) && told !== given) return visit;
    }
  }
  return undefined;
}

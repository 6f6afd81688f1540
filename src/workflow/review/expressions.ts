// Whether each expression can be read, and whether the answers that it reads exist and suit it.
import { keysRead, rootsRead, syntaxOf } from '../../expression/index.js';
import { readTemplate } from '../../expression/template.js';
import { answersByKey, isInReach, keysReadBy } from '../answers.js';
import type { Checker } from '../checks/checker.js';
import { reach } from '../collections.js';
import { type ExpressionSite, expressionsOf, type Place } from '../expressions.js';
import type { Workflow, WorkflowNode } from '../format.js';
import { configOf, descriptorOf } from '../node-types/index.js';
import { hasText } from '../optional.js';
import { declaredFields, ITEM_COUNTERS, itemNameOf, nameOf } from '../reading.js';
import { referenceOf, surroundingsOf } from '../references.js';
import { clip, type Report } from '../report.js';
import { allNodes, drawingOf } from '../subflows.js';
import { isEvaluated, reportAt, spotOf } from './places.js';
import { calledBy } from './scopes.js';
import { findMisuses } from './uses.js';

/** A syntax error in these places is reported under a code of its own, by the checks on a step, a join or a path. */
const CHECKED_ALREADY: ReadonlySet<Place> = new Set([
  ...(['condition', 'vote', 'collect', 'title', 'assignee', 'candidateGroups', 'priority', 'due'] as const),
  ...([
    'eventOutput',
    'subscriptionKey',
    'eventKey',
    'defaultFrom',
    'showIf',
    'requiredIf',
    'validIf',
    'calculate',
    'note',
  ] as const),
  ...(['forEach', 'deadline', 'callOutput'] as const),
]);

/** `root` carries the called workflows. */
export function checkExpressions(checker: Checker, root: Workflow, isStrict: boolean): void {
  const { workflow } = checker;
  const nodes = allNodes(workflow);
  const answers = answersByKey(workflow);
  // Where no field has a label, a program gives the values, and need not declare them.
  const isForPeople = nodes.flatMap(declaredFields).some(({ label }) => hasText(label));
  // Behind a step that can save keys which it does not list, a key that nothing declares may still have a value.
  const isOpen = (node: WorkflowNode) => {
    // A drawn subflow's start asks nothing.
    if (node.type === 'start' && checker.parents.has(node.id)) return false;
    const source = unlistedKeysFrom(node);
    return source === 'form' || (source === 'program' && !(isStrict && isForPeople));
  };
  const onward = (id: string) => {
    const node = checker.nodes.get(id);
    const around = [(node && drawingOf(node)?.nodes) ?? [], checker.parents.get(id) ?? []].flat();
    return [...checker.outgoing(id).map(({ target }) => target), ...around.map((other) => other.id)];
  };
  const behindOpen = reach(
    nodes.filter(isOpen).map(({ id }) => id),
    onward,
  );
  const notAsked = nodes.some((node) => unlistedKeysFrom(node) === 'program') ? 'use.notAskedOrListed' : 'use.notAsked';

  for (const site of expressionsOf(workflow).filter(isEvaluated)) {
    const report = reportAt(checker, site);
    const spot = spotOf(site);
    const term = syntaxOf(site.text);
    if (isStrict) checkSpelling(site, report);
    if (!term) continue;
    checkItemNames(site, report);
    if (site.place === 'callOutput') checkCallOutput(site, calledBy(site.node, root), report);

    const mayBeUndeclared = behindOpen.has(site.node?.id ?? site.edge?.source ?? '');
    for (const key of new Set(keysReadBy(site))) {
      const savers = answers.get(key);
      const list = savers?.some((saved) => isInReach(saved, site)) ? undefined : savers?.[0]?.list;
      if (savers && list) {
        const details = { answer: clip(referenceOf(savers).name), spot, list: clip(nameOf(list)) };
        report.add(isStrict ? 'error' : 'warning', 'ANSWER_STAYS_WITH_ITEM', 'forEach.staysWithItem', details);
      }
      if (savers || (!isStrict && (mayBeUndeclared || !isForPeople))) continue;
      const severity = isStrict && !mayBeUndeclared ? 'error' : 'warning';
      report.add(severity, 'ANSWER_NOT_FOUND', notAsked, { answer: clip(key), spot });
    }

    const surroundings = surroundingsOf(answers, site);
    for (const [form, fields] of surroundings.forms) {
      for (const name of keysRead(site.text, form).filter((read) => !fields.some((field) => field.name === read))) {
        report.add(isStrict ? 'error' : 'warning', 'ANSWER_NOT_FOUND', 'use.notInForm', { answer: clip(name), spot });
      }
    }
    for (const { code, finding } of findMisuses(term, site, surroundings, isStrict)) report.error(code, ...finding);
  }
  if (isStrict) for (const node of nodes) checkHoles(node, checker);
}

function unlistedKeysFrom(node: WorkflowNode) {
  return descriptorOf(node).unlistedKeysFrom?.(configOf(node));
}

function checkSpelling(site: ExpressionSite, report: Report): void {
  const spot = spotOf(site);
  if (!site.edge && !CHECKED_ALREADY.has(site.place)) report.syntax('error', 'INVALID_EXPRESSION', spot, site.text);
  const unknown = rootsRead(site.text).find((name) => name !== 'each' && !site.roots.includes(name));
  if (unknown !== undefined) report.error('INVALID_EXPRESSION', 'use.unknownWord', { word: clip(unknown), spot });
}

function checkItemNames(site: ExpressionSite, report: Report): void {
  if (!rootsRead(site.text).includes('each')) return;
  const spot = spotOf(site);
  if (!site.roots.includes('each')) return report.error('ITEM_NOT_FOUND', 'forEach.noItemHere', { spot });
  const names = site.lists.flatMap(({ forEach }) => (forEach ? itemNameOf(forEach) : []));
  for (const name of keysRead(site.text, 'each')) {
    if (names.includes(name) || ITEM_COUNTERS.includes(name)) continue;
    report.error('ITEM_NOT_FOUND', 'forEach.otherName', { spot, name: clip(name), known: clip(names.at(-1) ?? '') });
  }
}

/** Only a workflow that declares all its answers is known to lack one. */
function checkCallOutput({ text }: ExpressionSite, called: Workflow | undefined, report: Report): void {
  if (!called?.defaults?.freshRounds) return;
  for (const key of keysRead(text, 'context')) {
    const savers = answersByKey(called).get(key) ?? [];
    if (savers.some(({ list }) => !list)) continue;
    const mayBeUndeclared = allNodes(called).some((node) => node.type !== 'start' && unlistedKeysFrom(node));
    report.add(mayBeUndeclared ? 'warning' : 'error', 'ANSWER_NOT_FOUND', 'subflow.noSuchAnswer', {
      answer: clip(key),
    });
  }
}

function checkHoles(node: WorkflowNode, checker: Checker): void {
  if (node.type !== 'human-task' || readTemplate(node.config?.body ?? '')) return;
  checker.node(node).error('INVALID_EXPRESSION', 'task.unfinishedHole');
}

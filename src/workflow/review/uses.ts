// Finds what an expression does with each answer that it reads, and has `suits.ts` judge that.
import type { Step, Term } from '../../expression/index.js';
import type { ExpressionSite } from '../expressions.js';
import { readMoment } from '../fields/dates.js';
import { type Field, kindOf } from '../fields/field.js';
import { FIELD_KINDS } from '../fields/kinds.js';
import { entryFields, type Reference, referenceTo, rootedPath, type Surroundings } from '../references.js';
import { clip } from '../report.js';
import { readLiteral } from '../source.js';
import { spotOf } from './places.js';
import { findMisuse, type Misuse, type Use } from './suits.js';

export function findMisuses(whole: Term, site: ExpressionSite, outer: Surroundings, isStrict: boolean): Misuse[] {
  const found = new Map<string, Misuse>();
  const spot = spotOf(site);
  const note = (misuse: Misuse | undefined) => misuse && found.set(JSON.stringify(misuse.finding), misuse);

  function check(reference: Reference | undefined, use: Use | undefined): void {
    if (!reference || !use) return;
    const fields = reference.fields;
    const misuses = fields.map((field) =>
      isStrict || hasKind(field) ? findMisuse({ answer: clip(reference.name), spot }, field, use) : undefined,
    );
    // Where several steps save the answer, a test may be meant for the options of just one, except in a vote, which
    // tests each. In a design, a kind that does not suit the test is wrong whichever step has it.
    const isWrongForAll = site.place === 'vote' || misuses.every(Boolean);
    const misuse = misuses.find(
      (each) => each && (isWrongForAll || (isStrict && each.code === 'ANSWER_DOES_NOT_SUIT')),
    );
    // A program can pass empty text, and test for it.
    if (isStrict || misuse?.code !== 'TEST_WITHOUT_VALUE') note(misuse);
  }

  function visit(term: Term, around: Surroundings, use?: Use): void {
    check(referenceTo(term, around), use);
    if (term.kind === 'operations') return visitOperations(term, around);
    if (term.kind === 'path') return visitPath(term, around);
    if (term.kind === 'prefix') return visit(term.operand, around, PREFIX_USES[term.operator]);
    if (term.kind === 'choice') visit(term.test, around, { as: 'truth' });
    for (const part of partsOf(term)) visit(part, around);
  }

  function visitOperations({ first, rest }: Extract<Term, { kind: 'operations' }>, around: Surroundings): void {
    for (const [index, { operator, operand }] of rest.entries()) {
      const isComparison = rest.length === 1 && COMPARISONS.has(operator);
      const beside = (other: Term): Use | undefined => {
        if (!isComparison) return OPERAND_USES.get(operator);
        const [value, answer] = [readLiteral(other), referenceTo(other, around)];
        const isOrdered = operator !== '==' && operator !== '!=';
        if (value !== undefined) return { as: 'comparison', isOrdered, value };
        // Two answers are judged once, from the side of the first.
        const [field, another] = other === operand ? (answer?.fields ?? []) : [];
        return answer && field && !another && (isStrict || hasKind(field))
          ? { as: 'pair', isOrdered, name: answer.name, field }
          : undefined;
      };
      if (index === 0) visit(first, around, beside(operand));
      visit(operand, around, beside(first));
    }
  }

  function visitPath(term: Extract<Term, { kind: 'path' }>, around: Surroundings): void {
    const isItem = term.base.kind === 'name' && term.base.name === 'each' && !around.forms.has('each');
    const head = { ...term, steps: term.steps.slice(0, isItem ? 2 : 1) };
    const [root = '', key] = rootedPath(head);
    const isEntry = around.forms.has(root) && (isItem || !outer.forms.has(root));
    if (isEntry && isStrict && key !== undefined && !around.forms.get(root)?.some(({ name }) => name === key)) {
      note({ code: 'ANSWER_NOT_FOUND', finding: ['use.notInGroup', { answer: clip(key), spot }] });
    }
    const reference = referenceTo(head, around);
    check(reference, soughtBy(term.steps[head.steps.length]));
    const member = rootedPath({ ...term, steps: term.steps.slice(0, head.steps.length + 1) })[2];
    if (isStrict && reference && member !== undefined && reference.fields.some((field) => lacksMember(field, member))) {
      note({
        code: 'ANSWER_NOT_FOUND',
        finding: ['use.noSuchPart', { answer: clip(reference.name), part: clip(member), spot }],
      });
    }
    visit(term.base, around);
    let entries = entryFields(reference);
    for (const step of term.steps) {
      for (const input of step.kind === 'member' ? [step.key] : step.inputs) {
        if (input.kind === 'lambda') visit(input.body, inside(input.parameters, entries, around));
        else visit(input, around);
      }
      if (step.kind === 'method' && !KEEP_ENTRIES.has(step.name)) entries = undefined;
    }
  }

  visit(whole, outer, site.gives && { as: site.gives });
  if (site.place === 'due') note(impossibleDate(readLiteral(whole)));
  return [...found.values()];
}

const COMPARISONS: ReadonlySet<string> = new Set(['==', '!=', '<', '<=', '>', '>=']);
const PREFIX_USES = { '!': { as: 'truth' }, '-': { as: 'number' }, empty: undefined } as const;
const OPERAND_USES = new Map<string, Use>([
  ...['&&', '||'].map((operator): [string, Use] => [operator, { as: 'truth' }]),
  ...['-', '*', '/', '%'].map((operator): [string, Use] => [operator, { as: 'number' }]),
]);
/** The list methods whose result still holds the entries themselves. */
const KEEP_ENTRIES = new Set(['stream', 'filter', 'sorted', 'distinct', 'limit', 'skip', 'reversed', 'toList']);

const CHECKLIST_MEMBERS: ReadonlySet<string> = new Set(['results', 'failures', 'passed', 'failed', 'score']);

/** A misspelt score would be blank, and so would that of a checklist that was made another kind of field. */
function lacksMember(field: Field, member: string): boolean {
  if (kindOf(field) === 'checklist') return !CHECKLIST_MEMBERS.has(member);
  const { sort, members } = FIELD_KINDS[kindOf(field)];
  return CHECKLIST_MEMBERS.has(member) && hasKind(field) && sort !== 'any' && !members;
}

/** Apitomy's files often leave the type out, and its engine then takes any value. */
function hasKind({ type, widget, options }: Field): boolean {
  return Boolean(type ?? widget ?? options);
}

function partsOf(term: Term): readonly Term[] {
  if (term.kind === 'list' || term.kind === 'set') return term.items;
  if (term.kind === 'map') return term.entries.flat();
  if (term.kind === 'choice') return [term.yes, term.no];
  if (term.kind === 'assignment') return [term.value];
  return term.kind === 'sequence' ? term.terms : [];
}

function soughtBy(step: Step | undefined): Use | undefined {
  const [input] = step?.kind === 'method' && step.name === 'contains' ? step.inputs : [];
  const value = input && readLiteral(input);
  return value === undefined ? undefined : { as: 'search', value };
}

/** In a lambda over a repeating group, its one parameter is an entry. Any parameter hides a root of its name. */
function inside(parameters: readonly string[], entries: readonly Field[] | undefined, around: Surroundings) {
  const forms = new Map(around.forms);
  for (const name of parameters) {
    if (entries && parameters.length === 1) forms.set(name, entries);
    else forms.delete(name);
  }
  return { ...around, forms };
}

function impossibleDate(value: unknown): Misuse | undefined {
  if (typeof value !== 'string' || !/^\d{4}-/.test(value)) return undefined;
  if (readMoment('date', value) ?? readMoment('datetime', value)) return undefined;
  return { code: 'INVALID_TASK_DUE', finding: ['task.dueOnNoDate', { due: clip(value) }] };
}

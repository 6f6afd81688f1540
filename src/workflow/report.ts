import { findSyntaxError } from '../expression/index.js';
import type { problems } from '../messages/en/problems.js';
import type { DurationRole, Spot, Subject } from '../messages/en/problems/parts.js';
import type { Fact, Param } from '../messages/message.js';
import { parseDuration } from './duration.js';
import type { Optional } from './optional.js';
import type { Problem } from './problems.js';

type Sentences = typeof problems;

/** The params that a sentence declares besides `about`, which a report fills in. */
type Details<S extends keyof Sentences> = Omit<Parameters<Sentences[S]>[0], 'about'>;

/** A sentence of the catalogue, followed by its details if it has any. */
export type Finding = {
  [S in keyof Sentences]: [keyof Details<S>] extends [never] ? [sentence: S] : [sentence: S, details: Details<S>];
}[keyof Sentences];

const LONGEST_QUOTE = 80;

/** Cuts a text short for a message, since one name can appear in thousands of them. */
export function clip(text: string): string {
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export function isPositiveDuration(text: string): boolean {
  return (parseDuration(text) ?? 0) > 0;
}

export function findingAbout(about: Subject, ...[code, details]: Finding): Fact {
  const params: Record<string, Param> = { about, ...details };
  return { code, params };
}

/** Records the problems of one node, one edge or the whole workflow. */
export class Report {
  readonly #problems: Problem[];
  readonly #place: Pick<Problem, 'nodeId' | 'edgeId'>;
  readonly #subject: () => Subject;

  constructor(problems: Problem[], place: Pick<Problem, 'nodeId' | 'edgeId'> = {}, subject = (): Subject => ({})) {
    this.#problems = problems;
    this.#place = place;
    this.#subject = subject;
  }

  add(severity: Problem['severity'], code: string, ...finding: Finding): void {
    this.#problems.push({ severity, code, message: findingAbout(this.#subject(), ...finding), ...this.#place });
  }

  error(code: string, ...finding: Finding): void {
    this.add('error', code, ...finding);
  }

  warning(code: string, ...finding: Finding): void {
    this.add('warning', code, ...finding);
  }

  /** Reports an expression that cannot be read. */
  syntax(severity: Problem['severity'], code: string, spot: Spot, expression: Optional<string>): void {
    const fault = expression ? findSyntaxError(expression) : undefined;
    if (fault) this.add(severity, code, 'use.syntax', { spot, character: fault.position + 1, cause: fault.message });
  }

  /** Reports a text that is not a length of time above zero. */
  positiveDuration(code: string, role: DurationRole, text: Optional<string>): void {
    if (text == null || isPositiveDuration(text)) return;
    if (parseDuration(text) === undefined) this.error(code, 'timing.unreadable', { role, text: clip(text) });
    else this.error(code, 'timing.zero', { role });
  }
}

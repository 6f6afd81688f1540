import { findSyntaxError } from '../../expression/index.js';
import { parseDuration } from '../duration.js';
import type { Problem } from '../format.js';
import type { Optional } from '../optional.js';

const LONGEST_QUOTE = 80;

/** Clipped, since one name can appear in thousands of messages. */
export function quote(text: string): string {
  return `“${text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text}”`;
}

export function isPositiveDuration(text: string): boolean {
  return (parseDuration(text) ?? 0) > 0;
}

/** For text that no control can have written, so whoever reads this is editing JSON. */
export const DURATION_HINT = 'Write it like PT30M (30 minutes), PT8H (8 hours) or P2D (2 days).';

/** Records the problems of one node, one edge or the workflow. Each message is a sentence about that subject. */
export class Report {
  readonly #problems: Problem[];
  readonly #place: Pick<Problem, 'nodeId' | 'edgeId'>;
  readonly #subject: () => string;

  constructor(problems: Problem[], place: Pick<Problem, 'nodeId' | 'edgeId'>, subject: () => string) {
    this.#problems = problems;
    this.#place = place;
    this.#subject = subject;
  }

  error(code: string, predicate: string): void {
    this.#add('error', code, ` ${predicate}`);
  }

  warning(code: string, predicate: string): void {
    this.#add('warning', code, ` ${predicate}`);
  }

  /** Takes over findings that are whole sentences. */
  include(findings: readonly Problem[]): void {
    for (const { severity, code, message } of findings) this.#add(severity, code, `: ${message}`);
  }

  syntax(severity: Problem['severity'], code: string, what: string, expression: Optional<string>): void {
    const fault = expression ? findSyntaxError(expression) : undefined;
    if (fault) this[severity](code, `has a mistake in ${what}, at character ${fault.position + 1}. ${fault.message}`);
  }

  positiveDuration(code: string, what: string, text: Optional<string>): void {
    if (text == null || isPositiveDuration(text)) return;
    if (parseDuration(text) !== undefined)
      this.error(code, `has ${what} of no time at all. Give it a length above zero.`);
    else this.error(code, `has ${what} of ${quote(text)}, which is not a length of time. ${DURATION_HINT}`);
  }

  #add(severity: Problem['severity'], code: string, rest: string): void {
    this.#problems.push({ severity, code, message: this.#subject() + rest, ...this.#place });
  }
}

import type { Budget } from '../budget.js';
import { compilePattern, type Instruction } from './pattern.js';

export interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match, then the first nine groups. */
  readonly groups: readonly string[];
}

/** Where groups began and ended on the way so far, latest first. */
interface Mark {
  readonly slot: number;
  readonly at: number;
  readonly earlier: Mark | undefined;
}

interface Thread {
  next: number;
  at: number;
  marks: Mark | undefined;
}

const GROUPS = 10;

function toMatch(text: string, start: number, { at: end, marks }: Thread): Match {
  const slots = [start, end];
  for (let mark = marks; mark; mark = mark.earlier) slots[mark.slot] ??= mark.at;
  const groups = Array.from({ length: GROUPS }, (_, i) => text.slice(slots[i * 2] ?? 0, slots[i * 2 + 1] ?? 0));
  return { start, end, groups };
}

/** Backtracks, but never tries one fork twice at one place, so the work is at most pattern times text. */
function search(program: readonly Instruction[], text: string, from: number, budget: Budget): Match | undefined {
  const tried = new Set<number>();
  for (let start = from; start <= text.length; start += widthAt(text, start)) {
    const threads: Thread[] = [{ next: 0, at: start, marks: undefined }];
    for (let thread = threads.pop(); thread; thread = threads.pop()) {
      budget.spend(1);
      const instruction = program[thread.next];
      if (!instruction) return toMatch(text, start, thread);
      if (instruction.op === 'test') {
        instruction.atom.lastIndex = thread.at;
        if (!instruction.atom.test(text)) continue;
        thread.at = instruction.atom.lastIndex;
        thread.next++;
      } else if (instruction.op === 'fork') {
        const place = thread.at * program.length + thread.next;
        if (tried.has(place)) continue;
        tried.add(place);
        threads.push({ ...thread, next: thread.next + instruction.second });
        thread.next += instruction.first;
      } else if (instruction.op === 'mark') {
        thread.marks = { slot: instruction.slot, at: thread.at, earlier: thread.marks };
        thread.next++;
      } else thread.next += instruction.by;
      threads.push(thread);
    }
  }
  return undefined;
}

function widthAt(text: string, at: number): number {
  return (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
}

export function matchesWhole(text: string, pattern: string, budget: Budget): boolean {
  const program = compilePattern(pattern, budget);
  return search([{ op: 'test', atom: /^/y }, ...program, { op: 'test', atom: /$/y }], text, 0, budget) !== undefined;
}

export function findAll(text: string, pattern: string, budget: Budget, most = Number.POSITIVE_INFINITY): Match[] {
  const program = compilePattern(pattern, budget);
  const matches: Match[] = [];
  let from = 0;
  while (matches.length < most) {
    const match = search(program, text, from, budget);
    if (!match) break;
    budget.spend(GROUPS);
    matches.push(match);
    from = match.end > match.start ? match.end : match.end + widthAt(text, match.end);
  }
  return matches;
}

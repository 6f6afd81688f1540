import type { Earlier } from '../engine/earlier/answers.js';
import type { Wanted } from '../workflow/texts/languages.js';
import type { TaskRef } from './tasks.js';

export interface EarlierApi {
  /** The answers on a task's way, and what its form opens with. It reads a bounded part of the history. */
  getEarlierAnswers(task: TaskRef, languages?: Wanted): Promise<Earlier | undefined>;
}

// A command that needs no values. Whatever cannot be undone asks first, and the question follows the instance.
import { html, nothing } from 'lit';
import { t } from '../../../messages/t.js';
import type { Operation } from '../../../protocol/commands.js';
import { banner } from '../../ui/marks.js';
import { confirmAbout, type Question } from '../../ui/questions.js';
import { requestsOut } from '../requests-out.js';
import { afterOperating, operate, readOperable, type Situation, SITUATION_TOPICS } from '../situation.js';
import type { Consequences } from './consequences.js';

export function question(
  words: Omit<Question, 'body'>,
  sentences: readonly string[],
  warnings: readonly string[] = [],
): Question {
  const body = html`${
    warnings.length > 0
      ? banner(
          'warning',
          warnings.map((warning) => html`<p>${warning}</p>`),
        )
      : nothing
  }
    ${sentences.filter(Boolean).map((sentence) => html`<p>${sentence}</p>`)}<p>${t('This cannot be undone.')}</p>`;
  return { cancel: t('Go back'), ...words, body };
}

interface Wording extends Omit<Question, 'body'> {
  readonly sentences: readonly string[];
  readonly done: string;
}

export interface Decision {
  readonly operation: Operation;
  readonly word: (consequences: Consequences) => Wording;
}

/** `plan` runs again whenever the instance changes. It gives nothing once its subject, called `name`, has closed. */
export async function decide(
  situation: Situation,
  name: string,
  plan: (now: Situation) => Decision | undefined,
): Promise<void> {
  const { app } = situation;
  let shown: { readonly operation: Operation; readonly done: string } | undefined;
  const agreed = await confirmAbout(app, SITUATION_TOPICS, async () => {
    const [now, { foresee }] = await Promise.all([readOperable(situation), import('./consequences.js')]);
    if (typeof now === 'string') return now;
    const decision = plan(now);
    if (!decision) return t('“{name}” has gone on meanwhile, so there is nothing left to decide.', { name });
    const consequences = foresee(now.view, decision.operation);
    const { sentences, done, ...words } = decision.word(consequences);
    shown = { operation: decision.operation, done };
    return question(words, sentences, requestsOut(now, consequences.withdrawn));
  });
  if (!agreed || !shown) return;
  await operate(situation, shown.operation);
  app.toast(afterOperating(situation, shown.done));
}

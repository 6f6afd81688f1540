// An operator's command that takes values, from the dialog to the engine.
import type { TemplateResult } from 'lit';
import { scopeOf } from '../../../engine/queries.js';
import type { JsonObject } from '../../../expression/json.js';
import { t } from '../../../messages/t.js';
import type { Operation } from '../../../protocol/commands.js';
import { afterOperating, operate, readOperable, type Situation } from '../situation.js';
import type { ValuesForm } from '../values-dialog.js';
import type { InstanceView } from '../view.js';

export interface Asking {
  readonly heading: string;
  readonly intro: TemplateResult;
  readonly action: string;
  readonly form: ValuesForm;
  /** The token or open join that the values are for. */
  readonly subject: string;
  /** Whether there is still something for the values to go to. */
  readonly isOpen: (now: InstanceView) => boolean;
  readonly operation: (values: JsonObject) => Operation;
  readonly done: () => string | Promise<string>;
}

const goneOn = () => t('This is not open any more: it was dealt with meanwhile. The timeline says how.');

/** Shows the form once `prepare` has made it, unless the person has left the screen by then. */
export async function askValues(situation: Situation, prepare: () => Asking | Promise<Asking>): Promise<void> {
  const { app, view } = situation;
  const askedOn = app.screen.value;
  const [asking, { showValuesDialog }] = await Promise.all([prepare(), import('../values-dialog.js')]);
  if (app.screen.value !== askedOn) return;
  const { form, subject, isOpen, operation, done, ...words } = asking;
  const { state, title } = view.detail;
  const token = view.tokens.get(subject);
  await showValuesDialog(app, {
    ...words,
    instanceId: state.id,
    title,
    form,
    scope: token ? scopeOf(state, token) : { context: state.context },
    async whyTooLate() {
      const now = await readOperable(situation);
      return typeof now === 'string' ? now : isOpen(now.view) ? undefined : goneOn();
    },
    send: (id, values, typed) => operate(situation, operation(form.read(values, typed)), id),
    sent: async () => app.toast(afterOperating(situation, await done())),
  });
}

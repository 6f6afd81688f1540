// Pressing one of a workflow's own buttons, from its questions to the engine.
import { html } from 'lit';
import { BUTTON_WORDS } from '../../messages/en/buttons.js';
import type { Button } from '../../protocol/buttons.js';
import type { PressReceipt } from '../../protocol/commands.js';
import type { AppContext } from '../context.js';
import { showValuesDialog } from '../instance/values-dialog.js';
import { travelsByTeam } from '../people.js';

/** The instance that a button belongs to. */
export interface Pressed {
  readonly id: string;
  readonly title: string;
}

async function tell(app: AppContext, { label, edgeId }: Button, { instanceId, late, pending }: PressReceipt) {
  if (late) return app.toast(BUTTON_WORDS.doneLate(label), { tone: 'info', stays: true });
  const instance = await app.engine.getInstance(instanceId);
  // A stop has its own notice, which a toast would cover on a phone.
  if (instance?.stops?.some((stop) => stop.edgeId === edgeId)) return;
  if (!pending) return app.toast(BUTTON_WORDS.done(label));
  const inTeam = instance && travelsByTeam(app.people.value, instance);
  app.toast(inTeam ? BUTTON_WORDS.doneInTeam(label) : BUTTON_WORDS.donePending(label));
}

/** Asks the button's questions, and gives the press. It is given even if the step closes meanwhile: someone must hear of it. */
export function pressButton(app: AppContext, { id: instanceId, title }: Pressed, button: Button): Promise<void> {
  const { visit, edgeId, label, step, fields, scope, keepOpen } = button;
  return showValuesDialog(app, {
    instanceId,
    heading: label,
    title,
    intro: html`<p>${keepOpen ? BUTTON_WORDS.keepsOpen(step) : BUTTON_WORDS.closes(step)}</p>`,
    action: label,
    form: { fields, values: {}, read: (values) => values },
    scope,
    send: (id, output) => app.engine.press({ id, by: app.actor, instanceId, visit, edgeId, output }),
    sent: (receipt) => tell(app, button, receipt),
  });
}

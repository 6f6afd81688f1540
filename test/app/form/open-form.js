// A form on its own, with its attachments in memory.
import { html } from 'lit';
import '../../../src/app/form/form.js';
import { memoryAttachments } from '../../../src/app/form/memory-attachments.js';
import { nextEvent } from '../../support/wait-for.js';
import { mount, press } from '../screen.js';

export const open = (fields, { values = {}, attachments = memoryAttachments() } = {}) =>
  mount(html`<ab-form .fields=${fields} .values=${values} .attachments=${attachments} action="Complete"></ab-form>`);

export async function answerOf(form) {
  const submitted = nextEvent(form, 'ab-submit');
  await press('Complete');
  return (await submitted).detail;
}

/** Attachments whose saving ends when the test says so. */
export function slowAttachments() {
  const memory = memoryAttachments();
  const { promise, resolve } = Promise.withResolvers();
  // The test may fail the saving before the form has got as far as asking for it.
  promise.catch(() => undefined);
  return { attachments: { ...memory, put: (file) => promise.then(() => memory.put(file)) }, release: resolve };
}

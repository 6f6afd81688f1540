// The calls that screens make without a context, in the stock app's.
import type { Attention } from '../../protocol/tasks.js';
import { stockApp } from '../stock-app.js';
import * as dialog from './send-dialog.js';
import * as send from './send-instances.js';

export const idsNeeding = (attention: Attention) => send.idsNeeding(stockApp, attention);
export const sendAnswers = (ids: readonly string[]) => send.sendAnswers(stockApp, ids);
export const passphraseItem = (write: dialog.Write, subject?: string) =>
  dialog.passphraseItem(stockApp, write, subject);

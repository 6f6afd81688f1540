import { toText } from '../expression/values.js';
import type { Action } from './action.js';

export const notify: Action = {
  run({ inputs: { title, message } }) {
    return { notice: { title: toText(title ?? '') || undefined, message: toText(message ?? '') } };
  },
};

// For the screens that only the stock app has. One that can be embedded passes its own context to `questions.ts`.
import { stockApp } from '../stock-app.js';
import * as questions from './questions.js';

export type { Question } from './questions.js';

export const confirmAction = questions.confirmAction.bind(undefined, stockApp);
export const confirmAbout = questions.confirmAbout.bind(undefined, stockApp);

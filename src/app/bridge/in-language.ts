// Screens get a workflow's texts in the person's language, and need not ask for that.
import { language } from '../../messages/language.js';
import type { Api } from '../../protocol/api.js';
import type { Wanted } from '../../workflow/texts/languages.js';

/** The language chosen in Settings, then the browser's, among which may be some that the app itself does not speak. */
export function wantedLanguages(): Wanted {
  const browser = navigator.languages;
  const { chosen } = language;
  return chosen === undefined
    ? browser
    : [...browser.filter((tag) => tag.startsWith(`${chosen}-`)), chosen, ...browser];
}

/** For each call that takes `languages`: how many arguments come before it. */
const PLACES: Partial<Record<keyof Api, number>> = {
  listWorkflows: 0,
  listNotices: 0,
  listLinkTasks: 0,
  listTasks: 1,
  listInstances: 1,
  listResults: 1,
  listLinks: 1,
  getEarlierAnswers: 1,
  getExchangeStatus: 1,
  getLinkTask: 1,
  start: 1,
  startOccurrence: 1,
  answer: 1,
  answerLinkTask: 1,
  press: 1,
  countInbox: 2,
  getTask: 2,
  nextTask: 2,
  getInstance: 2,
  listHistory: 2,
  writeLink: 2,
  listItems: 3,
};

export function inWantedLanguage(api: Api): Api {
  return new Proxy({} as Api, {
    get(_, name: keyof Api) {
      const place = Object.hasOwn(PLACES, name) ? PLACES[name] : undefined;
      if (place === undefined) return api[name];
      return (...args: unknown[]): unknown =>
        Reflect.apply(api[name], api, [...Array.from({ length: place }, (__, at) => args[at]), wantedLanguages()]);
    },
  });
}

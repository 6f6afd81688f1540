// Why an action failed, and what is wrong with a host's own action types.
import type { Message, Say } from '../message.js';
import { count, list, quote, sentence } from './grammar.js';

type Origin = { origin: string };
type Named = { name: string };
type Limit = { limit: number };
type Cause = { cause: Message };

const megabytes = (bytes: number) => `${bytes / 1e6} MB`;

const MEMBER_KINDS: Readonly<Record<string, string>> = {
  label: 'text',
  description: 'text',
  inputs: 'a list of names',
};

export const actions = {
  'action.timedOut': (p: { seconds: number }) => `There was no reply within ${count(p.seconds, 'second')}.`,
  'action.brokenOrRefused': (p: Origin) =>
    `${p.origin} broke off the connection, or does not accept requests from this app (CORS).`,
  'action.noConnection': (p: Origin) => `${p.origin} cannot be reached, or broke off the connection.`,
  'action.redirect': (p: Origin) =>
    `${p.origin} replied with a redirect, which is never followed. Use the final address.`,
  'action.otherOrigin': (p: { url: string; origin?: string | undefined }) =>
    p.origin === undefined
      ? `Nothing was sent to ${p.url}, since the action’s “originOf” names no origin.`
      : `Nothing was sent, as ${p.url} is not on the action’s origin, ${p.origin}.`,
  'action.plainFetch': (p: { url: string }) =>
    `Nothing was sent to ${p.url}. An action must name that origin in “originOf” and use its job’s “send”, so that the person is asked first.`,
  'action.noOrigin': (p: { given: string }) =>
    `The action’s “originOf” gave ${quote(p.given)}, which is no address that begins with https:// or http://.`,
  'action.notAllowed': (p: Origin) => `Nothing was sent, since ${p.origin} is not among the “allowedOrigins”.`,
  'action.wrongAllowed': (p: { given: string }) =>
    `“allowedOrigins” must be a list of whole addresses, such as ["https://example.org"], but has ${quote(p.given)}.`,
  'action.wrongAddress': () => 'Give a whole address, such as https://example.org.',
  'action.malformedRequest': (p: Cause, say: Say) =>
    `Nothing was sent, since the address, method, headers and body make no valid request: ${sentence(say(p.cause))}`,

  'action.noAttachment': () => 'The action asked for the bytes of a value that is no attachment.',
  'action.notHeld': (p: Named) => `${quote(p.name)} was not attached to this instance, so its bytes are not given out.`,
  'action.bytesMissing': (p: Named) =>
    `The bytes of ${quote(p.name)} are not here. Bring them from the device where it was attached, or attach it again.`,
  'action.bytesDiffer': (p: Named) => `The bytes found for ${quote(p.name)} are not those that were attached.`,

  'action.wrongResult': (p: { member?: string }) =>
    `The action gave back ${p.member === undefined ? 'no object' : `the unknown member ${quote(p.member)}`}. It must put its values inside “output”, as in { output: { number: 7 } }.`,
  'action.wrongNotice': () => 'The action’s “notice” must have a “message” and may have a “title”, both text.',
  'action.resultTooLarge': (p: Limit) => `The action gave back more than ${count(p.limit, 'character')} of JSON.`,

  'action.noRecord': () => 'The action types must be a plain object, with each type’s name as a key.',
  'action.reservedType': (p: { type: string }) =>
    `The action type ${quote(p.type)} is the engine’s own. Choose another name.`,
  'action.wrongMember': (p: { type: string; member: string }) =>
    `In the action${p.type && ` type ${quote(p.type)}`}, ${quote(p.member)} must be ${MEMBER_KINDS[p.member] ?? 'a function'}.`,
  'action.moduleFault': (p: Cause, say: Say) =>
    `The file actions.js, which has this site’s own action types, could not be loaded. ${sentence(say(p.cause))} Tell whoever runs the site. No work is lost.`,
  'action.noDefaultExport': () => 'It has no default export. Write “export default { … }” around the action types.',
  'action.moduleImports': () => 'It imports another file, which would be missing offline. Bundle it into one file.',
  'action.moduleSlow': (p: { seconds: number }) => `It did not finish loading within ${count(p.seconds, 'second')}.`,

  'http.url': () => 'The input “url” must be a whole address that begins with https:// or http://.',
  'http.timeout': () => 'The input “timeout” must be a duration of at most five minutes, such as PT30S.',
  'http.headers': () => 'The input “headers” must be an object of names and values.',
  'http.sendAs': (p: { ways: string[] }) => `The input “sendAs” must be ${list(p.ways.map(quote), 'disjunction')}.`,
  'http.noFile': () => 'To send a file, the input “body” must be exactly one attachment. Send several as “multipart”.',
  'http.noForm': () =>
    "To send a multipart form, the input “body” must be an object of names and values, such as {'photo': context.photo}.",
  'http.tooLarge': (p: Limit) =>
    `Nothing was sent, since the body and its attachments come to more than ${megabytes(p.limit)}. Send them in several steps.`,
  'http.status': (p: Origin & { status: number; text?: string | undefined }) =>
    `${p.origin} replied with status ${p.status}${p.text === undefined ? '' : `, saying ${quote(p.text)}`}.`,
  'http.replyTooLarge': (p: Limit) => `The reply is larger than ${megabytes(p.limit)}. Ask the server for less.`,
  'http.charset': (p: { charset: string }) =>
    `The reply cannot be read as ${p.charset} text. The server must name its true charset.`,
  'http.notJson': () => 'The reply says that it is JSON, but is not.',
  'http.replyTooDeep': (p: Limit) => `The reply nests more than ${p.limit} levels deep.`,
};

// Why an action failed, and what is wrong with a host's own action types.
import { formatList } from '../language.js';
import type { Message, Say } from '../message.js';
import { t } from '../t.js';
import { quote, sentence } from './grammar.js';

type Origin = { origin: string };
type Named = { name: string };
type Limit = { limit: number };
type Cause = { cause: Message };

export const actions = {
  'action.timedOut': (p: { seconds: number }) =>
    t('There was no reply within {seconds, plural, one {# second} other {# seconds}}.', { seconds: p.seconds }),
  'action.brokenOrRefused': (p: Origin) =>
    t('{origin} broke off the connection, or does not accept requests from this app (CORS).', { origin: p.origin }),
  'action.noConnection': (p: Origin) =>
    t('{origin} cannot be reached, or broke off the connection.', { origin: p.origin }),
  'action.redirect': (p: Origin) =>
    t('{origin} replied with a redirect, which is never followed. Use the final address.', { origin: p.origin }),
  'action.otherOrigin': (p: { url: string; origin?: string | undefined }) =>
    p.origin === undefined
      ? t('Nothing was sent to {url}, since the action’s “originOf” names no origin.', { url: p.url })
      : t('Nothing was sent, as {url} is not on the action’s origin, {origin}.', { url: p.url, origin: p.origin }),
  'action.plainFetch': (p: { url: string }) =>
    t(
      'Nothing was sent to {url}. An action must name that origin in “originOf” and use its job’s “send”, so that the person is asked first.',
      { url: p.url },
    ),
  'action.noOrigin': (p: { given: string }) =>
    t('The action’s “originOf” gave “{given}”, which is no address that begins with https:// or http://.', {
      given: p.given,
    }),
  'action.notAllowed': (p: Origin) =>
    t('Nothing was sent, since {origin} is not among the “allowedOrigins”.', { origin: p.origin }),
  'action.wrongAllowed': (p: { given: string }) =>
    t('“allowedOrigins” must be a list of whole addresses, such as ["https://example.org"], but has “{given}”.', {
      given: p.given,
    }),
  'action.wrongAddress': () => t('Give a whole address, such as https://example.org.'),
  'action.malformedRequest': (p: Cause, say: Say) =>
    t('Nothing was sent, since the address, method, headers and body make no valid request: {cause}', {
      cause: sentence(say(p.cause)),
    }),

  'action.noAttachment': () => t('The action asked for the bytes of a value that is no attachment.'),
  'action.notHeld': (p: Named) =>
    t('“{name}” was not attached to this instance, so its bytes are not given out.', { name: p.name }),
  'action.bytesMissing': (p: Named) =>
    t('The bytes of “{name}” are not here. Bring them from the device where it was attached, or attach it again.', {
      name: p.name,
    }),
  'action.bytesDiffer': (p: Named) =>
    t('The bytes found for “{name}” are not those that were attached.', { name: p.name }),

  'action.wrongResult': (p: { member?: string }) =>
    p.member === undefined
      ? t('The action gave back no object. It must put its values inside “output”, as in { output: { number: 7 } }.')
      : t(
          'The action gave back the unknown member “{member}”. It must put its values inside “output”, as in { output: { number: 7 } }.',
          { member: p.member },
        ),
  'action.wrongNotice': () => t('The action’s “notice” must have a “message” and may have a “title”, both text.'),
  'action.resultTooLarge': (p: Limit) =>
    t('The action gave back more than {limit, plural, one {# character} other {# characters}} of JSON.', {
      limit: p.limit,
    }),

  'action.noRecord': () => t('The action types must be a plain object, with each type’s name as a key.'),
  'action.reservedType': (p: { type: string }) =>
    t('The action type “{type}” is the engine’s own. Choose another name.', { type: p.type }),
  'action.wrongMember': (p: { type: string; member: string }) =>
    p.type
      ? t(
          'In the action type “{type}”, “{member}” must be {member, select, label {text} description {text} inputs {a list of names} other {a function}}.',
          p,
        )
      : t(
          'In the action, “{member}” must be {member, select, label {text} description {text} inputs {a list of names} other {a function}}.',
          p,
        ),
  'action.moduleFault': (p: Cause, say: Say) =>
    t(
      'The file actions.js, which has this site’s own action types, could not be loaded. {cause} Tell whoever runs the site. No work is lost.',
      { cause: sentence(say(p.cause)) },
    ),
  'action.noDefaultExport': () => t('It has no default export. Write “export default { … }” around the action types.'),
  'action.moduleImports': () => t('It imports another file, which would be missing offline. Bundle it into one file.'),
  'action.moduleSlow': (p: { seconds: number }) =>
    t('It did not finish loading within {seconds, plural, one {# second} other {# seconds}}.', { seconds: p.seconds }),

  'http.url': () => t('The input “url” must be a whole address that begins with https:// or http://.'),
  'http.timeout': () => t('The input “timeout” must be a duration of at most five minutes, such as PT30S.'),
  'http.headers': () => t('The input “headers” must be an object of names and values.'),
  'http.sendAs': (p: { ways: string[] }) =>
    t('The input “sendAs” must be {list}.', { list: formatList(p.ways.map(quote), 'or') }),
  'http.noFile': () =>
    t('To send a file, the input “body” must be exactly one attachment. Send several as “multipart”.'),
  'http.noForm': () =>
    t('To send a multipart form, the input “body” must be an object of names and values, such as {example}.', {
      example: "{'photo': context.photo}", // Not translated
    }),
  'http.tooLarge': (p: Limit) =>
    t(
      'Nothing was sent, since the body and its attachments come to more than {count} MB. Send them in several steps.',
      { count: p.limit / 1e6 },
    ),
  'http.status': (p: Origin & { status: number; text?: string | undefined }) =>
    p.text === undefined
      ? t('{origin} replied with status {status}.', { origin: p.origin, status: p.status })
      : t('{origin} replied with status {status}, saying “{text}”.', {
          origin: p.origin,
          status: p.status,
          text: p.text,
        }),
  'http.replyTooLarge': (p: Limit) =>
    t('The reply is larger than {count} MB. Ask the server for less.', { count: p.limit / 1e6 }),
  'http.charset': (p: { charset: string }) =>
    t('The reply cannot be read as {charset} text. The server must name its true charset.', { charset: p.charset }),
  'http.notJson': () => t('The reply says that it is JSON, but is not.'),
  'http.replyTooDeep': (p: Limit) => t('The reply nests more than {limit} levels deep.', { limit: p.limit }),
};

// A task by link: what its history says, and why a link or a reply is not taken.
import type { Message, Say } from '../message.js';
import { t } from '../t.js';
import { operator } from './history.js';

type Step = { step: string };
type Kind = { kind: 'answer' | 'reply' };
type Optional = string | undefined;

const megabytes = (bytes: number) => t('{count} MB', { count: bytes / 1_000_000 });

export const links = {
  'note.linkRevoked': (p: Step & { by?: Optional; to?: Optional }) =>
    p.to === undefined
      ? t('The link for “{step}” was revoked by {by}.', { step: p.step, by: operator(p) })
      : t('{to}’s link for “{step}” was revoked by {by}.', { to: p.to, step: p.step, by: operator(p) }),
  'work.link': (p: { step?: Optional }) => (p.step === undefined ? t('Make a link') : t('Make a link for “{step}”', p)),
  'work.revokeLink': (p: { step?: Optional }) =>
    p.step === undefined ? t('Revoke a link') : t('Revoke a link for “{step}”', p),
  'refused.linkRevoked': (p: Step) => t('This link for “{step}” was revoked, or is no longer out.', { step: p.step }),
  'refused.linkOfOther': (p: Step) => t('This link for “{step}” was made out to someone else.', { step: p.step }),

  'link.cutShort': (p: Kind) =>
    t(
      'This {kind, select, reply {reply} other {link}} is cut short. Copy the whole message that it came in and choose Paste a link, or ask for it again.',
      { kind: p.kind },
    ),
  'link.changed': (p: Kind) =>
    t(
      'This {kind, select, reply {reply} other {link}} was cut short or changed on its way. Copy the whole message that it came in and choose Paste a link, or ask for it again.',
      { kind: p.kind },
    ),
  'link.malformed': () => t('This link does not hold what Anabranch writes. Ask its sender for a new one.'),
  'link.newer': () => t('A newer version of Anabranch made this link. Reload the app while online, and open it again.'),
  'link.forged': () =>
    t('This reply was not made with the link that it claims to answer, so it is not taken. Ask for the reply again.'),
  'link.notHere': () =>
    t(
      'This reply answers a link that was not made in this browser, or whose instance has been deleted. Only the app that made the link can open it.',
    ),
  'link.ownReply': (p: { from: string }) =>
    t('This is a reply that was made in this browser. Only {from} can open it, so send it to them.', { from: p.from }),
  'link.skipped': (p: { place: number; of: number; why: Message }, say: Say) =>
    t('Link {place} of {of} is left out. {why}', { place: p.place, of: p.of, why: say(p.why) }),
  'link.noneInText': () => t('This text holds no link from Anabranch. Copy the whole message, with the link in it.'),
  'link.tooMany': (p: { limit: number }) =>
    t('This text holds more than {limit} links. Paste a part of it at a time.', { limit: p.limit }),
  'link.textTooLong': (p: { bytes: number }) =>
    t('This text is longer than {megabytes}. Paste only the part that holds the links.', {
      megabytes: megabytes(p.bytes),
    }),
  'link.expandsTooFar': (p: { bytes: number }) =>
    t('This link holds more than {megabytes} of text, which none from Anabranch does. It is not opened.', {
      megabytes: megabytes(p.bytes),
    }),
  'link.task': (p: { from: string; to?: Optional }) =>
    t('{from} asks {to} to answer this task. It will be in the inbox.', { from: p.from, to: p.to ?? 'you' }),
  'link.keys': (p: { count: number }) =>
    t('Replies to {count, plural, one {its link} other {its {count} links}} can be opened on this device.', {
      count: p.count,
    }),
  'link.keysInFile': () =>
    t('It holds the keys of its links, so whoever has it can read their replies or answer with them.'),

  'link.tooLargeToSend': (p: { jsonBytes: number; attachmentBytes: number }) =>
    t(
      'A task or an answer by link takes up to {megabytes} of text and {megabytes2} of attachments. Leave some out, or exchange the whole instance as a file.',
      { megabytes: megabytes(p.jsonBytes), megabytes2: megabytes(p.attachmentBytes) },
    ),
  'link.tooManyFields': (p: { limit: number }) =>
    t('A task by link takes up to {limit} questions. Export the instance as a file instead.', { limit: p.limit }),
  'link.rulesTooCostly': () =>
    t('The rules of this form are too much work for a task by link. It must be sent as a file instead.'),
  'link.readsEverything': (p: { field: string }) =>
    t(
      'A rule of “{field}” can read any of the instance’s values, so a link would have to show them all. Make the rule name the values that it reads, or export the instance as a file.',
      { field: p.field },
    ),
  'link.notOut': () => t('This link has been revoked, or its task has closed.'),
  'link.taskNotHere': () => t('This task is no longer in this browser. Open its link again.'),
  'link.notAnswered': () => t('This task has no answer yet.'),
};

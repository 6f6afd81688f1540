// A task by link: what its history says, and why a link or a reply is not taken.
import type { Message, Say } from '../message.js';
import { quote } from './grammar.js';

type Step = { step: string };
type Kind = { kind: 'answer' | 'reply' };
type Optional = string | undefined;

const thing = ({ kind }: Kind) => (kind === 'reply' ? 'reply' : 'link');
const megabytes = (bytes: number) => `${bytes / 1_000_000} MB`;
const forStep = (step: Optional) => (step === undefined ? '' : ` for ${quote(step)}`);
const COPY_IT_WHOLE = 'Copy the whole message that it came in and choose Paste a link, or ask for it again.';

export const links = {
  'note.linkRevoked': (p: Step & { by?: Optional; to?: Optional }) =>
    `${p.to === undefined ? 'The' : `${p.to}’s`} link for ${quote(p.step)} was revoked by ${p.by ?? 'an operator'}.`,
  'work.link': (p: { step?: Optional }) => `Make a link${forStep(p.step)}`,
  'work.revokeLink': (p: { step?: Optional }) => `Revoke a link${forStep(p.step)}`,
  'refused.linkRevoked': (p: Step) => `This link for ${quote(p.step)} was revoked, or is no longer out.`,
  'refused.linkOfOther': (p: Step) => `This link for ${quote(p.step)} was made out to someone else.`,

  'link.cutShort': (p: Kind) => `This ${thing(p)} is cut short. ${COPY_IT_WHOLE}`,
  'link.changed': (p: Kind) => `This ${thing(p)} was cut short or changed on its way. ${COPY_IT_WHOLE}`,
  'link.malformed': () => 'This link does not hold what Anabranch writes. Ask its sender for a new one.',
  'link.newer': () => 'A newer version of Anabranch made this link. Reload the app while online, and open it again.',
  'link.forged': () =>
    'This reply was not made with the link that it claims to answer, so it is not taken. Ask for the reply again.',
  'link.notHere': () =>
    'This reply answers a link that was not made in this browser, or whose instance has been deleted. Only the app that made the link can open it.',
  'link.ownReply': (p: { from: string }) =>
    `This is a reply that was made in this browser. Only ${p.from} can open it, so send it to them.`,
  'link.skipped': (p: { place: number; of: number; why: Message }, say: Say) =>
    `Link ${p.place} of ${p.of} is left out. ${say(p.why)}`,
  'link.noneInText': () => 'This text holds no link from Anabranch. Copy the whole message, with the link in it.',
  'link.tooMany': (p: { limit: number }) => `This text holds more than ${p.limit} links. Paste a part of it at a time.`,
  'link.textTooLong': (p: { bytes: number }) =>
    `This text is longer than ${megabytes(p.bytes)}. Paste only the part that holds the links.`,
  'link.expandsTooFar': (p: { bytes: number }) =>
    `This link holds more than ${megabytes(p.bytes)} of text, which none from Anabranch does. It is not opened.`,
  'link.task': (p: { from: string; to?: Optional }) =>
    `${p.from} asks ${p.to ?? 'you'} to answer this task. It will be in the inbox.`,
  'link.keys': (p: { count: number }) =>
    `Replies to ${p.count === 1 ? 'its link' : `its ${p.count} links`} can be opened on this device.`,
  'link.keysInFile': () =>
    'It holds the keys of its links, so whoever has it can read their replies or answer with them.',

  'link.tooLargeToSend': (p: { jsonBytes: number; attachmentBytes: number }) =>
    `A task or an answer by link takes up to ${megabytes(p.jsonBytes)} of text and ${megabytes(p.attachmentBytes)} of attachments. Leave some out, or exchange the whole instance as a file.`,
  'link.tooManyFields': (p: { limit: number }) =>
    `A task by link takes up to ${p.limit} questions. Export the instance as a file instead.`,
  'link.readsEverything': (p: { field: string }) =>
    `A rule of ${quote(p.field)} can read any of the instance’s values, so a link would have to show them all. Make the rule name the values that it reads, or export the instance as a file.`,
  'link.notOut': () => 'This link has been revoked, or its task has closed.',
  'link.taskNotHere': () => 'This task is no longer in this browser. Open its link again.',
  'link.notAnswered': () => 'This task has no answer yet.',
};

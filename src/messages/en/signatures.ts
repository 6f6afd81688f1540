// What signatures show, in an import's preview, in a report and in `anabranch verify`.
import type { Message, Say } from '../message.js';
import { list } from './grammar.js';

type By = { by?: string | undefined };

const ASK_AGAIN = 'Nothing is taken from it. Ask its sender for a new file.';

export const signatures = {
  'signature.command': (p: By) =>
    `Something in this file${p.by === undefined ? '' : `, in the name of ${p.by},`} was altered after it was signed. ${ASK_AGAIN}`,
  'signature.head': () => `The record in this file is not the one that its home device signed. ${ASK_AGAIN}`,
  'signature.file': () => `This file was altered after it was signed. ${ASK_AGAIN}`,

  'audit.noRecord': () => 'It is neither a snapshot nor a backup, so it has no signatures.',
  'audit.reformatted': () =>
    'Its text was changed after it was written, though the values in it are as they were signed.',
  'audit.retold': (p: { step: string }) => `Its history of “${p.step}” differs from the answer that was signed.`,

  'signer.nothingTaken': () => 'Nothing is taken.',
  'signer.forged': () =>
    'A file tells this instance’s story under other signatures than those that are known here. Nothing is taken from that file. Ask the home device for a new one.',
  'signer.leftOut': (p: By & { what: Message; why: Message }, say: Say) =>
    `Not taken: “${say(p.what)}”${p.by === undefined ? '' : `, in the name of ${p.by}`}. ${say(p.why)}`,
  'signer.unsigned': () => 'It is not signed, so anyone could have written it.',
  'signer.idTaken': () =>
    'It has the id of a different answer, which stands. If its task is still open, answer it again.',
  'signer.newKey': (p: { name: string; key: string }) =>
    `The name ${p.name} was first used on another device. Unless ${p.name} has a new one, with key ${p.key}, this was someone else.`,
  'signer.manyNames': (p: { names: readonly string[]; key: string }) =>
    `One device (key ${p.key}) has used the names ${list(p.names)}.`,
};

// What signatures show, in an import's preview, in a report and in `anabranch verify`.
import { formatList } from '../language.js';
import type { Message, Say } from '../message.js';
import { t } from '../t.js';

type By = { by?: string | undefined };

export const signatures = {
  'signature.command': (p: By) =>
    p.by === undefined
      ? t(
          'Something in this file was altered after it was signed. Nothing is taken from it. Ask its sender for a new file.',
        )
      : t(
          'Something in this file, in the name of {by}, was altered after it was signed. Nothing is taken from it. Ask its sender for a new file.',
          { by: p.by },
        ),
  'signature.head': () =>
    t(
      'The record in this file is not the one that its home device signed. Nothing is taken from it. Ask its sender for a new file.',
    ),
  'signature.file': () =>
    t('This file was altered after it was signed. Nothing is taken from it. Ask its sender for a new file.'),

  'audit.noRecord': () => t('It is neither a snapshot nor a backup, so it has no signatures.'),
  'audit.reformatted': () =>
    t('Its text was changed after it was written, though the values in it are as they were signed.'),
  'audit.retold': (p: { step: string }) =>
    t('Its history of “{step}” differs from the answer that was signed.', { step: p.step }),

  'signer.nothingTaken': () => t('Nothing is taken.'),
  'signer.forged': () =>
    t(
      'A file tells this instance’s story under other signatures than those that are known here. Nothing is taken from that file. Ask the home device for a new one.',
    ),
  'signer.leftOut': (p: By & { what: Message; why: Message }, say: Say) =>
    p.by === undefined
      ? t('Not taken: “{what}”. {why}', { what: say(p.what), why: say(p.why) })
      : t('Not taken: “{what}”, in the name of {by}. {why}', { what: say(p.what), by: p.by, why: say(p.why) }),
  'signer.unsigned': () => t('It is not signed, so anyone could have written it.'),
  'signer.idTaken': () =>
    t('It has the id of a different answer, which stands. If its task is still open, answer it again.'),
  'signer.newKey': (p: { name: string; key: string }) =>
    t(
      'The name {name} was first used on another device. Unless {name} has a new one, with key {key}, this was someone else.',
      { name: p.name, key: p.key },
    ),
  'signer.manyNames': (p: { names: readonly string[]; key: string }) =>
    t('One device (key {key}) has used the names {list}.', { key: p.key, list: formatList(p.names) }),
};

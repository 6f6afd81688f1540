// What is said of any other tool's file, and the sentences of each reader.
import type { Message, Say } from '../message.js';
import { t } from '../t.js';
import { bpmn } from './bpmn.js';
import { xlsform } from './xlsform.js';

export const converting = {
  ...bpmn,
  ...xlsform,
  'convert.at': (p: { element: string; cause: Message }, say: Say) =>
    t('“{element}”: {cause}', { element: p.element, cause: say(p.cause) }),
  'convert.tooLarge': (p: { megabytes: number }) =>
    t('The file is larger than {megabytes} MB. Split it into several.', p),
};

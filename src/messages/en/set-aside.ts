// Why home did not apply an answer, or an earlier home's command.
import type { Message, Say } from '../message.js';
import { t } from '../t.js';

type Why = { why?: Message | undefined };

const because =
  (sentence: () => string) =>
  ({ why }: Why, say: Say) =>
    why ? `${sentence()} ${say(why)}` : sentence();

export const setAside = {
  'setAside.answered': ({ by }: { by?: string | undefined }) =>
    by === undefined ? t('The step was already done.') : t('The task was already answered by {by}.', { by }),
  'setAside.timedOut': because(() => t('The step had timed out.')),
  'setAside.withdrawn': because(() => t('The step had been withdrawn.')),
  'setAside.cameTooLate': because(() => t('It came after the step had closed.')),
  'setAside.followsSetAside': () => t('It follows from an earlier answer that was set aside.'),
  'setAside.finished': (p: { status: string }) =>
    t(
      'The instance ended ({status, select, completed {completed} failed {failed} cancelled {cancelled} other {{status}}}) before this step.',
      p,
    ),
  'setAside.neverOpened': () => t('At home the workflow went another way, and this step never opened.'),
  'setAside.notBegun': () => t('At home that step has not begun yet.'),
  'setAside.noTask': () => t('This step is not one that a person answers.'),
  'setAside.movedElsewhere': () => t('It was moved on a device that was no longer home. Move it again here.'),
  'setAside.notAccepted': () => t('It was done on a device that was no longer home, and was not accepted here.'),
};

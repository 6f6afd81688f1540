// Why home did not apply an answer, or an earlier home's command.
import type { Message, Say } from '../message.js';

type Why = { why?: Message | undefined };

const because =
  (sentence: string) =>
  ({ why }: Why, say: Say) =>
    why ? `${sentence} ${say(why)}` : sentence;

export const setAside = {
  'setAside.answered': ({ by }: { by?: string | undefined }) =>
    by === undefined ? 'The step was already done.' : `The task was already answered by ${by}.`,
  'setAside.timedOut': because('The step had timed out.'),
  'setAside.withdrawn': because('The step had been withdrawn.'),
  'setAside.cameTooLate': because('It came after the step had closed.'),
  'setAside.followsSetAside': () => 'It follows from an earlier answer that was set aside.',
  'setAside.finished': (p: { status: string }) => `The instance ended (${p.status}) before this step.`,
  'setAside.neverOpened': () => 'At home the workflow went another way, and this step never opened.',
  'setAside.notBegun': () => 'At home that step has not begun yet.',
  'setAside.noTask': () => 'This step is not one that a person answers.',
  'setAside.movedElsewhere': () => 'It was moved on a device that was no longer home. Move it again here.',
  'setAside.notAccepted': () => 'It was done on a device that was no longer home, and was not accepted here.',
};

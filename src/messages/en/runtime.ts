// Why a call to the runtime failed, where the engine did not refuse it.
import type { Message, Say } from '../message.js';
import { t, texts } from '../t.js';

type Caused = { cause: Message };

const UNMOVABLE = texts({
  copy: 'This device has a copy. Move it at its home, and import a file from there.',
  finished: 'It has finished, so it stays on its version.',
  otherWorkflow: 'That is another workflow. An instance moves only between versions of its own.',
  sameVersion: 'It is on that version already.',
});

export const runtime = {
  'runtime.instanceNotFound': () => t('This instance is not on this device. It may have been deleted.'),
  'runtime.workflowNotFound': () => t('This workflow is not on this device. It may have been deleted.'),
  'runtime.invalidWorkflow': ({ first, more }: { first: Message; more: number }, say: Say) =>
    more > 0
      ? t('The workflow has an error. {first} It has {more} more to mend.', { first: say(first), more })
      : t('The workflow has an error. {first}', { first: say(first) }),
  'runtime.commandNeedsId': () => t('A command needs an id.'),
  'runtime.memberMissing': ({ member }: { member: string }) => t('The call needs “{member}”.', { member }),
  'runtime.memberWrong': ({ member }: { member: string }) =>
    t('The call cannot take that value for “{member}”. See its type.', { member }),
  'runtime.wrongPerson': () =>
    t('“by” must be { name, groups?, id? }, where the name and the id are text and the groups a list of texts.'),
  'runtime.noFile': ({ member }: { member: string }) =>
    t('The call takes “{member}” as File objects, and several as a list. Wrap bytes as new File([bytes], name).', {
      member,
    }),
  'runtime.unknownOperation': ({ type }: { type: string }) => t('There is no operation “{type}”.', { type }),
  'runtime.unknownCall': ({ name }: { name: string }) => t('The engine has no call named “{name}”.', { name }),
  'runtime.nestsTooDeep': ({ levels }: { levels: number }) =>
    t('A value nests more than {levels} levels deep. Flatten it.', { levels }),
  'runtime.valuesTooLarge': ({ characters }: { characters: number }) =>
    t('The values come to more than {count} million characters. Shorten them, or attach a file.', {
      count: characters / 1e6,
    }),
  'runtime.attachmentTooLarge': ({ bytes }: { bytes: number }) =>
    t('An attachment can be {count} MB at most. Choose a smaller file.', { count: bytes / 1e6 }),
  'runtime.attachmentMissing': ({ name }: { name: string }) =>
    t('“{name}” is not on this device. Attach it again.', { name }),
  'runtime.cannotMigrate': ({ why }: { why: keyof typeof UNMOVABLE }) => UNMOVABLE[why],
  'runtime.timerStuck': () => t('Its timer is due, yet nothing came of it.'),
  'runtime.notData': ({ cause }: Caused, say: Say) =>
    t('A call takes only plain data, such as JSON holds. {cause}', { cause: say(cause) }),
  'runtime.badOptions': ({ cause }: Caused, say: Say) =>
    t('The runtime cannot start with these options. {cause}', { cause: say(cause) }),
  'runtime.startWhat': () => t('Say which workflow to start, as “workflowId” or “workflowHash”.'),
  'runtime.notPublished': ({ workflowId }: { workflowId: string }) =>
    t('There is no workflow with the id “{workflowId}”. Publish or import it first.', { workflowId }),
  'runtime.notLoaded': ({ cause }: Caused, say: Say) =>
    t('A part of the app could not be loaded ({cause}), so nothing was changed. Try again, or reload the page.', {
      cause: say(cause),
    }),
  'runtime.closed': () => t('This runtime has been closed. Create another on the same store.'),
  'runtime.unexpected': ({ cause }: Caused, say: Say) =>
    t('Something went wrong, and nothing was changed: {cause}', { cause: say(cause) }),

  'store.full': () =>
    t('Not saved: this device’s storage is full. Free some space, or back up and delete old instances.'),
  'store.failed': ({ cause }: Caused, say: Say) =>
    t('Not saved: the store failed ({cause}). Try again.', { cause: say(cause) }),
  'store.browserFailed': ({ cause }: Caused, say: Say) =>
    t('Not saved: the browser’s storage failed ({cause}). Try again, or reload the page.', { cause: say(cause) }),
  'store.tooFullToOpen': () =>
    t('This device’s storage is too full to open the app’s data, which is unharmed. Free some space, then reload.'),
  'store.cleared': () =>
    t('The browser has erased this app’s stored data. Download open answers, then reload and restore a backup.'),
  'store.outdated': () => t('A newer version of the app has updated the data. Reload this page to go on.'),
  'store.deviceMissing': () => t('The stored data is damaged: it does not name this device.'),
  'store.historyMissing': () => t('A part of the instance’s history is missing from storage.'),
  'store.stateMissing': () => t('A part of the instance’s state is missing from storage.'),
};

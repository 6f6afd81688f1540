// Why a call to the runtime failed, where the engine did not refuse it.
import type { Message, Say } from '../message.js';
import { quote } from './grammar.js';

type Caused = { cause: Message };

const UNMOVABLE = {
  copy: 'This device has a copy. Move it at its home, and import a file from there.',
  finished: 'It has finished, so it stays on its version.',
  otherWorkflow: 'That is another workflow. An instance moves only between versions of its own.',
  sameVersion: 'It is on that version already.',
};

export const runtime = {
  'runtime.instanceNotFound': () => 'This instance is not on this device. It may have been deleted.',
  'runtime.workflowNotFound': () => 'This workflow is not on this device. It may have been deleted.',
  'runtime.invalidWorkflow': ({ first, more }: { first: Message; more: number }, say: Say) =>
    `The workflow has an error. ${say(first)}${more > 0 ? ` It has ${more} more to mend.` : ''}`,
  'runtime.commandNeedsId': () => 'A command needs an id.',
  'runtime.memberMissing': ({ member }: { member: string }) => `The call needs ${quote(member)}.`,
  'runtime.memberWrong': ({ member }: { member: string }) =>
    `The call cannot take that value for ${quote(member)}. See its type.`,
  'runtime.wrongPerson': () =>
    '“by” must be { name, groups?, id? }, where the name and the id are text and the groups a list of texts.',
  'runtime.noFile': ({ member }: { member: string }) =>
    `The call takes ${quote(member)} as File objects, and several as a list. Wrap bytes as new File([bytes], name).`,
  'runtime.unknownOperation': ({ type }: { type: string }) => `There is no operation ${quote(type)}.`,
  'runtime.unknownCall': ({ name }: { name: string }) => `The engine has no call named ${quote(name)}.`,
  'runtime.nestsTooDeep': ({ levels }: { levels: number }) =>
    `A value nests more than ${levels} levels deep. Flatten it.`,
  'runtime.valuesTooLarge': ({ characters }: { characters: number }) =>
    `The values come to more than ${characters / 1e6} million characters. Shorten them, or attach a file.`,
  'runtime.attachmentTooLarge': ({ bytes }: { bytes: number }) =>
    `An attachment can be ${bytes / 1e6} MB at most. Choose a smaller file.`,
  'runtime.attachmentMissing': ({ name }: { name: string }) => `${quote(name)} is not on this device. Attach it again.`,
  'runtime.cannotMigrate': ({ why }: { why: keyof typeof UNMOVABLE }) => UNMOVABLE[why],
  'runtime.timerStuck': () => 'Its timer is due, yet nothing came of it.',
  'runtime.notData': ({ cause }: Caused, say: Say) => `A call takes only plain data, such as JSON holds. ${say(cause)}`,
  'runtime.badOptions': ({ cause }: Caused, say: Say) => `The runtime cannot start with these options. ${say(cause)}`,
  'runtime.startWhat': () => 'Say which workflow to start, as “workflowId” or “workflowHash”.',
  'runtime.notPublished': ({ workflowId }: { workflowId: string }) =>
    `There is no workflow with the id ${quote(workflowId)}. Publish or import it first.`,
  'runtime.notLoaded': ({ cause }: Caused, say: Say) =>
    `A part of the app could not be loaded (${say(cause)}), so nothing was changed. Try again, or reload the page.`,
  'runtime.closed': () => 'This runtime has been closed. Create another on the same store.',
  'runtime.unexpected': ({ cause }: Caused, say: Say) => `Something went wrong, and nothing was changed: ${say(cause)}`,

  'store.full': () => 'Not saved: this device’s storage is full. Free some space, or back up and delete old instances.',
  'store.failed': ({ cause }: Caused, say: Say) => `Not saved: the store failed (${say(cause)}). Try again.`,
  'store.browserFailed': ({ cause }: Caused, say: Say) =>
    `Not saved: the browser’s storage failed (${say(cause)}). Try again, or reload the page.`,
  'store.tooFullToOpen': () =>
    'This device’s storage is too full to open the app’s data, which is unharmed. Free some space, then reload.',
  'store.cleared': () =>
    'The browser has erased this app’s stored data. Download open answers, then reload and restore a backup.',
  'store.outdated': () => 'A newer version of the app has updated the data. Reload this page to go on.',
  'store.deviceMissing': () => 'The stored data is damaged: it does not name this device.',
  'store.historyMissing': () => 'A part of the instance’s history is missing from storage.',
  'store.stateMissing': () => 'A part of the instance’s state is missing from storage.',
};

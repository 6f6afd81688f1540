// `anabranch-flow/actions`: the contract of an action type, and the `http` action for the library.
export type { Attachment } from '../workflow/fields/attachment.js';
export { type Action, ActionError, type Actions, type AttachmentReader, type Done, type Job } from './action.js';
export { type ExecutorOptions, httpExecutor, toExecutor } from './executor.js';

// A task by link: the calls of the device that sends links, and of the one that opens them.
// Replies come in through `importFiles`, as any text that holds them.
import type { Actor } from '../engine/command.js';
import type { JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';
import type { Wanted } from '../workflow/texts/languages.js';
import type { Authored, Submission } from './commands.js';
import type { TaskDetail } from './tasks.js';

export interface LinksApi {
  /** Makes a link for each open task that has none from this device. That holds their deadlines. */
  issueLinks(instanceId: string, options?: IssueOptions): Promise<void>;
  listLinks(instanceId: string, languages?: Wanted): Promise<LinkOverview | undefined>;
  /** The link as its task stands now. Its keys stay the same, so it can be sent again. */
  writeLink(link: LinkRef, options: Addressing & { readonly from: string }, languages?: Wanted): Promise<WrittenLink>;
  /** Call it once the link has been shared, copied or shown. */
  noteLinkSent(link: LinkRef, way: HandOver['way']): Promise<void>;
  revokeLink(request: LinkRef & Authored): Promise<void>;

  /** Keeps the first task that the text holds a link to, and gives its id. Nothing leaves the device. */
  receiveLink(text: string): Promise<string>;
  listLinkTasks(languages?: Wanted): Promise<LinkTask[]>;
  getLinkTask(id: string, languages?: Wanted): Promise<LinkTask | undefined>;
  /** Signs the answer, and keeps it in place of any earlier one. `name` counts only if the link names nobody. */
  answerLinkTask(request: LinkAnswerRequest, languages?: Wanted): Promise<void>;
  writeReply(id: string, options: Addressing): Promise<Written>;
  /** Call it once the reply has been shared, copied or shown. */
  noteReplySent(id: string, way: HandOver['way']): Promise<void>;
  /** Removes the task with its draft and its answer. */
  removeLinkTask(id: string): Promise<void>;
}

export interface IssueOptions {
  readonly by?: Actor | undefined;
  /** Only for these tasks. */
  readonly visits?: readonly string[] | undefined;
  /** Makes the links out to this person, and revokes those of this device that are made out to another. */
  readonly to?: string | undefined;
}

export interface LinkRef {
  readonly instanceId: string;
  /** The link's public key. */
  readonly key: string;
}

export interface Addressing {
  /** Where the app is served. */
  readonly base: string;
}

/** A link or, for what does not fit into one, a text file to import. */
export type Written =
  { readonly url: string; readonly file?: undefined } | { readonly url?: undefined; readonly file: Blob };

export type WrittenLink = Written & { readonly holds: LinkContent };

/** All that a link says of its task. */
export interface LinkContent
  extends Pick<TaskDetail, 'title' | 'workflowName' | 'inputs' | 'inputFields' | 'fields' | 'scope'> {
  readonly body?: TaskDetail['body'];
  readonly holes?: TaskDetail['holes'];
  readonly due?: number | undefined;
  /** No answer counts from then on. */
  readonly deadline?: number | undefined;
  /** The sender's name. */
  readonly from: string;
  /** The person whom it is made out to. */
  readonly to?: string | undefined;
  /** Where it names no person: the groups that the task is for. */
  readonly groups?: readonly string[] | undefined;
  /** By language tag, the original first. A call gives one language. */
  readonly translated?: Readonly<Record<string, LinkWording>> | undefined;
}

/** What a link says differently in one language. */
export interface LinkWording {
  readonly title?: string | undefined;
  readonly workflowName?: string | undefined;
  readonly body?: TaskDetail['body'];
  readonly holes?: TaskDetail['holes'];
  /** One for each text of its `fields`, and then of its `inputFields`. An empty one leaves the original. */
  readonly texts?: readonly string[] | undefined;
}

/** The last time that something was handed to another app or a person. Whether it arrived is not known. */
export interface HandOver {
  readonly way: 'share' | 'copy' | 'code' | 'download';
  readonly at: number;
}

export type LinkStanding =
  /** The task is open, and has had no link. */
  | 'none'
  /** This device has its link. */
  | 'out'
  /** Another device made its link, and only that one can send it again or open its reply. */
  | 'elsewhere'
  | 'revoked'
  /** A reply answered the task. */
  | 'replied'
  /** It was answered in another way. */
  | 'answered'
  /** It closed with no answer. */
  | 'closed';

export interface LinkRow {
  readonly visit: string;
  readonly nodeId: string;
  readonly title: string;
  readonly standing: LinkStanding;
  /** The person or the groups that it is for. */
  readonly addressee?: string | undefined;
  /** The task is for no one person, so the sender may name one. */
  readonly isForAnyone: boolean;
  /** The link that is out. */
  readonly key?: string | undefined;
  readonly sent?: HandOver | undefined;
  /** While the task is open: a text that changes when the task or its deadline does. */
  readonly terms?: string | undefined;
  /** The task or its deadline has changed since the link was last sent. */
  readonly outdated: boolean;
  /** From when a link that is still out needs a reminder. */
  readonly remindAt?: number | undefined;
  readonly deadline?: number | undefined;
  /** Why it can be given no link now. `awaits-home`: one was made or revoked on this copy, and home has yet to say so. */
  readonly obstacle?: 'deadline-passed' | 'unconfirmed' | 'awaits-home' | undefined;
  /** The name on the answer. */
  readonly by?: string | undefined;
  /** The task's answer is on this copy, and home has yet to confirm it. */
  readonly unconfirmed: boolean;
  /** Why its latest reply that does not count was set aside. */
  readonly uncounted?: Message | undefined;
}

export interface LinkOverview {
  /** The open tasks, and the closed ones that had a link, in the order in which they opened. */
  readonly rows: readonly LinkRow[];
}

/** A task that came by link. */
export interface LinkTask extends LinkContent {
  readonly id: string;
  readonly receivedAt: number;
  readonly answer?: LinkAnswer | undefined;
}

export interface LinkAnswer {
  /** The id of the form that gave it. */
  readonly formId: string;
  readonly at: number;
  readonly name: string;
  readonly output: JsonObject;
  readonly sent?: HandOver | undefined;
  /** A newer link has changed the task since, so this answer no longer counts for it. */
  readonly outdated: boolean;
}

export interface LinkAnswerRequest extends Omit<Submission, 'by'> {
  readonly taskId: string;
  readonly name: string;
  readonly output: JsonObject;
}

import type { JsonObject } from '../expression/json.js';
import type { Message } from '../messages/message.js';
import type { SetAsideCode } from '../snapshot/record.js';

/** An answer, a press, or an earlier home's action result or operator command, and where it stands. */
export interface Work {
  /** The command's id. */
  readonly id: string;
  readonly kind: 'answer' | 'press' | 'result' | 'operator';
  readonly standing: 'applied' | 'pending' | 'set-aside';
  /** A press that found its step closed. */
  readonly late?: true;
  /** The task's title, or what the command does. */
  readonly title: Message;
  readonly nodeId?: string | undefined;
  /** For a press: its button's edge. */
  readonly edgeId?: string | undefined;
  /** The hash of the version that it was given under, if the instance has moved on from that. */
  readonly version?: string | undefined;
  /** The visit that it is aimed at, which may never have opened on this device. */
  readonly visit?: string | undefined;
  readonly by?: string | undefined;
  /** It has no signature, so nothing shows who gave it. */
  readonly unsigned?: true | undefined;
  /** It was given on a team's device that several people work on. */
  readonly sharedDevice?: true | undefined;
  readonly onBehalfOf?: string | undefined;
  /** It is a reply to a link. */
  readonly byLink?: boolean | undefined;
  /** By the clock of the device where it was given. */
  readonly at: number;
  /** Keyed by field name, attachments included, as a form takes them for prefilling. */
  readonly values?: JsonObject | undefined;
  /** Why it was set aside or, while it is pending, why it is likely to be. */
  readonly reason?: { readonly code: SetAsideCode; readonly message: Message } | undefined;
}

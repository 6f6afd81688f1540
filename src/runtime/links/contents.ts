// What a link and its reply hold.
import type { ExportedPair, PublicKey } from '../../crypto/keys.js';
import type { JsonObject } from '../../expression/json.js';
import type { LinkContent } from '../../protocol/links.js';

export interface SentTask {
  readonly shown: LinkContent;
  readonly instanceId: string;
  readonly visit: string;
  /** The task's fingerprint, which its reply gives back. */
  readonly seen: string;
  /** When the link last changed, by its sender's clock. Of two links with the same keys, the later one stands. */
  readonly writtenAt: number;
  /** The one-off pair that signs the reply. */
  readonly signing: ExportedPair;
  /** The key that the reply is sealed to. */
  readonly replyTo: PublicKey;
}

/** What of an answer's command its receiver cannot know. */
export interface Given {
  readonly formId: string;
  readonly at: number;
  readonly name: string;
  readonly seen: string;
  readonly output: JsonObject;
  /** The language that the task was read in, if it has several. */
  readonly language?: string | undefined;
}

export interface Reply extends Given {
  readonly signature: string;
}

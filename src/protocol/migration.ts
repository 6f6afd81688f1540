// Moving running instances to another version of their workflow.
import type { Carried } from '../engine/move/plan.js';
import type { Message } from '../messages/message.js';
import type { Authored, Receipt } from './commands.js';

export interface MigrationTarget {
  readonly instanceId: string;
  /** The hash of the version to move to. */
  readonly to: string;
  /** From old node ids to new ones, where they differ. */
  readonly nodeMap?: Readonly<Record<string, string>> | undefined;
}

export type MigrationRequest = MigrationTarget & Authored;

/** Open work at one step, and where it goes. */
export interface CarriedStep {
  readonly nodeId: string;
  readonly name: string;
  readonly to: string;
  readonly toName: string;
  readonly kind: Carried['kind'];
  /** How many of that kind. */
  readonly count: number;
}

export interface MigrationObstacle {
  readonly message: Message;
  /** The step of the old version that is in the way, if one is. */
  readonly nodeId?: string | undefined;
  /** The steps of the new version that could stand for it in `nodeMap`. */
  readonly candidates: readonly string[];
}

export interface MigrationPlan {
  readonly instanceId: string;
  readonly title: string;
  /** The hash of the version that it is on. */
  readonly from: string;
  readonly carried: readonly CarriedStep[];
  /** How many half-filled forms go along. */
  readonly drafts: number;
  /** How many of its tasks a copy or a link may answer. Such an answer counts if its task reads the same afterwards. */
  readonly outstanding: number;
  /** It can move if there are none. */
  readonly obstacles: readonly MigrationObstacle[];
}

/** For all instances of a version, make these calls for each of `listInstances({ workflowHash, status: 'waiting' })`. */
export interface MigrationApi {
  /** Says what `migrate` would do. It writes nothing. */
  previewMigration(target: MigrationTarget): Promise<MigrationPlan>;
  /** Only at home, or by a team's operator. It is refused, with no change, if the preview has obstacles. */
  migrate(request: MigrationRequest): Promise<Receipt>;
}

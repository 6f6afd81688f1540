import type { IconName } from '../../ui/icons.js';

/** Something that an operator can do now. Each file of this folder lists the commands for one kind of subject. */
export interface OperatorCommand {
  readonly label: string;
  readonly icon?: IconName;
  readonly danger?: boolean;
  /** Asks what it must, with `decide` or `askValues`, and gives the command to the engine. */
  readonly run: () => Promise<void>;
}

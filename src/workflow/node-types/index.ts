// Every type of node. The format's types, its checks and its JSON Schema take the list from here.
import type { Optional } from '../optional.js';
import { action } from './action.js';
import type { NodeTypeDescriptor } from './descriptor.js';
import { end } from './end.js';
import { gateway } from './gateway.js';
import { humanTask } from './human-task.js';
import { receiveEvent } from './receive-event.js';
import { start } from './start.js';
import { subflow } from './subflow.js';
import { wait } from './wait.js';

export const NODE_TYPES = {
  start,
  end,
  gateway,
  action,
  'human-task': humanTask,
  'receive-event': receiveEvent,
  wait,
  subflow,
} as const;

type Descriptors = typeof NODE_TYPES;
type Configs = { [T in NodeType]: NonNullable<Descriptors[T]['config']['type']> };

export type NodeType = keyof Descriptors;
export type ConfigOf<T extends NodeType> = Configs[T];
export type WaitingType = { [T in NodeType]: Descriptors[T]['waits'] extends true ? T : never }[NodeType];

type AnyConfig = Configs[NodeType];
type Typed = { readonly type: NodeType; readonly config?: Optional<AnyConfig> };

/** Give its functions only the `configOf` the same node. */
export function descriptorOf({ type }: Typed): NodeTypeDescriptor<AnyConfig> {
  return NODE_TYPES[type];
}

export function configOf({ config }: Typed): AnyConfig {
  return config ?? {};
}

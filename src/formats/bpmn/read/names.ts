// What a step is called when its element has no name, or when the file has no element for it.
import { texts } from '../../../messages/t.js';

export const NAMES = texts({
  start: 'Start ## the first step',
  end: 'End ## the last step',
  gateway: 'Gateway',
  action: 'Action',
  'human-task': 'Task',
  'receive-event': 'Wait for an event',
  wait: 'Wait ## a step',
  subflow: 'Group of steps',
  group: 'Main steps',
  choice: 'Which way?',
  merge: 'Go on',
  fork: 'Wait for all',
  inputs: 'Set the inputs',
  outputs: 'Save the results',
  count: 'Count the rounds',
  again: 'Once more?',
  items: 'For which items?',
  recheck: 'Test the condition',
  done: 'Done ## a step',
  undo: 'Anything to undo?',
  timeIsUp: 'Time is up',
  interrupt: 'Interrupt',
});

/** Why a step was added. */
export type Role = keyof typeof NAMES;

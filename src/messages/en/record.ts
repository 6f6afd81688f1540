// What the timeline, the report and the spreadsheets call presses, interruptions and moves.
import { quote } from './grammar.js';

export const RECORD_WORDS = {
  stopped: 'Stopped',
  ofItem: (item: string, value: string) => `${item} – ${value}`,
  late: 'Came too late',
  sentBy: (button: string) => `Sent by ${quote(button)}`,
  sentByEvent: 'Sent by an event',
  press: (step: string, button: string) => `${step}: ${button}`,
  added: 'Item added',
  itemColumn: 'Item',
  continued: (heading: string) => `${heading} (continued)`,
  moved: ({ from, to, by = 'an operator' }: { from: number; to: number; by?: string | undefined }) =>
    `It was moved from version ${from} to version ${to} by ${by}.`,
  replacedStep: (from: string, to: string) => `${quote(from)} goes on as ${quote(to)}.`,
  earlierVersions: 'Before that',
  version: (version: number | null | undefined) =>
    typeof version === 'number' ? `Version ${version}` : 'An unnumbered version',
};

// Why a file is refused. Each sentence names the cause and the way out.
import type { Message, Say } from '../message.js';
import { quote } from './grammar.js';

const CHOOSE_ANOTHER = 'Choose a workflow, a snapshot or a backup.';
const UNPACK = 'Unpack it, and import the files that it holds.';
const ATTACH = 'To attach it to an answer, open the task and add it to a field there.';

const OTHER_KINDS = {
  xlsx: ['an Excel workbook (.xlsx)', CHOOSE_ANOTHER],
  docx: ['a Word document (.docx)', ATTACH],
  pptx: ['a PowerPoint presentation (.pptx)', ATTACH],
  ods: ['an OpenDocument spreadsheet (.ods)', CHOOSE_ANOTHER],
  openDocument: ['an OpenDocument file', ATTACH],
  zip: ['a ZIP archive', UNPACK],
  archive: ['a compressed archive', UNPACK],
  oldOffice: ['an older Excel or other Office file (.xls, .doc)', CHOOSE_ANOTHER],
  pdf: ['a PDF document', ATTACH],
  rtf: ['a rich text document (.rtf)', 'If it is a workflow, save it as plain text.'],
  image: ['an image', ATTACH],
  recording: ['a video or a sound recording', ATTACH],
} as const;

export type OtherKind = keyof typeof OTHER_KINDS;

/** By the JSON parser's names for them. */
const SYNTAX: Readonly<Record<string, string>> = {
  PropertyNameExpected: 'a name in double quotes is missing, or the comma before is one too many',
  ValueExpected: 'a value is missing, or the comma before is one too many',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a closing brace is missing',
  CloseBracketExpected: 'a closing bracket is missing',
  EndOfFileExpected: 'more text follows the end of the JSON',
  InvalidCommentToken: 'JSON has no comments',
  UnexpectedEndOfString: 'a text has no closing quote on its line',
  InvalidEscapeCharacter: 'a backslash in a text must be doubled',
  InvalidCharacter: 'a text holds a tab or another control character',
};

/** `found` is the text at that place. */
export type Place = { line: number; column: number; found: string };

const damagedAt = (p: Place, fault: string) => `The file is damaged at line ${p.line}, column ${p.column}: ${fault}.`;
const found = (p: Place) => JSON.stringify(p.found);

type Member = { path?: string | undefined };

const damagedIn = ({ path = 'its top' }: Member, fault: string) =>
  `The file is damaged at ${path}: ${fault}. Have it exported again.`;

const MISFITS = {
  noWorkflow: 'its workflow is not in the file',
  otherWorkflow: 'it names another workflow',
  otherVersion: 'it runs on another version',
  incompleteHistory: 'its history is incomplete',
  waitsForNothing: 'it is unfinished but waits for nothing',
  finishedWithOpenWork: 'it is finished but has open work',
  unknownEnd: 'it ended at an unknown step',
  unknownWriter: 'an answer is from an unknown step',
  unknownLostEdge: 'a join misses an unknown path',
  repeatedId: 'an id is used twice',
  branchWithoutSplit: 'a branch belongs to no split',
  passWithoutSplit: 'a pass began at a step that is no split',
  passInsideItself: 'a pass lies inside itself',
  strayScope: 'an item or a subflow is not where its workflow has one',
  unknownStep: 'a branch stands at a step that the workflow lacks',
  unknownJoin: 'an open join is none of the workflow’s',
  strayArrival: 'a branch has arrived at no open join',
  strayIncident: 'an incident stops nothing',
  stoppedWithoutIncident: 'a branch is stopped with no incident',
  logWithoutStart: 'its log does not begin with its start',
  repeatedCommand: 'a command is in its log twice',
} as const;

const ENTRY_MISFITS = {
  order: 'is out of order',
  step: 'is for a step that the workflow lacks',
  edge: 'came by a path that the workflow lacks',
  from: 'comes from a later one',
} as const;

const STEP_MISFITS = {
  history: 'has a branch that is not in the history',
  awaits: 'waits for the wrong thing',
  task: 'has no task',
  timer: 'has a timer that it should not',
} as const;

export type Misfit = keyof typeof MISFITS;

const doesNotFit = (fault: string) =>
  `An instance in the file does not fit its workflow: ${fault}. Have it exported again.`;

export const files = {
  'file.empty': () => 'The file is empty. Save or send it again.',
  'file.tooLarge': (p: { megabytes: number }) =>
    `The file is larger than ${p.megabytes} MB, which only a snapshot or a backup may be.`,
  'file.tooDeep': (p: { levels: number }) => `The file nests lists and objects more than ${p.levels} levels deep.`,
  'file.truncated': ({ line }: { line?: number | undefined }) =>
    `The file breaks off ${line === undefined ? 'before its end' : `at line ${line}`}. Have the whole file sent again.`,
  'file.otherKind': (p: { kind: OtherKind }) =>
    `The file is ${OTHER_KINDS[p.kind][0]}, which Anabranch does not import. ${OTHER_KINDS[p.kind][1]}`,
  'file.notJson': () => 'The file is not JSON, so it is no workflow, snapshot or backup.',
  'file.notUtf8': () =>
    'The file is not UTF-8 text. If it is a workflow or a snapshot, save it as UTF-8 or have it sent again.',
  'file.otherJson': () => 'The file is JSON, but no workflow, instance, snapshot or backup. Choose another file.',
  'file.list': () => 'The file holds a list. Save each workflow or instance as a file of its own.',
  'file.newer': () => 'The file is from a newer version of Anabranch. Update the app, then import it again.',

  'file.syntax': (p: Place & { fault: string }) => damagedAt(p, SYNTAX[p.fault] ?? `${found(p)} is not JSON`),
  'file.repeatedName': (p: Place) => damagedAt(p, `${found(p)} is given twice; keep one`),
  'file.inexactNumber': (p: Place) =>
    damagedAt(p, `the number ${found(p)} is too large to keep exactly; put it in quotes`),
  'file.missingMember': (p: Member) => damagedIn(p, 'it is missing'),
  'file.wrongMember': (p: Member & { found: string }) => damagedIn(p, `${p.found} does not belong there`),
  'file.strayText': () => 'The file has stray text between or after its parts. Have it sent again.',
  'file.strayPiece': () => 'The file has a piece that belongs nowhere. Have it exported again.',
  'file.noInstance': () => 'The file holds no instance. Have it exported again.',
  'file.repeatedInstance': () => 'The file holds one instance twice. Have it exported again.',
  'file.changed': () => 'The file fails its checksum: it was changed after it was exported. Have it sent again.',

  'file.needsPassphrase': () => 'The file is encrypted. Enter its passphrase.',
  'file.wrongPassphrase': () => 'That passphrase does not open the file. Check it and try again.',
  'file.changedSinceEncrypted': () => 'The file was changed after it was encrypted. Have it sent again.',

  'file.invalidWorkflow': (p: { errors: number; first: Message }, say: Say) =>
    `The workflow has ${p.errors === 1 ? 'an error' : `${p.errors} errors, the first`}: ${say(p.first)}`,
  'file.badDesign': () => 'An unpublished workflow has no lists of steps and edges.',
  'file.badWorkflowId': () => 'The instance’s “workflowId” is not text.',
  'file.needsWorkflow': (p: { workflowId: string }) =>
    `The instance needs the workflow ${quote(p.workflowId)}. Import that first, or both together.`,

  'misfit.instance': (p: { fault: Misfit }) => doesNotFit(MISFITS[p.fault]),
  'misfit.entry': (p: { entry: number; fault: keyof typeof ENTRY_MISFITS }) =>
    doesNotFit(`history entry ${p.entry} ${ENTRY_MISFITS[p.fault]}`),
  'misfit.step': (p: { step: string; fault: keyof typeof STEP_MISFITS }) =>
    doesNotFit(`${quote(p.step)} ${STEP_MISFITS[p.fault]}`),
  'misfit.log': (p: { entry: number }) => doesNotFit(`its log is broken at entry ${p.entry}`),
};

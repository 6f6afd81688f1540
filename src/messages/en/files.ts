// Why a file is refused. Each sentence names the cause and the way out.
import type { Message, Say } from '../message.js';
import { t, texts } from '../t.js';

const OTHER_KINDS = texts({
  xlsx: 'an Excel workbook (.xlsx)',
  docx: 'a Word document (.docx)',
  pptx: 'a PowerPoint presentation (.pptx)',
  ods: 'an OpenDocument spreadsheet (.ods)',
  openDocument: 'an OpenDocument file',
  zip: 'a ZIP archive',
  archive: 'a compressed archive',
  oldOffice: 'an older Excel or other Office file (.xls, .doc)',
  pdf: 'a PDF document',
  rtf: 'a rich text document (.rtf)',
  image: 'an image',
  recording: 'a video or a sound recording',
});

export type OtherKind = keyof typeof OTHER_KINDS;

function wayOut(kind: OtherKind): string {
  if (kind === 'xlsx' || kind === 'ods' || kind === 'oldOffice') return t('Choose a workflow, a snapshot or a backup.');
  if (kind === 'zip' || kind === 'archive') return t('Unpack it, and import the files that it holds.');
  if (kind === 'rtf') return t('If it is a workflow, save it as plain text.');
  return t('To attach it to an answer, open the task and add it to a field there.');
}

/** By the JSON parser's names for them. */
const SYNTAX: Readonly<Record<string, string>> = texts({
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
});

/** `found` is the text at that place. */
export type Place = { line: number; column: number; found: string };

const damagedAt = (p: Place, fault: string) =>
  t('The file is damaged at line {line}, column {column}: {fault}.', { line: p.line, column: p.column, fault });
const found = (p: Place) => JSON.stringify(p.found);

type Member = { path?: string | undefined };

const damagedIn = ({ path }: Member, fault: string) =>
  path === undefined
    ? t('The file is damaged at its top: {fault}. Have it exported again.', { fault })
    : t('The file is damaged at {path}: {fault}. Have it exported again.', { path, fault });

const MISFITS = texts({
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
});

export type Misfit = keyof typeof MISFITS;
type EntryMisfit = 'order' | 'step' | 'edge' | 'from';
type StepMisfit = 'history' | 'awaits' | 'task' | 'timer';

const doesNotFit = (fault: string) =>
  t('An instance in the file does not fit its workflow: {fault}. Have it exported again.', { fault });

export const files = {
  'file.empty': () => t('The file is empty. Save or send it again.'),
  'file.tooLarge': (p: { megabytes: number }) =>
    t('The file is larger than {megabytes} MB, which only a snapshot or a backup may be.', { megabytes: p.megabytes }),
  'file.tooDeep': (p: { levels: number }) =>
    t('The file nests lists and objects more than {levels} levels deep.', { levels: p.levels }),
  'file.truncated': ({ line }: { line?: number | undefined }) =>
    line === undefined
      ? t('The file breaks off before its end. Have the whole file sent again.')
      : t('The file breaks off at line {line}. Have the whole file sent again.', { line }),
  'file.otherKind': (p: { kind: OtherKind }) =>
    t('The file is {kind}, which Anabranch does not import. {wayOut}', {
      kind: OTHER_KINDS[p.kind],
      wayOut: wayOut(p.kind),
    }),
  'file.notJson': () => t('The file is not JSON, so it is no workflow, snapshot or backup.'),
  'file.notUtf8': () =>
    t('The file is not UTF-8 text. If it is a workflow or a snapshot, save it as UTF-8 or have it sent again.'),
  'file.otherJson': () => t('The file is JSON, but no workflow, instance, snapshot or backup. Choose another file.'),
  'file.list': () => t('The file holds a list. Save each workflow or instance as a file of its own.'),
  'file.newer': () => t('The file is from a newer version of Anabranch. Update the app, then import it again.'),

  'file.syntax': (p: Place & { fault: string }) =>
    damagedAt(p, SYNTAX[p.fault] ?? t('{found} is not JSON', { found: found(p) })),
  'file.repeatedName': (p: Place) => damagedAt(p, t('{found} is given twice; keep one', { found: found(p) })),
  'file.inexactNumber': (p: Place) =>
    damagedAt(p, t('the number {found} is too large to keep exactly; put it in quotes', { found: found(p) })),
  'file.missingMember': (p: Member) => damagedIn(p, t('it is missing')),
  'file.wrongMember': (p: Member & { found: string }) =>
    damagedIn(p, t('{found} does not belong there', { found: p.found })),
  'file.strayText': () => t('The file has stray text between or after its parts. Have it sent again.'),
  'file.strayPiece': () => t('The file has a piece that belongs nowhere. Have it exported again.'),
  'file.noInstance': () => t('The file holds no instance. Have it exported again.'),
  'file.repeatedInstance': () => t('The file holds one instance twice. Have it exported again.'),
  'file.changed': () => t('The file fails its checksum: it was changed after it was exported. Have it sent again.'),

  'file.needsPassphrase': () => t('The file is encrypted. Enter its passphrase.'),
  'file.wrongPassphrase': () => t('That passphrase does not open the file. Check it and try again.'),
  'file.changedSinceEncrypted': () => t('The file was changed after it was encrypted. Have it sent again.'),

  'file.invalidWorkflow': (p: { errors: number; first: Message }, say: Say) =>
    t('The workflow has {errors, plural, one {an error} other {{errors} errors, the first}}: {first}', {
      errors: p.errors,
      first: say(p.first),
    }),
  'file.badDesign': () => t('An unpublished workflow has no lists of steps and edges.'),
  'file.badWorkflowId': () => t('The instance’s “workflowId” is not text.'),
  'file.needsWorkflow': (p: { workflowId: string }) =>
    t('The instance needs the workflow “{workflowId}”. Import that first, or both together.', {
      workflowId: p.workflowId,
    }),

  'misfit.instance': (p: { fault: Misfit }) => doesNotFit(MISFITS[p.fault]),
  'misfit.entry': (p: { entry: number; fault: EntryMisfit }) =>
    doesNotFit(
      t(
        'history entry {entry} {fault, select, order {is out of order} step {is for a step that the workflow lacks} edge {came by a path that the workflow lacks} other {comes from a later one}}',
        { entry: p.entry, fault: p.fault },
      ),
    ),
  'misfit.step': (p: { step: string; fault: StepMisfit }) =>
    doesNotFit(
      t(
        '“{step}” {fault, select, history {has a branch that is not in the history} awaits {waits for the wrong thing} task {has no task} other {has a timer that it should not}}',
        p,
      ),
    ),
  'misfit.log': (p: { entry: number }) => doesNotFit(t('its log is broken at entry {entry}', { entry: p.entry })),
};

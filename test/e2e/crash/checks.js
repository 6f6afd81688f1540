// Holds what a device stored against its ledger. Whatever was once seen there must stay, so the checks note that too.
import { expect } from 'chai';
import { auditDump } from '../../support/audit.js';
import { EXPORTER, idsOfWork } from './ledger.js';

const expectNone = (found, what) => expect(found, `${what}: ${JSON.stringify(found)}`).to.have.length(0);

const rowsOf = (table, id) => table.filter(([[instanceId]]) => instanceId === id).map(([, row]) => row);

/** An import stores bytes ahead of their instances, under uses of its own. Like a start form's, those belong to no instance. */
function withoutImportAsOwner(dump) {
  const uses = dump.uses.map(([[owner, ...rest], use]) => [[owner === '\0import' ? '' : owner, ...rest], use]);
  return { ...dump, uses };
}

/** `halfWritten` has the ids of the instances in a file that the fault cut short. */
export function checkDevice(ledger, { dump, statuses }, halfWritten = []) {
  auditDump(ledger.imports.size > 0 ? withoutImportAsOwner(dump) : dump);
  expectNone(
    dump.heads.flatMap(([, { fault }]) => fault ?? []),
    'timers that could not be fired',
  );
  const deviceId = new Map(dump.device).get('this').id;
  const present = [];
  for (const id of new Set([...ledger.accounts.keys(), ...statuses.keys()])) {
    const account = ledger.account(id);
    const status = statuses.get(id);
    const role = status ? (status.home ? 'home' : 'copy') : 'absent';
    expect(role, `${id}: its role here`).to.be.oneOf(account.roles);
    if (!status) continue;
    const log = rowsOf(dump.log, id).sort((a, b) => a.n - b.n);
    const instance = { id, status, log, history: rowsOf(dump.history, id).flat(), deviceId };
    present.push(...checkCommands(ledger, account, instance));
    checkAnswers(ledger, instance);
    checkDrafts(account, dump);
    checkMarks(account, instance, halfWritten.includes(id));
    checkNotices(account, instance, dump);
  }
  checkBytes(ledger, present, dump);
}

/** Gives the ids of the starts and answers that are here. */
function checkCommands({ unanswered }, { held, arriving }, { id, status, log }) {
  const present = [...idsOfWork(log), ...status.pending.filter(({ kind }) => kind === 'answer').map((work) => work.id)];
  expect(new Set(present).size, `${id}: different commands`).to.equal(present.length);
  expectNone(
    [...held].filter((each) => !present.includes(each)),
    `${id}: lost commands`,
  );
  expectNone(
    present.filter((each) => !held.has(each) && !unanswered.has(each) && !arriving.includes(each)),
    `${id}: commands that were refused, or never came here`,
  );
  const arrived = arriving.filter((each) => present.includes(each));
  expect(arrived.length, `${id}: commands taken from one file`).to.be.oneOf([0, arriving.length]);
  for (const each of present) held.add(each);
  return present;
}

function checkAnswers({ commands }, { id, status, log, history }) {
  for (const { id: commandId, kind, values } of status.pending) {
    if (kind === 'answer') expect(values, `${commandId}, pending`).to.deep.equal(commands.get(commandId).output);
  }
  for (const { command, receipt } of log.filter((entry) => entry.command.type === 'answer')) {
    const { visit, output } = commands.get(command.id);
    expect(command.output, `${command.id}, in the log`).to.deep.equal(output);
    if (!status.home) continue;
    expect(
      history.filter(({ commandId }) => commandId === command.id).map((entry) => [entry.id, entry.output]),
      `${command.id}, in the history of ${id}`,
    ).to.deep.equal(receipt?.setAside ? [] : [[visit, output]]);
  }
}

/** A form's draft goes with its answer. One that left in a move before that stays on the other device. */
function checkDrafts({ given, held }, { drafts }) {
  expectNone(
    drafts.map(([, { draft }]) => draft.formId).filter((id) => given.includes(id) && held.has(id)),
    'drafts beside their answers',
  );
}

/** What an export notes must follow its file: never without one, and never missing once the file is out. */
function checkMarks(account, { id, status, log, history, deviceId }, isHalfWritten) {
  const hashes = log.map(({ hash }) => hash);
  expect(hashes.slice(0, account.log.length), `${id}: the log, as far as it is known`).to.deep.equal(account.log);
  const isRestoring = account.roles.includes('absent');
  if (isHalfWritten || !(account.mayBeMarked || isRestoring)) {
    const since = log.slice(account.log.length).map(({ command }) => command);
    expectNone(
      since.filter(({ by, device }) => device === deviceId && by?.name === EXPORTER).map(({ type }) => type),
      `${id}: marks of no file`,
    );
  }
  account.log = hashes;

  const outstanding = status.outstanding.map(({ visit }) => visit);
  const open = history.filter((entry) => account.out.includes(entry.id) && !entry.completedOn);
  expectNone(
    status.home ? open.map((entry) => entry.id).filter((visit) => !outstanding.includes(visit)) : [],
    `${id}: tasks that left in a file and are not noted as out`,
  );
  const shownAs = (wanted) => status.pending.filter(({ delivery }) => delivery === wanted).map((work) => work.id);
  expectNone(
    shownAs('exported').filter((each) => !account.mayBeExported.includes(each)),
    `${id}: answers that show as exported, and that no file has taken since home's last news`,
  );
  expectNone(
    shownAs('to-send').filter((each) => account.exported.includes(each)),
    `${id}: answers that left in a file and show as still to send`,
  );
}

/** The `notify` step has one result, and its notice is on the device that ran it. */
function checkNotices({ wasDeleted }, { id, log, deviceId }, { notices }) {
  const results = log.map(({ command }) => command).filter(({ type }) => type === 'result');
  expect(results.length, `${id}: results`).to.be.below(2);
  const ranHere = results.filter(({ device }) => device === deviceId).map(({ visit }) => visit);
  const noticed = notices.flatMap(([[instanceId, visit]]) => (instanceId === id ? visit : []));
  if (!wasDeleted || noticed.length > 0) expect(noticed, `${id}: notices`).to.deep.equal(ranHere);
}

function checkBytes({ commands, openPhotos, imports }, present, { bytes, drafts }) {
  const stored = bytes.map(([hash]) => hash);
  const values = [
    ...present.map((id) => commands.get(id)).map(({ output, inputs }) => output ?? inputs),
    ...drafts.map(([, { draft }]) => draft.values),
  ];
  const needed = [
    ...values.flatMap(({ photo }) => photo?.hash ?? []),
    ...[...openPhotos].flatMap(({ hash, isStored }) => (isStored ? hash : [])),
  ];
  expectNone(
    needed.filter((hash) => !stored.includes(hash)),
    'photos without their bytes',
  );
  const underWay = [...[...openPhotos].map(({ hash }) => hash), ...[...imports].flatMap(({ hashes }) => hashes)];
  expectNone(
    stored.filter((hash) => !needed.includes(hash) && !underWay.includes(hash)),
    'bytes that no answer, form or import needs',
  );
}

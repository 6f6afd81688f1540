// What one device was asked and what it replied, kept outside it. From the asking, it may hold the outcome; from the
// reply, it must. `checks.js` holds that against what the device stored.

/** The name that files are written under. It tells an export's marks in a log from an import's. */
export const EXPORTER = 'Exporter';

/** The starts and answers among a log's entries or pending commands. */
export const idsOfWork = (entries) =>
  entries.flatMap(({ command }) => (['start', 'answer'].includes(command.type) ? command.id : []));

/** What a snapshot or a backup holds. The run's files are too small to be written in pieces. */
export function contentsOf({ fileText }) {
  const parts = JSON.parse(fileText);
  return {
    isBackup: parts[0].format === 'anabranch-backup',
    instances: parts.flatMap(({ instances = [] }) => instances),
    hashes: parts.flatMap(({ attachments = [] }) => attachments.map(({ hash }) => hash)),
  };
}

const blankAccount = () => ({
  /** Which of `home`, `copy` and `absent` the instance may be here. */
  roles: ['absent'],
  /** The ids of the starts and answers that were given here. */
  given: [],
  /** Those of any device that must be here. */
  held: new Set(),
  /** Those in a file that is being imported. */
  arriving: [],
  /** The hashes that the log must begin with: it was seen so, or is so in a file that was written or imported. */
  log: [],
  /** The visits that a file took out, while this device is home. */
  out: [],
  /** An export has begun since the last file, and so may have left its marks. */
  mayBeMarked: false,
  /** The answers that may show as exported, and those that must not show as still to send. */
  mayBeExported: [],
  exported: [],
  /** It was deleted here, and its notices with it. */
  wasDeleted: false,
});

export class Ledger {
  /** By instance id. */
  accounts = new Map();
  /** The ids of the starts and answers that await their reply. */
  unanswered = new Set();
  /** The photos of open forms, as `{ hash, isStored }`. */
  openPhotos = new Set();
  /** The contents of the files that are being imported. */
  imports = new Set();

  /** `commands` has the request of every start and answer on any device, by its id. */
  constructor(commands) {
    this.commands = commands;
  }

  account(id) {
    if (!this.accounts.has(id)) this.accounts.set(id, blankAccount());
    return this.accounts.get(id);
  }

  // Each method below notes a call that is about to be made, and gives the function that notes its reply.

  giving(request) {
    const { id, instanceId = id } = request;
    const account = this.account(instanceId);
    this.commands.set(id, request);
    this.unanswered.add(id);
    account.given.push(id);
    if (id === instanceId) account.roles.push('home');
    return (isAcknowledged) => {
      this.unanswered.delete(id);
      if (isAcknowledged) account.held.add(id);
      if (id === instanceId) account.roles = ['home'];
    };
  }

  /** The reply is the file, or nothing if the export was refused. */
  exporting(ids, isMove) {
    const accounts = ids.map((id) => this.account(id));
    const rolesBefore = accounts.map(({ roles }) => roles);
    for (const account of accounts) {
      account.mayBeMarked = true;
      if (isMove) account.roles = [...account.roles, 'copy'];
    }
    return (file) => {
      for (const [at, account] of accounts.entries()) account.roles = file && isMove ? ['copy'] : rolesBefore[at];
      for (const instance of file ? contentsOf(file).instances : []) {
        const out = instance.state.activeBranches.flatMap(({ id, task }) => (task ? id : []));
        Object.assign(this.account(instance.state.id), { mayBeMarked: false, out });
        this.#follow(instance);
      }
    };
  }

  handingOver(file) {
    const taken = contentsOf(file).instances.map(({ state, pending }) => [this.account(state.id), idsOfWork(pending)]);
    for (const [account, ids] of taken) account.mayBeExported.push(...ids);
    return () => {
      for (const [account, ids] of taken) account.exported = ids;
    };
  }

  /** `takesOver` says of an instance in the file whether the import makes this device its home. */
  importing(file, takesOver) {
    const contents = contentsOf(file);
    this.imports.add(contents);
    const replies = contents.instances.map((instance) => {
      const account = this.account(instance.state.id);
      const ids = idsOfWork([...instance.log, ...instance.pending]);
      const role = takesOver(instance) || account.roles.includes('home') ? 'home' : 'copy';
      if (!account.roles.includes(role)) account.out = [];
      account.roles = [...account.roles, role];
      account.arriving = ids.filter((id) => !account.held.has(id) && !this.unanswered.has(id));
      account.exported = [];
      return () => {
        Object.assign(account, { roles: [role], arriving: [] });
        for (const id of ids) account.held.add(id);
        // News from home makes what it lacks unsent again.
        if (!contents.isBackup) account.mayBeExported = [];
        this.#follow(instance);
      };
    });
    return () => {
      this.imports.delete(contents);
      for (const reply of replies) reply();
    };
  }

  deleting(id) {
    this.account(id).roles.push('absent');
    return () => this.accounts.set(id, { ...blankAccount(), wasDeleted: true });
  }

  #follow({ state, log }) {
    const account = this.account(state.id);
    if (log.length > account.log.length) account.log = log.map(({ hash }) => hash);
  }
}

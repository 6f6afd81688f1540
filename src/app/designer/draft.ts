import { t } from '../../messages/t.js';
import type { Definition, Design } from '../../protocol/workflows.js';
import type { Workflow } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { engine } from '../bridge/engine.js';
import { isDrawable } from '../diagram/levels.js';
import { newWorkflow, newWorkflowId } from './edits/create.js';
import { withFreshRounds } from './fresh-rounds.js';
import { withoutWarningNotes } from './import-notes.js';
import { withoutSpareTranslations } from './translations/edits.js';

/** What another tab has done, and the workflow as it stands after that. */
export interface OtherTabChange {
  readonly what: 'edited' | 'published' | 'discarded';
  readonly workflow: Workflow;
}

/**
 * The work on one workflow, saved as it changes. There is no timer to lose an edit to: a save
 * starts at once, and the edits made meanwhile go together into the next.
 */
export class DesignDraft {
  /**
   * `clean` is a workflow with no draft: as published, or new and untouched. In `conflict`, another tab's
   * draft is stored in place of this one. In `gone`, another tab has discarded all that there was of it.
   */
  status: 'clean' | 'saving' | 'saved' | 'failed' | 'conflict' | 'gone';
  failure: unknown;
  #design: Design;
  /** The draft as this tab last saw it in the store. */
  #stored: Workflow | undefined;
  #saving: Promise<void> | undefined;
  /** This tab is publishing or discarding it, so its going is no news. */
  #closing = false;
  #published: Definition | undefined;
  readonly #changed: () => void;

  private constructor(design: Design, stored: boolean, published: Definition | undefined, changed: () => void) {
    this.#design = design;
    this.#stored = stored ? design.workflow : undefined;
    this.#published = published;
    this.#changed = changed;
    this.status = stored ? 'saved' : 'clean';
  }

  /** The stored draft, or else the published version; a new workflow for no id, and nothing for an unknown one. */
  static async open(id: string | undefined, changed: () => void): Promise<DesignDraft | undefined> {
    if (id === undefined) {
      const workflow = newWorkflow(newWorkflowId());
      return new DesignDraft({ id: workflow.id, workflow }, false, undefined, changed);
    }
    const [saved, published] = await Promise.all([engine.getDesign(id), engine.getWorkflow(id)]);
    if (saved && !isDrawable(saved.workflow))
      throw new Error(
        t('This draft has no list of steps and paths, so it cannot be opened. Discard it under Workflows.'),
      );
    if (saved)
      return new DesignDraft({ id, workflow: saved.workflow, basedOn: saved.basedOn }, true, published, changed);
    return (
      published &&
      new DesignDraft({ id, workflow: published.workflow, basedOn: published.hash }, false, published, changed)
    );
  }

  get design(): Design {
    return this.#design;
  }

  get published(): Workflow | undefined {
    return this.#published?.workflow;
  }

  /** Leaving now would lose an edit. */
  get isUnsaved(): boolean {
    return this.status === 'saving' || this.status === 'failed' || this.status === 'conflict';
  }

  /** Settles once no save is under way. */
  async settled(): Promise<void> {
    await this.#saving;
  }

  edit(workflow: Workflow): void {
    if (workflow === this.#design.workflow) return;
    this.#design = { ...this.#design, workflow };
    this.save();
  }

  save(): void {
    if (this.status !== 'conflict') {
      this.status = 'saving';
      this.#saving ??= this.#write();
    }
    this.#changed();
  }

  async #write(): Promise<void> {
    try {
      let written: Design;
      let done: boolean;
      do {
        written = this.#design;
        const isClean = this.#published !== undefined && sameJson(written.workflow, this.#published.workflow);
        done = await engine.replaceDesign(written.id, this.#stored, isClean ? undefined : written);
        if (done) this.#stored = isClean ? undefined : written.workflow;
      } while (done && written !== this.#design);
      this.status = done ? (this.#stored ? 'saved' : 'clean') : 'conflict';
    } catch (error) {
      this.status = 'failed';
      this.failure = error;
    }
    this.#saving = undefined;
    this.#changed();
  }

  /** Ends a conflict by storing this tab's draft over the other's. */
  async overwrite(): Promise<void> {
    this.#stored = (await engine.getDesign(this.#design.id))?.workflow;
    this.status = 'saving';
    this.save();
  }

  /**
   * Takes on what another tab has done to this draft, if anything. While this tab has edits that are not
   * stored it takes nothing, unless it is told to `giveWay`.
   */
  async takeOtherTabChange({ giveWay = false } = {}): Promise<OtherTabChange | undefined> {
    await this.#saving;
    const known = this.#design;
    const { id } = known;
    const [saved, published] = await Promise.all([engine.getDesign(id), engine.getWorkflow(id)]);
    if (this.#closing || known !== this.#design) return undefined;
    const isNewVersion = published !== undefined && published.hash !== this.#published?.hash;
    this.#published = published;
    if (this.isUnsaved && !giveWay) return undefined;
    const hadDraft = this.status !== 'clean';
    this.#stored = saved?.workflow;
    this.status = saved ? 'saved' : hadDraft && !published ? 'gone' : 'clean';
    const now = saved ?? (published && { workflow: published.workflow, basedOn: published.hash });
    const differs = now !== undefined && isDrawable(now.workflow) && !sameJson(now.workflow, known.workflow);
    if (now) this.#design = { id, workflow: differs ? now.workflow : known.workflow, basedOn: now.basedOn };
    this.#changed();
    if (saved) return differs ? { what: 'edited', workflow: this.#design.workflow } : undefined;
    if (!published || !(isNewVersion || hadDraft)) return undefined;
    return { what: isNewVersion ? 'published' : 'discarded', workflow: this.#design.workflow };
  }

  publish(): Promise<Definition> {
    return this.#close(() =>
      engine.publishWorkflow(
        withoutSpareTranslations(withoutWarningNotes(withFreshRounds(this.#design.workflow))),
        this.#design.id,
      ),
    );
  }

  discard(): Promise<void> {
    return this.#close(() => engine.deleteDesign(this.#design.id));
  }

  /** A save under way is waited for, since it would bring the draft back. */
  async #close<T>(work: () => Promise<T>): Promise<T> {
    await this.#saving;
    if (this.status === 'conflict')
      throw new Error(t('Another tab has changed this draft. Choose which of the two to keep first.'));
    this.#closing = true;
    try {
      const result = await work();
      this.status = 'clean';
      return result;
    } catch (error) {
      this.#closing = false;
      throw error;
    }
  }
}

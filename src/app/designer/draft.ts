import { isList, isObject } from '../../expression/json.js';
import type { Definition, Design } from '../../protocol/workflows.js';
import type { Workflow } from '../../workflow/format.js';
import { sameJson } from '../../workflow/json.js';
import { engine } from '../bridge/engine.js';
import { newWorkflow } from './edits/create.js';

/** A restored backup can hold anything as a draft. */
function isDrawable({ nodes, edges }: Workflow): boolean {
  return [nodes, edges].every(
    (list: unknown) => isList(list) && list.every((item) => isObject(item) && typeof item['id'] === 'string'),
  );
}

/**
 * The work on one workflow, saved as it changes. There is no timer to lose an edit to: a save
 * starts at once, and the edits made meanwhile go together into the next.
 */
export class Draft {
  /** `clean` is a workflow with no draft: as published, or new and untouched. */
  status: 'clean' | 'saving' | 'saved' | 'failed';
  failure: unknown;
  #design: Design;
  #saving: Promise<void> | undefined;
  readonly #published: Definition | undefined;
  readonly #changed: () => void;

  private constructor(design: Design, stored: boolean, published: Definition | undefined, changed: () => void) {
    this.#design = design;
    this.#published = published;
    this.#changed = changed;
    this.status = stored ? 'saved' : 'clean';
  }

  /** The stored draft, or else the published version; a new workflow for no id, and nothing for an unknown one. */
  static async open(id: string | undefined, changed: () => void): Promise<Draft | undefined> {
    if (id === undefined) {
      const workflow = newWorkflow(`workflow-${crypto.randomUUID().slice(0, 8)}`);
      return new Draft({ id: workflow.id, workflow }, false, undefined, changed);
    }
    const [saved, published] = await Promise.all([engine.getDesign(id), engine.getWorkflow(id)]);
    if (saved && !isDrawable(saved.workflow))
      throw new Error('This draft has no list of steps and paths, so it cannot be opened. Discard it under Workflows.');
    if (saved) return new Draft({ id, workflow: saved.workflow, basedOn: saved.basedOn }, true, published, changed);
    return (
      published && new Draft({ id, workflow: published.workflow, basedOn: published.hash }, false, published, changed)
    );
  }

  get design(): Design {
    return this.#design;
  }

  get isPublished(): boolean {
    return this.#published !== undefined;
  }

  save(workflow = this.#design.workflow): void {
    if (workflow === this.#design.workflow && this.status !== 'failed') return;
    this.#design = { ...this.#design, workflow };
    this.status = 'saving';
    this.#saving ??= this.#write();
    this.#changed();
  }

  async #write(): Promise<void> {
    try {
      let written: Design;
      let isClean: boolean;
      do {
        written = this.#design;
        isClean = this.#published !== undefined && sameJson(written.workflow, this.#published.workflow);
        await (isClean ? engine.deleteDesign(written.id) : engine.saveDesign(written));
      } while (written !== this.#design);
      this.status = isClean ? 'clean' : 'saved';
    } catch (error) {
      this.status = 'failed';
      this.failure = error;
    }
    this.#saving = undefined;
    this.#changed();
  }

  /** What another tab has saved over this draft, if anything. It becomes this draft's own. */
  async takeNews(): Promise<Workflow | undefined> {
    const known = this.#design;
    if (this.status === 'saving' || this.status === 'failed') return undefined;
    const saved = await engine.getDesign(known.id);
    if (!saved || known !== this.#design || sameJson(saved.workflow, known.workflow)) return undefined;
    this.#design = { id: known.id, workflow: saved.workflow, basedOn: saved.basedOn };
    this.status = 'saved';
    return saved.workflow;
  }

  /** This and `discard` wait for a save under way, which would otherwise bring the draft back. */
  async publish(): Promise<Definition> {
    await this.#saving;
    return engine.publishWorkflow(this.#design.workflow, this.#design.id);
  }

  async discard(): Promise<void> {
    await this.#saving;
    await engine.deleteDesign(this.#design.id);
  }
}

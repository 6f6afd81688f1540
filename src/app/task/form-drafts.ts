import type { ReactiveController } from 'lit';
import { isSigned, unsigned } from '../../engine/earlier/signatures.js';
import { t } from '../../messages/t.js';
import type { Change } from '../../protocol/change.js';
import type { FormKey, FoundDraft } from '../../protocol/drafts.js';
import type { Field } from '../../workflow/fields/field.js';
import type { ControllerHost } from '../context.js';
import { confirmAction } from '../ui/questions.js';
import { guardLeaving } from '../ui/leave-guard.js';
import { DraftKeeper } from './draft-keeper.js';

interface OpenForm {
  key(): FormKey;
  isSending(): boolean;
  /** Resolves once its photos and files are ready. */
  settled(): Promise<unknown> | undefined;
}

/** The drafts of one open form, one for each profile that has used it. None is left behind unsaved without a question. */
export class FormDrafts implements ReactiveController {
  readonly #host: ControllerHost;
  readonly #form: OpenForm;
  /** By profile id. */
  readonly #keepers = new Map<string, DraftKeeper>();
  /** What was typed when the person agreed to lose it, so that the browser does not ask again. */
  readonly #givenUp = new WeakSet<object>();
  #presence: AbortController | undefined;

  constructor(host: ControllerHost, form: OpenForm) {
    this.#host = host;
    this.#form = form;
    host.addController(this);
    guardLeaving(host, { unsaved: () => this.#atRisk().length > 0, mayLeave: () => this.#mayLeave() });
  }

  get current(): DraftKeeper {
    return this.#keeperOf(this.#host.app.profile.id);
  }

  #keeperOf(id: string): DraftKeeper {
    const keeper = this.#keepers.get(id) ?? new DraftKeeper(this.#host, this.#form.key(), id);
    this.#keepers.set(id, keeper);
    return keeper;
  }

  /**
   * For someone who began under the wrong profile. What they typed goes with them, unless the right one has a draft.
   * A signature never does, and so a signed draft stays where it was as well.
   */
  async goOnAs(profileId: string, fields: readonly Field[]): Promise<void> {
    const [from, to] = [this.current, this.#keeperOf(profileId)];
    await Promise.all([this.#form.settled(), to.loaded]);
    const typed = from.edited && !to.typed ? from.typed : undefined;
    if (typed) {
      to.attachments.adopt(from.attachments.unstored(typed));
      to.replace(unsigned(fields, typed));
      await to.flush();
      if (to.saved && !isSigned(fields, typed)) await from.discard();
    }
    await this.#host.app.stock?.switchProfile(profileId);
  }

  /** Goes on with another of the person's drafts. The one in the form stays a draft too. */
  async open(draft: FoundDraft): Promise<void> {
    const { id } = this.#host.app.profile;
    if (!(await this.#mayLeave())) return;
    this.#keepers.set(id, new DraftKeeper(this.#host, this.#form.key(), id, draft));
    this.#host.requestUpdate();
  }

  /** For a page that asks again after its form was submitted. */
  startOver(): void {
    this.#keepers.clear();
  }

  hostConnected(): void {
    this.#presence = new AbortController();
    const { signal } = this.#presence;
    signal.addEventListener(
      'abort',
      this.#host.app.subscribe((change) => this.#hear(change)),
    );
    // iOS never fires `beforeunload`, and may end a hidden page without `pagehide`.
    const keepUnwritten = () => this.#keepers.forEach((keeper) => keeper.keepUnwritten());
    addEventListener('pagehide', keepUnwritten, { signal });
    document.addEventListener('visibilitychange', keepUnwritten, { signal });
  }

  hostDisconnected(): void {
    this.#presence?.abort();
  }

  #hear({ topics }: Change): void {
    if (this.#form.isSending()) return;
    for (const keeper of this.#keepers.values()) {
      if (topics.includes('drafts')) void keeper.follow();
      if (topics.includes('removed-drafts')) void keeper.saveIfGone();
    }
  }

  #atRisk(): DraftKeeper[] {
    return [...this.#keepers.values()].filter(({ atRisk, typed }) => atRisk && !(typed && this.#givenUp.has(typed)));
  }

  async #mayLeave(): Promise<boolean> {
    await this.#form.settled();
    await Promise.all([...this.#keepers.values()].map((keeper) => keeper.flush()));
    const unsaved = this.#atRisk().filter(({ error }) => error);
    if (unsaved.length === 0) return true;
    const agreed = await confirmAction(this.#host.app, {
      heading: t('Leave without saving?'),
      body: t(
        'What was typed or attached in this form could not be saved. To keep it, stay and choose Download answers.',
      ),
      action: t('Leave'),
      cancel: t('Stay'),
      danger: true,
    });
    for (const { typed } of agreed ? unsaved : []) if (typed) this.#givenUp.add(typed);
    return agreed;
  }
}

import { Task } from '@lit/task';
import { css, html, nothing } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import type { Conversion } from '../../formats/conversion.js';
import { convert } from '../../formats/convert.js';
import type { Format } from '../../formats/detect.js';
import { withIds, withLists } from '../../formats/on-device.js';
import { checkSourceSize } from '../../formats/size.js';
import { causeOf } from '../../messages/message.js';
import { t } from '../../messages/t.js';
import { wordProblem } from '../../messages/word-problem.js';
import type { Workflow } from '../../workflow/format.js';
import { hashJson } from '../../workflow/json.js';
import { allNodes } from '../../workflow/subflows.js';
import type { AppContext } from '../context.js';
import { titleOf } from '../diagram/words.js';
import { paths } from '../paths.js';
import '../ui/dialog.js';
import { AppElement } from '../ui/element.js';
import { errorBanner } from '../ui/errors.js';
import { badge, banner } from '../ui/marks.js';
import '../ui/progress.js';
import { keepAsDraft } from './keep-draft.js';

export interface Source {
  readonly file: File;
  readonly format: Format;
}

type Result = { readonly name: string } & (Conversion | { readonly refusal: string });

const MOST_NOTES = 30;

async function resultOf({ file, format }: Source, { engine }: AppContext): Promise<Result> {
  try {
    checkSourceSize(file.size);
    const conversion = await convert(format, new Uint8Array(await file.arrayBuffer()), file.name);
    return {
      name: file.name,
      ...(format === 'xlsform' ? withLists(conversion, await engine.listLists()) : conversion),
    };
  } catch (error) {
    return { name: file.name, refusal: wordProblem(causeOf(error)) };
  }
}

/** The preview of other tools' files. Import keeps their workflows as drafts. It removes itself when it is over. */
@customElement('ab-convert-dialog')
export class ConvertDialog extends AppElement {
  static override styles = css`
    dialog { --dialog-width: 36rem; overflow-wrap: anywhere; }
    ul { padding: 0; list-style: none; }
    .content { outline: none; }
  `;

  @state() sources: readonly Source[] = [];
  /** Another preview is open under this one, and would close with its screen. */
  hasOthersWaiting = false;
  @state() private open = true;
  @state() private isKeeping = false;
  @state() private error: unknown;

  private readonly results = new Task(this, {
    args: () => [this.sources] as const,
    task: ([sources]) => Promise.all(sources.map((source) => resultOf(source, this.app))),
  });

  /** Tools give every new diagram the same id, so one that has another name is no new version of what is here. */
  private async withOwnIds(workflows: readonly Workflow[]): Promise<Workflow[]> {
    const { engine } = this.app;
    const ids = new Map<string, string>();
    for (const workflow of workflows.flatMap((each) => [each, ...(each.workflows ?? [])])) {
      const here = (await engine.getWorkflow(workflow.id)) ?? (await engine.getDesign(workflow.id));
      if (!here || titleOf(here.workflow) === titleOf(workflow)) continue;
      ids.set(workflow.id, `${workflow.id}-${hashJson(titleOf(workflow)).slice(0, 8)}`);
    }
    return workflows.map((workflow) => (ids.size > 0 ? withIds(workflow, ids) : workflow));
  }

  private async keep(conversions: readonly Conversion[]): Promise<void> {
    if (this.isKeeping) return;
    this.isKeeping = true;
    try {
      const goOn = this.app.navigateLater();
      const ids: string[] = [];
      for (const { workflows } of conversions) {
        for (const workflow of await this.withOwnIds(workflows)) ids.push(await keepAsDraft(this.app, workflow));
      }
      if (ids.length > 1 || this.hasOthersWaiting)
        this.app.toast(
          t('{count, plural, one {# draft is} other {# drafts are}} kept under Workflows.', { count: ids.length }),
        );
      if (!this.open) return;
      this.open = false;
      if (!this.hasOthersWaiting) goOn(conversions.length === 1 ? paths.designer(ids[0]) : paths.workflows());
    } catch (error) {
      this.error = error;
      this.isKeeping = false;
    }
  }

  private renderResult(result: Result) {
    if ('refusal' in result) {
      return banner(
        'danger',
        html`<p>${t('“{name}” cannot be imported.', { name: result.name })}</p><p>${result.refusal}</p>`,
      );
    }
    const errors = result.notes.filter(({ severity }) => severity === 'error');
    const notes = [...errors, ...result.notes.filter(({ severity }) => severity !== 'error')];
    const more = notes.length - MOST_NOTES;
    return html`<section class="stack tight">
      ${result.workflows.map(
        (workflow) => html`<h3 dir="auto">${titleOf(workflow)}</h3>
          <p>${t('It becomes a draft with {count, plural, one {# step} other {# steps}}, to check in the designer.', { count: allNodes(workflow).length })}</p>`,
      )}
      ${errors.length > 0 ? html`<p>${t('{count, plural, one {# error must} other {# errors must}} be settled there before it can be published.', { count: errors.length })}</p>` : nothing}
      ${
        notes.length > 0
          ? html`<ul class="stack tight small" aria-label=${t('Notes')}>
              ${notes.slice(0, MOST_NOTES).map(({ severity, message }) => html`<li>${severity === 'error' ? badge(t('Error'), 'danger') : badge(t('Warning'), 'warning')} ${wordProblem(message)}</li>`)}
              ${more > 0 ? html`<li>${t('And {count, number} more.', { count: more })}</li>` : nothing}
            </ul>`
          : nothing
      }
    </section>`;
  }

  protected override render() {
    const { sources, error } = this;
    const results = this.results.value;
    const conversions = (results ?? []).flatMap((result) => ('refusal' in result ? [] : [result]));
    const heading =
      sources.length === 1
        ? t('Before you import “{name}”', { name: sources[0]?.file.name })
        : t('Before you import {count, plural, one {# file} other {# files}}', { count: sources.length });
    const close = () => {
      this.open = false;
    };
    return html`<dialog><ab-dialog .heading=${heading} .open=${this.open} @close=${() => {
      close();
      this.remove();
    }}>
      <div class="content stack" tabindex="0" autofocus role="group" aria-label=${t('Preview')} aria-live="polite" aria-busy=${!results}>
        ${error ? errorBanner(error) : nothing}
        ${results ? results.map((result) => this.renderResult(result)) : html`<ab-progress></ab-progress>`}
      </div>
      <button slot="actions" @click=${close}>${t('Cancel')}</button>
      ${conversions.length > 0 ? html`<button slot="actions" class="primary" aria-disabled=${this.isKeeping} @click=${() => this.keep(conversions)}>${t('Import')}</button>` : nothing}
    </ab-dialog></dialog>`;
  }
}

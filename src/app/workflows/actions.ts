import { html } from 'lit';
import { unmarked } from '../../messages/language.js';
import { t } from '../../messages/t.js';
import type { DesignSummary, WorkflowSummary } from '../../protocol/workflows.js';
import { engine } from '../bridge/engine.js';
import { currentActor } from '../preferences/profiles.js';
import { navigate, navigateLater, paths } from '../router.js';
import { stockApp } from '../stock-app.js';
import { screenAfterStart } from '../task/landing.js';
import { confirmAbout, type Question } from '../ui/confirm.js';
import { icon } from '../ui/icons.js';
import { toast, toastError } from '../ui/toast.js';

/** The command id of each start under way or failed, so that a double tap or a retry starts one instance. */
const starting = new Map<string, string>();

async function start({ id: workflowId, hash, hasInputs }: WorkflowSummary): Promise<void> {
  if (hasInputs) return navigate(paths.start(workflowId));
  const id = starting.get(hash) ?? crypto.randomUUID();
  starting.set(hash, id);
  const goOn = navigateLater();
  const { instanceId } = await engine.start({ id, by: currentActor(), workflowHash: hash, inputs: {} });
  const screen = await screenAfterStart(stockApp, instanceId);
  starting.delete(hash);
  goOn(screen);
}

export function startButton(workflow: WorkflowSummary) {
  return html`<button class="primary" aria-label=${unmarked(t('Start {name}', { name: workflow.name }))} @click=${() => start(workflow).catch(toastError)}>
    ${icon('play')}${t('Start')}
  </button>`;
}

export function editButton({ id, name }: Pick<DesignSummary, 'id' | 'name'>) {
  return html`<button aria-label=${unmarked(t('Edit {name}', { name }))} @click=${() => navigate(paths.designer(id))}>${icon('edit')}${t('Edit')}</button>`;
}

async function deletion(id: string): Promise<Question | string> {
  const workflow = (await engine.listWorkflows()).find((summary) => summary.id === id);
  if (!workflow) return t('This workflow has been deleted already.');
  const { name, instances } = workflow;
  const kept =
    instances > 0
      ? t(
          'Its {instances, plural, one {# instance stays} other {# instances stay}} on this device, and open tasks can still be answered.',
          { instances },
        )
      : '';
  const body = `${t('Nobody will be able to start it here. To keep a copy, export it first.')} ${kept}`.trim();
  return { heading: t('Delete “{name}”?', { name }), body, action: t('Delete'), danger: true };
}

export async function deleteWorkflow({ id, name }: WorkflowSummary): Promise<void> {
  if (!(await confirmAbout(['workflows', 'instances'], () => deletion(id)))) return;
  const goOn = navigateLater();
  await engine.deleteWorkflow(id);
  toast(t('“{name}” is deleted.', { name }));
  goOn(paths.workflows(), { replace: true });
}

/** `unsavedName` is for a draft that could not be stored, and so can be discarded though it is not found. */
export function confirmDiscard(id: string, unsavedName?: string): Promise<boolean> {
  return confirmAbout(['workflows'], async () => {
    const [designs, published] = await Promise.all([engine.listDesigns(), engine.getWorkflow(id)]);
    const name = designs.find((design) => design.id === id)?.name ?? unsavedName;
    if (name === undefined) return t('This draft has been published or discarded meanwhile.');
    const body = published
      ? t('What has not been published will be lost. The published version stays as it is.')
      : t('It was never published, so nothing of it will be left.');
    return { heading: t('Discard the draft of “{name}”?', { name }), body, action: t('Discard'), danger: true };
  });
}

export async function discardDesign({ id }: DesignSummary): Promise<void> {
  if (await confirmDiscard(id)) await engine.deleteDesign(id);
}

import { html } from 'lit';
import type { DesignSummary, WorkflowSummary } from '../../protocol/workflows.js';
import { engine } from '../bridge/engine.js';
import { currentActor } from '../preferences/profiles.js';
import { navigate, navigateLater, paths } from '../router.js';
import { stockApp } from '../stock-app.js';
import { screenAfterStart } from '../task/landing.js';
import { confirmAbout, type Question } from '../ui/confirm.js';
import { plural } from '../ui/format.js';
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
  return html`<button class="primary" aria-label="Start ${workflow.name}" @click=${() => start(workflow).catch(toastError)}>
    ${icon('play')}Start
  </button>`;
}

export function editButton({ id, name }: Pick<DesignSummary, 'id' | 'name'>) {
  return html`<button aria-label="Edit ${name}" @click=${() => navigate(paths.designer(id))}>${icon('edit')}Edit</button>`;
}

async function deletion(id: string): Promise<Question | string> {
  const workflow = (await engine.listWorkflows()).find((summary) => summary.id === id);
  if (!workflow) return 'This workflow has been deleted already.';
  const { name, instances } = workflow;
  const kept =
    instances > 0
      ? ` Its ${plural(instances, 'instance stays', 'instances stay')} on this device, and open tasks can still be answered.`
      : '';
  const body = `Nobody will be able to start it here. To keep a copy, export it first.${kept}`;
  return { heading: `Delete “${name}”?`, body, action: 'Delete', danger: true };
}

export async function deleteWorkflow({ id, name }: WorkflowSummary): Promise<void> {
  if (!(await confirmAbout(['workflows', 'instances'], () => deletion(id)))) return;
  const goOn = navigateLater();
  await engine.deleteWorkflow(id);
  toast(`“${name}” is deleted.`);
  goOn(paths.workflows(), { replace: true });
}

/** `unsavedName` is for a draft that could not be stored, and so can be discarded though it is not found. */
export function confirmDiscard(id: string, unsavedName?: string): Promise<boolean> {
  return confirmAbout(['workflows'], async () => {
    const [designs, published] = await Promise.all([engine.listDesigns(), engine.getWorkflow(id)]);
    const name = designs.find((design) => design.id === id)?.name ?? unsavedName;
    if (name === undefined) return 'This draft has been published or discarded meanwhile.';
    const body = published
      ? 'What has not been published will be lost. The published version stays as it is.'
      : 'It was never published, so nothing of it will be left.';
    return { heading: `Discard the draft of “${name}”?`, body, action: 'Discard', danger: true };
  });
}

export async function discardDesign({ id }: DesignSummary): Promise<void> {
  if (await confirmDiscard(id)) await engine.deleteDesign(id);
}

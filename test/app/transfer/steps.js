import { waitFor } from '../../support/wait-for.js';
import { all, control, press } from '../screen.js';
import { dialog } from '../instance/steps.js';

export const INSPECTOR = { name: 'Inspector' };
export const SUPERVISOR = { name: 'Supervisor' };

afterEach(() => {
  for (const left of document.querySelectorAll('ab-import-dialog, ab-send-dialog, ab-confirm')) left.remove();
  for (const dismiss of all('[aria-label=Dismiss]')) dismiss.click();
});

export function carrying(files) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

/** Picks files with Import file, and gives the preview. */
export async function pick(...files) {
  const input = await control('Import file');
  input.files = carrying(files).files;
  input.dispatchEvent(new Event('change'));
  return dialog();
}

/** Presses Import once the preview is up to date. */
export async function pressImport(preview) {
  const button = await control('Import', preview);
  await waitFor(() => button.ariaDisabled === 'false', 'the preview to settle');
  button.click();
}

export async function confirmImport(preview) {
  await pressImport(preview);
  await waitFor(() => !preview.isConnected, 'the preview to close');
}

export async function cancel(open) {
  await press('Cancel', open);
  await waitFor(() => !open.isConnected, 'the dialog to close');
}

/** Stands in for the system's share sheet during each test of the enclosing `describe`. */
export function useShareSheet() {
  const sheet = {};
  beforeEach(() => {
    Object.assign(sheet, { present: true, files: [], refusal: undefined });
    navigator.canShare = ({ files }) => sheet.present && files.every(({ name }) => name.endsWith('.txt'));
    navigator.share = async ({ files }) => {
      if (sheet.refusal) throw new DOMException('', sheet.refusal);
      sheet.files.push(...files);
    };
  });
  afterEach(() => {
    delete navigator.canShare;
    delete navigator.share;
  });
  return sheet;
}

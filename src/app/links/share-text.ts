// Hands text to another app. Each function gives whether it has left; none knows whether it arrives.
import { t } from '../../messages/t.js';
import type { AppContext } from '../context.js';

export const hasShareSheet = (): boolean => 'share' in navigator;

export async function copyText(app: AppContext, text: string, field?: HTMLInputElement | HTMLTextAreaElement | null) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    field?.focus();
    field?.select();
    app.toast(t('The browser did not allow copying. The text is selected, so copy it from there.'), { tone: 'danger' });
    return false;
  }
}

/** `closed`: the person left the sheet without choosing an app. */
export async function openShareSheet(data: ShareData): Promise<'shared' | 'closed' | 'failed'> {
  try {
    await navigator.share(data);
    return 'shared';
  } catch (error) {
    // The second kind says that a sheet is open already.
    return error instanceof DOMException && ['AbortError', 'InvalidStateError'].includes(error.name)
      ? 'closed'
      : 'failed';
  }
}

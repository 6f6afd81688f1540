import { isFor } from '../../engine/audience.js';
import { t } from '../../messages/t.js';
import type { Change } from '../../protocol/change.js';
import { inLanguage } from '../../workflow/texts/languages.js';
import { wantedLanguages } from '../bridge/in-language.js';
import { showNotification } from '../offline/index.js';
import { preferences } from '../preferences/preferences.js';
import { currentActor } from '../preferences/profiles.js';
import { navigate, paths } from '../router.js';
import { toast } from '../ui/toast.js';

/** Passes a commit's news on: as toasts in the app and, for those who opted in, through the system while they are elsewhere. */
export function tellOf(change: Change): void {
  const notices = change.notices.map((notice) => inLanguage(notice, wantedLanguages()));
  const opened = change.opened.map((task) => inLanguage(task, wantedLanguages()));
  for (const { title, message, instanceId } of notices) {
    const action = { label: t('Open'), run: () => navigate(paths.instance(instanceId)) };
    toast(`${title}\n${message}`.trim(), { tone: 'info', unasked: true, action });
  }
  if (!preferences.value.notifications || document.hasFocus()) return;
  for (const { title, message, instanceId, visit } of notices) {
    void showNotification({ title, body: message, tag: visit, hash: paths.instance(instanceId) });
  }
  for (const { title, instanceTitle, instanceId, visit } of opened.filter((task) => isFor(task, currentActor()))) {
    void showNotification({ title, body: instanceTitle, tag: visit, hash: paths.task(instanceId, visit) });
  }
}

/** The number on the installed app's icon. A browser may lack or refuse it, and nothing depends on it. */
export function showAppBadge(count: number): void {
  if ('setAppBadge' in navigator) navigator.setAppBadge(count).catch(() => undefined);
}

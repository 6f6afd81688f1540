import { messageSW, Workbox } from 'workbox-window';
import { ACTIONS_CHANGED, CHECK_ACTIONS } from '../../protocol/actions-module.js';
import type { OpenRequest, ServiceRequest } from '../../protocol/service.js';
import { deliverFiles } from './incoming-files.js';
import { changeState } from './state.js';

type ServiceNews = OpenRequest | { readonly type: typeof ACTIONS_CHANGED };

let registration: ServiceWorkerRegistration | undefined;

const ask = (worker: ServiceWorker, request: ServiceRequest): Promise<unknown> => messageSW(worker, request);

export async function registerServiceWorker(): Promise<void> {
  if (!('serviceWorker' in navigator)) return changeState({ files: 'unsupported' });
  const workbox = new Workbox('service-worker.js');
  let active: ServiceWorker | null | undefined;

  workbox.addEventListener('waiting', () => changeState({ updateReady: true }));
  async function controlled(): Promise<void> {
    const before = active;
    active = navigator.serviceWorker.controller;
    if (!before || before === active) return changeState({ files: 'saved', justSaved: true });
    // Once the browser has cleared the site, another tab registers the same version afresh, which is no update.
    const present = await navigator.serviceWorker.getRegistration();
    // Another tab's consent is not this tab's: it may hold a half-filled form.
    if (present === registration) changeState({ updateReady: true });
    else registration = present;
  }
  workbox.addEventListener('controlling', () => void controlled());
  workbox.addEventListener('redundant', () => {
    if (!registration?.active) changeState({ files: 'failed' });
  });
  navigator.serviceWorker.addEventListener('message', ({ data }: MessageEvent<ServiceNews>) => {
    if (data.type === ACTIONS_CHANGED) changeState({ updateReady: true });
    else location.hash = data.hash;
  });

  try {
    registration = await workbox.register();
  } catch {
    return changeState({ files: navigator.serviceWorker.controller ? 'saved' : 'failed' });
  }
  // Workbox stops reporting after one update that it did not start, even if that download broke off.
  registration?.addEventListener('updatefound', () => {
    registration?.installing?.addEventListener('statechange', () => {
      if (active && registration?.waiting) changeState({ updateReady: true });
    });
  });
  addEventListener('online', checkForUpdate);
  document.addEventListener('visibilitychange', checkForUpdate);
  active = registration?.active;
  if (!active) return;
  checkActions();
  changeState({ files: 'saved' });
  deliverFiles((await ask(active, { type: 'TAKE_SHARED_FILES' })) as File[]);
}

/** The browser looks only when a page loads, and an installed app can stay open for weeks. */
function checkForUpdate(): void {
  // An unreachable host is normal for this app.
  if (navigator.onLine && !document.hidden) registration?.update().catch(() => undefined);
  checkActions();
}

/** An edited `actions.js` is offered like a new version. */
function checkActions(): void {
  if (navigator.onLine && !document.hidden) registration?.active?.postMessage({ type: CHECK_ACTIONS });
}

/** Reloads this tab, and only this one, into the newer version. Save what the person has typed first. */
export function applyUpdate(): void {
  const waiting = registration?.waiting;
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener('controllerchange', () => location.reload());
  void ask(waiting, { type: 'SKIP_WAITING' });
}

interface Notice {
  readonly title: string;
  readonly body?: string;
  /** A notification replaces an earlier one with the same tag, so that two tabs show one. */
  readonly tag: string;
  /** The screen that a click opens, as `location.hash`. */
  readonly hash: string;
}

/** Shows a system notification, if the person has allowed them. */
export async function showNotification({ title, body = '', tag, hash }: Notice): Promise<void> {
  if (!registration?.active || !('Notification' in window) || Notification.permission !== 'granted') return;
  const data: OpenRequest = { type: 'OPEN', hash };
  await registration.showNotification(title, { body, tag, data, icon: 'icons/icon-192.png' });
}

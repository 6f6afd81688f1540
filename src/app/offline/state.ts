import { Signal } from '../ui/signal.js';

interface OfflineState {
  /**
   * Whether the app's files are on this device. `unsupported`: the browser gives no service worker, as on a plain
   * HTTP host. `failed`: the download broke off, and a reload tries again.
   */
  readonly files: 'saving' | 'saved' | 'failed' | 'unsupported';
  /** They were saved during this visit, so the person has yet to hear of it. */
  readonly justSaved?: boolean;
  /** A newer version is on the device. Nothing changes in this tab until `applyUpdate`. */
  readonly updateReady: boolean;
  /** `offered`: `promptInstall` works. `manual`: only the browser's own menu can install, as in Safari. */
  readonly install: 'installed' | 'offered' | 'manual';
}

export const offline = new Signal<OfflineState>({ files: 'saving', updateReady: false, install: 'manual' });

export function changeState(change: Partial<OfflineState>): void {
  offline.value = { ...offline.value, ...change };
}

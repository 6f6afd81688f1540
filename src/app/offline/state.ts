import type { ReactiveController, ReactiveControllerHost } from 'lit';

export interface OfflineState {
  /**
   * Whether the app's files are on this device. `unsupported`: the browser gives no service worker, as on a plain
   * HTTP host. `failed`: the download broke off, and a reload tries again.
   */
  readonly files: 'saving' | 'saved' | 'failed' | 'unsupported';
  /** A newer version is on the device. Nothing changes in this tab until `applyUpdate`. */
  readonly updateReady: boolean;
  /** `offered`: `promptInstall` works. `manual`: only the browser's own menu can install, as in Safari. */
  readonly install: 'installed' | 'offered' | 'manual';
}

let state: OfflineState = { files: 'saving', updateReady: false, install: 'manual' };
const hosts = new Set<ReactiveControllerHost>();

export function changeState(change: Partial<OfflineState>): void {
  state = { ...state, ...change };
  for (const host of hosts) host.requestUpdate();
}

/** Renders its host again whenever `state` changes. */
export class OfflineController implements ReactiveController {
  readonly #host: ReactiveControllerHost;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  get state(): OfflineState {
    return state;
  }

  hostConnected(): void {
    hosts.add(this.#host);
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    hosts.delete(this.#host);
  }
}

import { changeState } from './state.js';

declare global {
  interface WindowEventMap {
    beforeinstallprompt: InstallOffer;
  }
}

interface InstallOffer extends Event {
  prompt(): Promise<unknown>;
}

let offer: InstallOffer | undefined;

export function watchInstall(): void {
  if (matchMedia('(display-mode: standalone)').matches) changeState({ install: 'installed' });
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    offer = event;
    changeState({ install: 'offered' });
  });
  addEventListener('appinstalled', () => changeState({ install: 'installed' }));
}

/** Opens the browser's install dialog. Call it from a click. An offer can be used once. */
export async function promptInstall(): Promise<void> {
  const taken = offer;
  if (!taken) return;
  offer = undefined;
  changeState({ install: 'manual' });
  await taken.prompt();
}

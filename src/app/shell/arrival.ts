// What the person is told of how the app came to be open.
import { t } from '../../messages/t.js';
import { NOTHING_SHARED } from '../../protocol/service.js';
import { offline } from '../offline/index.js';
import { address } from '../router.js';
import { toast } from '../ui/toast.js';

export function tellOfEmptyShare(): void {
  if (location.search !== NOTHING_SHARED) return;
  history.replaceState(history.state, '', location.pathname + location.hash);
  toast(t('The other app shared no file. Save the file on this device first, then choose Import file.'), {
    tone: 'warning',
    stays: true,
  });
}

/** The inbox says so itself. */
export function tellWhenReadyOffline(): void {
  const stop = offline.subscribe(() => {
    if (!offline.value.justSaved) return;
    stop();
    if (address.value.segments[0] !== 'inbox') toast(t('Ready to work offline.'), { unasked: true });
  });
}

import { inWantedLanguage } from './bridge/in-language.js';
import type { AppContext } from './context.js';
import { actorOf, profileAtWork } from './people.js';
import { TapShield } from './ui/double-tap.js';
import { messageOf } from './ui/errors.js';
import type { Alert } from './ui/feedback.js';
import { Signal } from './ui/signal.js';
import { Toasts } from './ui/toasts.js';

const MOST_ALERTS = 3;

type Derived = 'attachments' | 'profile' | 'actor' | 'overlay' | `alert${string}` | `toast${string}` | 'announce';

/** Completes what a page supplies to a context. The page then provides it, and puts its `overlay` under the provider. */
export function createAppContext(supplied: Omit<AppContext, Derived>): AppContext {
  const { engine, people, screen } = supplied;
  const toasts = new Toasts();
  const overlay = document.createElement('div');
  overlay.append(toasts, new TapShield());
  const alerts = new Signal<readonly Alert[]>([]);
  screen.subscribe(() => {
    alerts.value = [];
  });

  const toast: AppContext['toast'] = (message, { tone = 'success', stays, unasked, action } = {}) => {
    if (!stays && tone !== 'danger') return toasts.add({ message, tone, unasked, action });
    const others = alerts.value.filter((alert) => alert.message !== message);
    alerts.value = [...others, { message, tone, action }].slice(-MOST_ALERTS);
  };

  return {
    ...supplied,
    engine: inWantedLanguage(engine),
    attachments: {
      async get(hash) {
        const bytes = await engine.getAttachment(hash);
        return bytes && new Blob([bytes]);
      },
    },
    get profile() {
      return profileAtWork(people.value);
    },
    get actor() {
      return actorOf(this.profile);
    },
    overlay,
    alerts,
    alertPlaces: new Signal<readonly Element[]>([]),
    toast,
    toastError: (error) => toast(messageOf(error), { tone: 'danger' }),
    announce(message) {
      toasts.announcement = { message };
    },
  };
}

// `anabranch-flow/elements`. Importing it defines the elements, and does nothing else.
import { language, setLanguage } from '../../messages/language.js';
import { Bridge } from '../bridge/bridge.js';
import type * as Public from './public.js';

export { AnabranchInbox, AnabranchInstance, AnabranchTask } from './engine-elements.js';
export { AnabranchForm } from './form-element.js';

// The elements' words are English. Their numbers and dates are the device's.
setLanguage({ ...language, locale: new Intl.NumberFormat().resolvedOptions().locale });

export const connectWorker: typeof Public.connectWorker = (spawn) => {
  const bridge = new Bridge({ spawn });
  return { api: bridge.api, subscribe: (listener) => bridge.subscribe(listener), close: () => bridge.reset() };
};

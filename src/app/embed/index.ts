// `anabranch-flow/elements`. Importing it defines the elements, and does nothing else.
import { Bridge } from '../bridge/bridge.js';
import type * as Public from './public.js';

export { AnabranchInbox, AnabranchInstance, AnabranchTask } from './engine-elements.js';
export { AnabranchForm } from './form-element.js';

export const connectWorker: typeof Public.connectWorker = (spawn) => {
  const bridge = new Bridge({ spawn });
  return { api: bridge.api, subscribe: (listener) => bridge.subscribe(listener), close: () => bridge.reset() };
};

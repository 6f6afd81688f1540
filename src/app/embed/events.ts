type Events = GlobalEventHandlersEventMap;

/** Fires one of the events that `public.ts` declares. False if the page has cancelled it. */
export function tellHost<Type extends Extract<keyof Events, `anabranch-${string}`>>(
  element: Element,
  type: Type,
  detail: Events[Type]['detail'],
): boolean {
  const cancelable = type === 'anabranch-navigate';
  return element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable }));
}

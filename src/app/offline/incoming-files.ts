type Receiver = (files: File[]) => void;

let receiver: Receiver | undefined;
const unclaimed: File[] = [];

/**
 * Names who gets the files that the person opens with the app or shares to it. Files that came earlier are handed
 * over at once. Returns the way to stop.
 */
export function onIncomingFiles(receive: Receiver): () => void {
  receiver = receive;
  deliverFiles([]);
  return () => {
    if (receiver === receive) receiver = undefined;
  };
}

export function deliverFiles(files: readonly File[]): void {
  unclaimed.push(...files);
  if (unclaimed.length > 0) receiver?.(unclaimed.splice(0));
}

declare global {
  interface Window {
    readonly launchQueue?: {
      setConsumer(consume: (launch: { readonly files: readonly FileSystemFileHandle[] }) => Promise<void>): void;
    };
  }
}

export function watchLaunches(): void {
  window.launchQueue?.setConsumer(async ({ files }) => {
    deliverFiles(await Promise.all(files.map((handle) => handle.getFile())));
  });
}

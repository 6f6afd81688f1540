// Files in memory are kept as bytes, and not as Blobs. WebKit holds a Blob's content in the process that also holds
// storage, so every Blob becomes unreadable when iOS ends that process.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { attachmentOf, type AttachmentStore } from './attachments.js';

/** Files' bytes, by hash. */
export type HeldFiles = ReadonlyMap<string, ArrayBuffer>;

export const hashOf = (bytes: ArrayBuffer) => bytesToHex(sha256(new Uint8Array(bytes)));

/** Stores nothing: the bytes go when the source does. */
export function memoryAttachments(): AttachmentStore {
  const files = new Map<string, { bytes: ArrayBuffer; name: string; type: string }>();
  return {
    async put(file) {
      const bytes = await file.arrayBuffer();
      const hash = hashOf(bytes);
      files.set(hash, { bytes, name: file.name, type: file.type });
      return attachmentOf(file, hash);
    },
    get(hash) {
      const held = files.get(hash);
      return Promise.resolve(held && new File([held.bytes], held.name, { type: held.type }));
    },
  };
}

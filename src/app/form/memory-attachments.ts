import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { attachmentOf, type AttachmentStore } from './attachments.js';

/** Stores nothing: the bytes go when the source does. */
export function memoryAttachments(): AttachmentStore {
  const files = new Map<string, Blob>();
  return {
    async put(file) {
      const hash = bytesToHex(sha256(new Uint8Array(await file.arrayBuffer())));
      files.set(hash, file);
      return attachmentOf(file, hash);
    },
    get: (hash) => Promise.resolve(files.get(hash)),
  };
}

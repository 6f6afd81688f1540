import { engine } from '../bridge/engine.js';
import type { AttachmentSource } from './attachments.js';

/** The attachments in this device's database. */
export const storedAttachments: AttachmentSource = {
  async get(hash) {
    const bytes = await engine.getAttachment(hash);
    return bytes && new Blob([bytes]);
  },
};

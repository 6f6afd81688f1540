export interface StorageFacts {
  readonly deviceId: string;
  /** Its public signing key, which is made with its first command. */
  readonly signingKey: string | undefined;
  /** Bytes, as the browser estimates them for the whole origin. */
  readonly usage: number | undefined;
  readonly quota: number | undefined;
  /** The browser has promised not to evict the data. Only a page can ask for that. */
  readonly persisted: boolean;
  readonly instances: number;
  readonly attachments: number;
  readonly attachmentBytes: number;
  readonly lastBackupAt: number | undefined;
}

export interface DeviceApi {
  describeStorage(): Promise<StorageFacts>;
  /** Fires due timers and tries the outbox. The bridge calls it when the page is back in view or online. */
  wake(): Promise<void>;
}

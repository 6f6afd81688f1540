// Node has these, but its types do not give them the global names that a browser's do.

type BufferSource = NodeJS.ArrayBufferView | ArrayBuffer;
type BlobPart = BufferSource | Blob | string;
type CryptoKey = import('node:crypto').webcrypto.CryptoKey;
type AesGcmParams = import('node:crypto').webcrypto.AesGcmParams;

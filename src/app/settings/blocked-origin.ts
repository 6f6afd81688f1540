import { t } from '../../messages/t.js';

const LOOPBACK = /^http:\/\/(127(\.\d+){3}|\[::1\]|([^/]+\.)?localhost)(:\d+)?$/;

/** Why a browser will not let a page that came over this protocol reach an origin, whatever the person allows. */
export function whyBlocked(origin: string, pageProtocol = location.protocol): string | undefined {
  if (pageProtocol !== 'https:' || !origin.startsWith('http:')) return undefined;
  return LOOPBACK.test(origin)
    ? t(
        'Safari, and every browser on an iPhone or iPad, blocks this address, since the app came over HTTPS. Give the service an https address, or use Chrome or Firefox on a computer.',
      )
    : t(
        'Browsers block this address, since the app came over HTTPS and the address is plain http. Give the service an https address.',
      );
}

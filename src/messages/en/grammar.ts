// The pieces that the catalogue's sentences share.
import { t } from '../t.js';

export const quote = (name: string): string => t('“{name}” ## the quotation marks around a name', { name });

/** Ends a text from elsewhere with a full stop, so that another sentence can follow. */
export const sentence = (text: string): string => text.replace(/\.?$/, '.');

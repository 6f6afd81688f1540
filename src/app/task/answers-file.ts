import { strToU8, zipSync } from 'fflate';
import { getOwn, type JsonObject } from '../../expression/json.js';
import { t } from '../../messages/t.js';
import { attachmentsIn } from '../../workflow/fields/attachment.js';
import { type Field, labelOf } from '../../workflow/fields/field.js';
import { answerText } from '../form/answer-text.js';
import { type AttachmentSource, inertName } from '../form/attachments.js';
import { download, fileName } from '../ui/download.js';

/** The way out when answers cannot be stored: text for a person to read, zipped with the attachments if there are any. */
export async function downloadAnswers(
  title: string,
  fields: readonly Field[],
  typed: JsonObject,
  source: AttachmentSource,
): Promise<void> {
  const lines = [title, new Date().toISOString()];
  for (const field of fields) {
    const text = answerText(getOwn(typed, field.name), field);
    if (text) lines.push('', labelOf(field), text);
  }
  const files: Record<string, Uint8Array> = {};
  for (const [index, attachment] of attachmentsIn(typed).entries()) {
    const bytes = await source
      .get(attachment.hash)
      .then((blob) => blob?.arrayBuffer())
      .catch(() => undefined);
    if (bytes) files[`${index + 1}-${inertName(attachment)}`] = new Uint8Array(bytes);
    else lines.push('', t('{name} could not be read, and is not included.', { name: attachment.name }));
  }
  const text = `${lines.join('\n')}\n`;
  if (Object.keys(files).length === 0)
    return download(new Blob([text], { type: 'text/plain' }), fileName(title, 'txt'));
  download(new Blob([zipSync({ 'answers.txt': strToU8(text), ...files }, { level: 0 })]), fileName(title, 'zip'));
}

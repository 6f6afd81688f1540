// The calls for files as a program makes them: where a screen gets facts to put into words, these give English.
import type { Message } from '../../messages/message.js';
import { wordProblem as word } from '../../messages/word-problem.js';
import type { ExchangeApi, ExchangeStatus, ExportedFile } from '../../protocol/exchange.js';
import type { FileReport, ImportItem, ImportReport } from '../../protocol/import.js';
import type { Work } from '../../protocol/work.js';

/** Keeps the fact beside its sentence, for a program that acts on it. */
function withSentence<T extends { readonly message: Message }>({ message, ...rest }: T) {
  return { ...rest, message: word(message), fact: message };
}

function wordWork<T extends Work>({ title, reason, ...rest }: T) {
  return { ...rest, title: word(title), reason: reason && withSentence(reason) };
}

function wordFile({ name, skipped, error }: FileReport) {
  if (!error) return { name, ...(skipped && { skipped: skipped.map(word) }) };
  const { problems, ...rest } = withSentence(error);
  return { name, error: { ...rest, problems: problems?.map(withSentence) } };
}

function wordItem({ title, sentences, doubts, offers, work, ...rest }: ImportItem) {
  return {
    ...rest,
    title: word(title),
    sentences: sentences.map(word),
    ...(doubts && { doubts: doubts.map(word) }),
    offers: offers.map(({ label, detail, ...offer }) => ({ ...offer, label: word(label), detail: word(detail) })),
    work: work.map(wordWork),
  };
}

function wordReport({ files, items }: ImportReport) {
  return { files: files.map(wordFile), items: items.map(wordItem) };
}

function wordExport({ title, notes, ...rest }: ExportedFile) {
  return { ...rest, title: word(title), notes: notes.map(word) };
}

function wordStatus(status: ExchangeStatus | undefined) {
  if (!status) return undefined;
  const { pending, setAside, signatures, beyondApitomy, ...rest } = status;
  return {
    ...rest,
    pending: pending.map(wordWork),
    setAside: setAside.map(wordWork),
    signatures: { ...signatures, doubts: signatures.doubts.map(word) },
    beyondApitomy: beyondApitomy.map(word),
  };
}

type Args<Name extends keyof ExchangeApi> = Parameters<ExchangeApi[Name]>;

/** The calls of `api` whose results have something to say. */
export function inEnglish(api: ExchangeApi) {
  return {
    previewImport: (...args: Args<'previewImport'>) => api.previewImport(...args).then(wordReport),
    importFiles: (...args: Args<'importFiles'>) => api.importFiles(...args).then(wordReport),
    exportWorkflow: (...args: Args<'exportWorkflow'>) => api.exportWorkflow(...args).then(wordExport),
    exportInstances: (...args: Args<'exportInstances'>) => api.exportInstances(...args).then(wordExport),
    exportForApitomy: (...args: Args<'exportForApitomy'>) => api.exportForApitomy(...args).then(wordExport),
    exportBackup: (...args: Args<'exportBackup'>) => api.exportBackup(...args).then(wordExport),
    getExchangeStatus: (...args: Args<'getExchangeStatus'>) => api.getExchangeStatus(...args).then(wordStatus),
  };
}

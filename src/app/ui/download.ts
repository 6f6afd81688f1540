/** Some browsers start to read a download only after the person has chosen where it goes. */
const KEPT_FOR = 600_000;

/** A file name that every system takes, from a title that a person wrote. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['anabranch'];
  return `${Array.from(words.join('-')).slice(0, 60).join('')}.${extension}`;
}

export function download(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
}

let known: { readonly offset: number; readonly name: string } | undefined;

/** The device's time zone. Asking for its name is slow, so that is done again only when the offset has changed. */
export function localTimeZone(): string {
  const offset = new Date().getTimezoneOffset();
  if (known?.offset !== offset) known = { offset, name: new Intl.DateTimeFormat().resolvedOptions().timeZone };
  return known.name;
}

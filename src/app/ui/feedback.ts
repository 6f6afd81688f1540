export interface ToastOptions {
  /** A `danger` one always stays. */
  readonly tone?: 'success' | 'info' | 'warning' | 'danger';
  /** It has to be read, so it stays at the top of the screen until it is dismissed or the person goes to another. */
  readonly stays?: boolean;
  /** It comes in its own time, so it leaves standing the word on what the person has just done. */
  readonly unasked?: boolean | undefined;
  readonly action?: { readonly label: string; readonly run: () => unknown } | undefined;
}

/** A toast that stays. */
export interface Alert extends Required<Pick<ToastOptions, 'tone' | 'action'>> {
  readonly message: string;
}

import { waitFor } from '../support/wait-for.js';

/** The file that `act` offers for download. */
export async function downloadOf(act) {
  const { click } = Object.getOwnPropertyDescriptors(HTMLElement.prototype);
  let link;
  HTMLAnchorElement.prototype.click = function intercept() {
    if (this.download) link = { href: this.href, name: this.download };
    else click.value.call(this);
  };
  try {
    await act();
    const { href, name } = await waitFor(() => link);
    return new File([await (await fetch(href)).blob()], name);
  } finally {
    delete HTMLAnchorElement.prototype.click;
  }
}

/**
 * The screens as a person meets them: by the names of their controls. With `byKeyboard`, buttons are pressed with
 * Enter, which is quicker, since a click first waits some frames for its button to stand still.
 */
export function handsOn(device, { byKeyboard = false } = {}) {
  const activate = (button) => (byKeyboard ? button.press('Enter') : button.click());
  const named = (role, name) => device.page.getByRole(role, { name, exact: true }).first();
  const field = (label) => device.page.getByLabel(label, { exact: true }).first();
  return {
    named,
    press: (name) => activate(named('button', name)),
    follow: (name) => device.page.getByRole('link', { name }).first().click(),
    fill: (label, text) => field(label).fill(text),
    choose: (label, option) => field(label).selectOption({ label: option }),
    tick: (name) => device.page.getByRole('checkbox', { name }).first().check(),
    sees: (text) => device.page.getByText(text).first().waitFor(),
    row: (start) =>
      activate(
        device.page
          .getByRole('list', { name: 'Outline' })
          .getByRole('button', { name: new RegExp(`^${start}`) })
          .first(),
      ),
  };
}

export async function newWorkflow({ follow, press, fill }, name) {
  await follow('Workflows');
  await press('New workflow');
  await fill('Workflow name', name);
}

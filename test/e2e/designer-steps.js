/** The screens as a person meets them: by the names of their controls. */
export function handsOn(device) {
  const named = (role, name) => device.page.getByRole(role, { name, exact: true }).first();
  const field = (label) => device.page.getByLabel(label, { exact: true }).first();
  return {
    named,
    press: (name) => named('button', name).click(),
    follow: (name) => device.page.getByRole('link', { name }).first().click(),
    fill: (label, text) => field(label).fill(text),
    choose: (label, option) => field(label).selectOption({ label: option }),
    tick: (name) => device.page.getByRole('checkbox', { name }).first().check(),
    sees: (text) => device.page.getByText(text).first().waitFor(),
    row: (start) =>
      device.page
        .getByRole('list', { name: 'Outline' })
        .getByRole('button', { name: new RegExp(`^${start}`) })
        .first()
        .click(),
  };
}

export async function newWorkflow({ follow, press, fill }, name) {
  await follow('Workflows');
  await press('New workflow');
  await fill('Workflow name', name);
}

import { setViewport } from '@web/test-runner-commands';
import { expect } from 'chai';
import { useEngine } from '../../support/engine.js';
import { waitFor } from '../../support/wait-for.js';
import { all, control, fill, sees, seesNo } from '../screen.js';
import { action, openApp, sideBySide, task } from '../whole-app.js';

describe('the counts above a list', () => {
  const device = useEngine();
  const { innerWidth: width, innerHeight: height } = window;
  afterEach(() => setViewport({ width, height }));

  it('follow the search in the inbox', async () => {
    await device.start(
      sideBySide('Site', [task('Check pump'), task('Check gate', { assignee: 'Chair' }), task('Sweep')]),
    );
    await openApp();
    await control('All open 3');
    await fill('Search tasks', 'check');
    for (const tab of ['All open 2', 'Mine 1', 'Unassigned 1']) await control(tab);
    await fill('Search tasks', '#');
    await sees('No task matches');
    await control('All open');
  });

  it('follow the search among instances', async () => {
    for (const name of ['Roof', 'Cellar']) await device.start(sideBySide(name, [task('A')]));
    await openApp('#/instances');
    await control('Running 2');
    await fill('Search instances', 'roof');
    await control('Running 1');
  });

  it('fit a narrow phone at three digits, as does the badge', async () => {
    await setViewport({ width: 360, height: 740 });
    await device.start(
      sideBySide(
        'Plant',
        Array.from({ length: 120 }, (_, at) => task(`Valve ${at}`)),
      ),
    );
    await openApp();
    await control('Mine 120');
    const [tabs] = all('.tabs');
    expect(tabs.scrollWidth).to.equal(tabs.clientWidth);
    const badge = await waitFor(() => all('[data-count="120"]')[0]);
    expect(badge.offsetHeight).to.equal(20);
    await fill('Search tasks', 'valve');
    await control('Mine 99+');
  });
});

describe('the list of instances', () => {
  const device = useEngine();

  it('marks one that waits for permission to send, until it has it', async () => {
    await device.setOffline(true);
    await device.start(sideBySide('Quiet', [task('A')]));
    await device.start(sideBySide('Register', [action('http', { url: `${location.origin}/register` })]));
    await openApp('#/instances');
    await sees('Waiting for permission to send');
    expect(all('.list > li.warning')).to.have.length(1);
    await device.engine.allowOrigin(location.origin);
    await seesNo('Waiting for permission to send');
  });
});

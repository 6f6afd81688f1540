// docs/teams.md, step by step, on the built app's screens and a real CouchDB.
import { after, test } from 'node:test';
import { answerTask, arriveAt, follow, importWorkflow, press } from '../e2e/steps.js';
import { sharedCouch } from '../support/couchdb.js';
import { startServer } from '../support/server.js';
import { openDevice as openRuntime, setUp } from '../support/team.js';
import * as steps from './steps.js';
import { inspection } from './workflows.js';

const couch = await sharedCouch(after);

test('an admin sets a team up, and work goes from a phone to the office', async (t) => {
  const server = await startServer(t);
  const team = await setUp(t, couch, { origins: [server.url] });
  const { page: ada } = await steps.openBrowser(t, server, couch, { size: 'desktop' });
  await importWorkflow(ada, inspection);
  await steps.becomeAdmin(ada, team.recoveryKey, 'Ada');
  await steps.shareWorkflow(ada, inspection.name);
  const office = openRuntime(team);
  await office.joinTeam(await steps.inviteOffice(ada));
  await office.inState('in-step');
  const { page: ben } = await steps.openBrowser(t, server, couch);
  await steps.join(ben, await steps.invite(ada, 'Ben', { groups: ['fitters'] }), 'Ben');
  await follow(ben, 'Workflows');
  await press(ben, `Start ${inspection.name}`);
  await arriveAt(ben, inspection.name);
  await answerTask(ben, 'inspect');
  await steps.inStep(ben);
});

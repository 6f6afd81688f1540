import { test } from 'node:test';
import { expect } from 'chai';
import { quoted, taskIn, withTask } from '../links/codes.js';
import { openDevice } from '../support/device.js';
import { startServer } from '../support/server.js';
import { DAY } from '../support/time.js';
import { passing, person, sees } from './people.js';
import { answerTask, arriveAt, follow, inDays, press, startExample } from './steps.js';

const MOTION = 'Mend the roof';
const MEMBERS = ['Anna', 'Ben', 'Cy', 'Dee', 'Eli', 'Fay', 'Gus', 'Hal', 'Ida'];
const ballotOf = (member) => `${member}’s vote: ${MOTION}`;
const linkIn = (message) => /http\S+/.exec(message)[0];

/** Stands in for the system's share sheet, and counts what the person does on the page. */
function watchHands() {
  const hands = { taps: 0, keys: 0, shared: [] };
  addEventListener('click', ({ pointerType }) => pointerType && hands.taps++, true);
  addEventListener('keydown', () => hands.keys++, true);
  navigator.share = async ({ text }) => void hands.shared.push(text);
  globalThis.hands = hands;
}

/** The taps and key presses on the page since the last call. Picking an app in the share sheet is the system's. */
const effort = (page) =>
  page.evaluate(() => {
    const { taps, keys } = globalThis.hands;
    Object.assign(globalThis.hands, { taps: 0, keys: 0 });
    return { taps, keys };
  });

async function share(page, button) {
  await press(page, button);
  return (await page.waitForFunction(() => globalThis.hands.shared.shift())).jsonValue();
}

/** Answers in a profile that has never seen the app, and gives the message that reaches the share sheet. */
async function vote(device, link, choice) {
  const context = await device.newProfile();
  const page = await context.newPage();
  await page.goto(link);
  await page.evaluate(watchHands);
  await page.getByRole('radio', { name: choice, exact: true }).click();
  await press(page, 'Complete');
  await sees(page, 'Your answer has not gone yet.');
  const message = await share(page, 'Send your answer to Sam');
  await sees(page, 'which this page cannot see');
  expect(await effort(page)).to.eql({ taps: 3, keys: 0 });
  expect(await page.getByLabel('Your reply').inputValue()).to.equal(linkIn(message));
  expect(linkIn(message).length).to.be.below(2000);
  await context.close();
  return message;
}

test('nine vote by link, each in a browser profile of their own, and no link shows another’s ballot', async (t) => {
  const server = await startServer(t, { clock: true });
  const sam = await person(t, server, 'Sam', 'phone');
  const { page } = sam;
  const row = (member) => page.getByRole('group', { name: member, exact: true });
  await startExample(page, 'Board vote', { Motion: MOTION, Members: MEMBERS.join('\n'), 'Closing date': inDays(7) });
  await page.evaluate(watchHands);

  await press(page, 'Send by link');
  const links = {};
  for (const member of MEMBERS) {
    links[member] = linkIn(await share(page, `Send to ${member}`));
    await sees(row(member), 'No reply yet');
    expect(await page.getByLabel(`Link for ${ballotOf(member)}`).inputValue()).to.equal(links[member]);
    expect(links[member].length).to.be.below(2000);
  }
  expect(await effort(page)).to.eql({ taps: 1 + MEMBERS.length, keys: 0 });
  await sees(page, 'Others cannot open these links');
  await sam.expectAccessible();

  const anna = await vote(sam, links.Anna, 'For');
  const ben = await vote(sam, links.Ben, 'Against');
  const cy = await vote(sam, links.Cy, 'For');
  const dee = await vote(sam, links.Dee, 'For');
  const eli = await vote(sam, links.Eli, 'Abstain');
  // Fay's link went to the wrong person, who votes with it, and also tries its key on Anna's ballot.
  const revoked = await vote(sam, links.Fay, 'Against');
  const { visit, seen, replyTo } = taskIn(links.Anna);
  const forged = await vote(sam, withTask(links.Fay, { ...taskIn(links.Fay), visit, seen, replyTo }), 'Against');
  await press(page, 'More for Fay');
  await page.getByRole('menuitem', { name: 'Revoke' }).click();
  await press(page.getByRole('dialog'), 'Revoke');
  await sees(row('Fay'), 'Revoked');

  await effort(page);
  await press(page, 'Paste replies');
  const dialog = page.getByRole('dialog');
  const wrapped = `On Monday, Cy wrote:\n${quoted(linkIn(cy))}\n> > \n${quoted(links.Cy)}`;
  await dialog.getByLabel('Links').fill([forged, anna, `${ben}.`, wrapped, dee, eli, revoked, anna].join('\n\n'));
  for (const words of ['5 answers will be applied', 'was not made with the link that it claims', 'was revoked'])
    await sees(dialog, words);
  await sam.expectAccessible();
  await press(dialog, 'Import');
  await sees(page, '5 of 9 replied · 1 not counted');
  // Pasting itself is a long press and a tap, which makes four.
  expect(await effort(page)).to.eql({ taps: 2, keys: 0 });

  // Links that are written now, with five ballots in, hold none of them.
  await press(row('Fay'), 'Make a new link');
  const second = linkIn(await share(page, 'Send to Fay'));
  await sam.advanceClock(3 * DAY);
  await page.reload();
  await page.evaluate(watchHands);
  await sees(row('Gus'), 'Needs a reminder');
  const reminder = linkIn(await share(page, 'Remind Gus'));
  for (const [member, link] of [...Object.entries(links), ['Fay', second], ['Gus', reminder]]) {
    const { shown, ...rest } = taskIn(link);
    expect(rest).to.have.all.keys('instanceId', 'visit', 'seen', 'writtenAt', 'signing', 'replyTo');
    expect(JSON.stringify(shown).replaceAll(member, '')).to.equal(
      JSON.stringify(taskIn(links.Anna).shown).replaceAll('Anna', ''),
    );
    expect(MEMBERS.filter((name) => JSON.stringify(shown).includes(name))).to.eql([member]);
  }
  await press(row('Hal'), 'QR code');
  await dialog.getByRole('img', { name: 'QR code' }).waitFor();
  await press(dialog, 'It has been scanned');
  await sees(row('Hal'), 'Scanned');

  async function openReply(message, words) {
    await page.goto(linkIn(message));
    await sees(dialog, words);
    await press(dialog, 'Import');
    await dialog.waitFor({ state: 'detached' });
  }
  await openReply(await vote(sam, second, 'For'), '1 answer will be applied');
  const gus = await vote(sam, reminder, 'For');
  const hal = await vote(sam, links.Hal, 'Against');

  // The closing date passes. Gus's reply was given in time, and counts. Hal's comes after Sam has closed the vote.
  await sam.advanceClock(6 * DAY);
  await page.reload();
  await sees(page, 'The deadline has passed.');
  await openReply(gus, '1 answer will be applied');
  await follow(page, 'Open the instance');
  await press(page, 'Close the deadline');
  await press(dialog, 'Close the deadline');
  await sees(page, 'by link, sent to Anna');
  await openReply(hal, 'Set aside');
  await sees(row('Hal'), 'Replied, not counted');
  await sees(row('Ida'), 'Closed with no reply');

  await answerTask(page, `Minute the decision: ${MOTION}`, async () => {
    for (const words of ['carried, with 5 for, 1 against and 1 abstaining', 'Hal, Ida']) await sees(page, words);
  });
  await passing(`Board vote: ${MOTION}`).open(sam);
  await page.evaluate(watchHands);
  await press(page, 'Share the result');
  await dialog.getByLabel('As text').waitFor();
  await sam.expectAccessible();
  expect(await share(page, 'Share')).to.match(
    /^Board vote: Mend the roof.*\nCarried, .*For: 5\nAgainst: 1\nAbstain: 1\n/s,
  );
  await press(dialog, 'Print the minutes');
  await arriveAt(page, MOTION);
  await sees(page, 'by link, sent to Gus');
});

test('a second ballot stays hidden while the vote is open, and a member added later is awaited and minuted', async (t) => {
  const server = await startServer(t);
  const sam = await person(t, server, 'Sam', 'desktop');
  const { page } = sam;
  const dialog = page.getByRole('dialog');
  await follow(page, 'Workflows');
  await press(page, 'Start Board vote');
  await page.getByRole('textbox', { name: 'Motion' }).fill(MOTION);
  await page.getByLabel('Closing date').first().fill(inDays(7));
  await page.getByRole('textbox', { name: 'Members' }).fill('Anna, Ben and Cy');
  await press(page, 'Start');
  await sees(page, 'Put each name on a line of its own');
  await page.getByRole('textbox', { name: 'Members' }).fill('Anna');
  await press(page, 'Start');
  await press(page, 'Send by link');
  const link = await page.getByLabel(`Link for ${ballotOf('Anna')}`).inputValue();
  await page.goBack();
  await press(page, 'Add an item');
  await dialog.getByRole('textbox').fill('Dee');
  await press(dialog, 'Add');
  await sees(page, '0 of 2 done');
  await page.goForward();

  const replies = [await vote(sam, link, 'For'), await vote(sam, link, 'Against')];
  await press(page, 'Paste replies');
  await dialog.getByLabel('Links').fill(replies.join('\n'));
  await press(dialog, 'Import');
  await sees(page, '1 of 2 replied');
  expect(await page.getByText('No more replies are awaited.').count()).to.equal(0);
  await passing(`Board vote: ${MOTION}`).open(sam);
  await sees(page, 'Cast, not counted');
  await sees(page, 'Set aside');
  expect(await page.locator('body').ariaSnapshot()).not.to.include('Against');

  await press(page, 'Actions for Vote');
  await page.getByRole('menuitem', { name: 'Go on without the rest' }).click();
  await press(dialog, 'Go on without the rest');
  await sees(page.getByRole('list', { name: 'Timeline' }), 'Against');
  await answerTask(page, `Minute the decision: ${MOTION}`, async () => {
    await sees(page, 'not carried, with 1 for');
    expect(await page.getByRole('main').ariaSnapshot()).to.match(/Did not vote\s+- definition: Dee/);
  });
});

test('a link’s task stays in the inbox with its draft, offline, and its reply says where it belongs', async (t) => {
  const server = await startServer(t);
  const sam = await person(t, server, 'Sam', 'desktop');
  await startExample(sam.page, 'Board vote', { Motion: MOTION, Members: 'Anna\nBen', 'Closing date': inDays(7) });
  await press(sam.page, 'Send by link');
  const { hash } = new URL(await sam.page.getByLabel(`Link for ${ballotOf('Anna')}`).inputValue());

  const anna = await openDevice(t, server, { size: 'phone', hash: hash.slice(0, -200) });
  await sees(anna.page, 'This link is cut short.');
  await anna.page.goto(`${server.url}${hash}.`);
  await anna.page.getByRole('textbox', { name: 'Comment' }).fill('Before the winter.');
  await sees(anna.page, 'Draft saved');
  await anna.goOffline();
  await anna.restart();
  await follow(anna.page, ballotOf('Anna'));
  await anna.page.getByRole('radio', { name: 'For', exact: true }).check();
  expect(await anna.page.getByRole('textbox', { name: 'Comment' }).inputValue()).to.equal('Before the winter.');
  await anna.expectAccessible();
  await press(anna.page, 'Complete');
  const reply = await anna.page.getByLabel('Your reply').inputValue();
  await anna.expectAccessible();
  await follow(anna.page, 'Inbox');
  await sees(anna.page, 'Answer not sent');

  // As on an iPhone, where a link opens in Safari and the instance is in the installed app.
  await anna.page.goto(reply);
  await arriveAt(anna.page, 'This reply is for another browser');
  await anna.expectAccessible();
  await press(sam.page, 'Paste a link');
  await sam.page.getByLabel('Links', { exact: true }).fill(await anna.page.getByLabel('The reply').inputValue());
  await press(sam.page.getByRole('dialog'), 'Import');
  await sees(sam.page, '1 of 2 replied');
});

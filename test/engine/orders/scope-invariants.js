// What must hold of for-each steps, subflows, catch edges and dates after every command. Like the oracle, it reads the
// definition and the history, and not the engine's own records of scopes.
import { getOwn } from '../../../src/expression/json.js';
import { must } from './must.js';

const isOpen = (visit) => !visit.completedOn;
const isDone = (visit) => !isOpen(visit) && (!visit.outcome || visit.outcome === 'skipped');

/** The mark that the player puts into each answer, so that it shows where the answer has got to. */
export const markOf = (nodeId) => `answered ${nodeId}`;

/** The visits around this one, innermost first. */
function around(history, visit) {
  return visit.within === undefined ? [] : [history[visit.within], ...around(history, history[visit.within])];
}

/** A step that closes takes all that is inside it along. Only a join that ignores late items lets them run on. */
function checkNothingOutlives(oracle, history, visit) {
  for (const outer of around(history, visit).filter((each) => !isOpen(each))) {
    const letsRun = outer.tally && oracle.def(outer).forEach.join?.whenFired === 'ignore';
    must(letsRun, `${visit.nodeId} is open inside ${outer.nodeId}, which has closed`);
  }
}

function neededOf({ kind, count, majority, percent }, items) {
  if (kind !== 'threshold' && kind !== 'quorum') return undefined;
  return count ?? Math.max(1, majority ? Math.floor(items / 2) + 1 : Math.ceil((items * percent) / 100));
}

/** How the items stand. Those that have yet to open are on their way. */
function standing(oracle, history, whole) {
  const join = oracle.def(whole).forEach.join ?? { kind: 'wait_all' };
  const items = history.filter((visit) => visit.within === whole.seq && oracle.isItem(history, visit));
  const done = items.filter(isDone).toSorted((a, b) => a.item.index - b.item.index);
  const votes = done.map((item) => oracle.voteWritten(history, item) ?? null);
  const lost = items.filter((item) => !isOpen(item) && !isDone(item)).length;
  const counted = join.kind === 'quorum' ? votes.filter((vote) => vote === 'yes').length : done.length;
  return {
    join,
    items,
    done,
    votes,
    lost,
    counted,
    coming: whole.items - done.length - lost,
    needed: neededOf(join, whole.items),
  };
}

function checkOpenList(oracle, { state, history }, whole) {
  const { nodeId } = whole;
  const { join, items, lost, counted, coming, needed } = standing(oracle, history, whole);
  const incidents = state.incidents.filter((incident) => incident.nodeId === nodeId).map(({ code }) => code);
  if (whole.items === undefined || whole.tally) return must(incidents.length > 0, `${nodeId} is open for no reason`);

  const open = items.filter(isOpen).length;
  must(
    items.every(({ item }, index) => item.index === index),
    `${nodeId} did not open each item once, in order`,
  );
  if (oracle.def(whole).forEach.oneAtATime) must(open === Math.min(1, coming), `${nodeId} has ${open} items open`);
  else must(items.length === whole.items, `${nodeId} left an item unopened`);

  if (join.kind === 'wait_all' && lost > 0)
    return must(incidents.includes('BRANCH_CANCELLED'), `${nodeId} overlooks a cancelled item`);
  // An incident stands, even if an item is added afterwards.
  if (join.kind === 'threshold' && incidents.includes('THRESHOLD_NOT_MET')) return undefined;
  must(coming > 0, `${nodeId} waits for no item`);
  if (needed === undefined || join.waitForAll) return undefined;
  must(counted < needed, `${nodeId} has its number, but waits`);
  return must(join.kind === 'threshold' || counted + coming >= needed, `${nodeId} waits for a vote that is lost`);
}

function checkTally(oracle, { history }, whole) {
  const { nodeId, tally } = whole;
  const { join, items, done, votes, counted, needed } = standing(oracle, history, whole);
  // Items that run on may finish later within the same command.
  if (join.whenFired === 'ignore' && done.length > tally.arrived) return;
  must(tally.arrived === done.length, `${nodeId} counts ${tally.arrived} items, but ${done.length} are done`);
  for (const { contextKey } of join.collect?.filter(({ expression }) => expression === 'branch.vote') ?? []) {
    const [got, wanted] = [tally.output[contextKey], votes].map((list) => JSON.stringify(list));
    must(got === wanted, `${nodeId} collected ${got}, not ${wanted}`);
  }
  must(tally.needed === needed, `${nodeId} needs ${tally.needed}, not ${needed}`);
  const isForced = tally.cause === 'timeout' || tally.cause === 'operator';
  const isMet = needed === undefined ? !isForced : counted >= needed;
  must((tally.result === 'reached') === isMet, `${nodeId} misjudged its result`);
  if (isForced) return;

  const wasCancelled = (item) => item.outcome && !oracle.isWithdrawnBy(item, whole);
  const missed = whole.items - done.length - items.filter(wasCancelled).length;
  if (join.kind === 'wait_all') must(done.length === whole.items, `${nodeId} went on without an item`);
  if (join.kind === 'threshold') must(isMet, `${nodeId} lowered its count`);
  if (needed === undefined || join.waitForAll) must(missed === 0, `${nodeId} went on with an item on its way`);
  if (join.kind === 'quorum' && !isMet)
    must(counted + missed < needed, `${nodeId} gave up on a vote that could be won`);
}

function checkSubflow(oracle, { state, history }, visit) {
  const inside = history.filter(({ within }) => within === visit.seq);
  const ends = oracle.endsIn(history, visit);
  if (isOpen(visit)) {
    const ownNodes = new Set([visit.nodeId, ...oracle.nodesIn(visit.nodeId)]);
    const isBusy = history.some((other) => other.nodeId && isOpen(other) && around(history, other).includes(visit));
    must(isBusy || state.incidents.some(({ nodeId }) => ownNodes.has(nodeId)), `${visit.nodeId} waits for nothing`);
  } else if (!visit.outcome) {
    must(ends.length > 0, `${visit.nodeId} finished, though none of its tokens reached an end`);
    const raising = inside.find((end) => oracle.def(end).config?.error && !end.outcome);
    must(!raising, `${visit.nodeId} finished past an error`);
  }
}

/** An answer reaches the instance's own context unless it was given in an item or in a called workflow. */
function checkAnswersStay(oracle, { state, history }, touched) {
  for (const visit of touched.filter((each) => isDone(each) && getOwn(each.output ?? {}, markOf(each.nodeId)))) {
    const isPrivate = visit.item || around(history, visit).some((outer) => oracle.def(outer).config?.call);
    const isOut = markOf(visit.nodeId) in state.context;
    if (isPrivate) must(!isOut, `the answer of ${visit.nodeId} got out`);
    else must(isOut || history.some(({ note }) => note === 'cleared'), `the answer of ${visit.nodeId} is lost`);
  }
}

/** The open steps whose edges these are: an item's edges belong to its whole. */
function owners(oracle, history) {
  return history.filter((visit) => visit.nodeId && isOpen(visit) && !oracle.isItem(history, visit));
}

/** What a person can press, by visit and edge. */
export function buttonsIn(oracle, history) {
  return owners(oracle, history).flatMap((visit) =>
    oracle.from(visit.nodeId).flatMap((edge) => (edge.on?.button ? { visit, edge } : [])),
  );
}

/** The nearest step with a fitting edge takes an error, its own code before `*`. */
function checkCaught(oracle, { history }, added, visit, code, before) {
  const wasOpen = (step) => !before.history[step.seq]?.completedOn && !step.tally && !oracle.isItem(history, step);
  const edgeFor = ({ nodeId }) =>
    [code, '*'].map((wanted) => oracle.from(nodeId).find(({ on }) => on?.error === wanted)).find(Boolean);
  const step = [visit, ...around(history, visit)].filter(wasOpen).find(edgeFor);
  if (!step) return;
  const wasTaken = added.some(({ note, edgeId }) => note === 'caught' && edgeId === edgeFor(step).id);
  must(wasTaken && step.outcome === 'failed', `${step.nodeId} did not take the error of ${visit.nodeId}`);
}

function checkCommand(oracle, world, added, before, command) {
  const { history } = world;
  const subject = history.find(({ id }) => id === command.visit);
  const took = (note, edge) => added.some((entry) => entry.note === note && entry.edgeId === edge.id);
  if (command.type === 'press') {
    const edge = oracle.from(subject.nodeId).find(({ id }) => id === command.edgeId);
    must(took('pressed', edge), `the press at ${subject.nodeId} left no trace`);
    must(
      (subject.outcome === 'interrupted') === !edge.on.keepOpen || added.some(({ note }) => note === 'caught'),
      `${subject.nodeId} took a press the wrong way`,
    );
  }
  if (command.type === 'event') {
    for (const { seq, nodeId } of owners(oracle, before.history)) {
      const edges = oracle.from(nodeId).filter(({ on }) => on?.event === command.event.type);
      const isRight = (edge) => !isOpen(history[seq]) || (edge.on.keepOpen && took('caught', edge));
      must(edges.every(isRight), `${nodeId} missed an event`);
    }
  }
  if (command.result?.status === 'failed') checkCaught(oracle, world, added, subject, '*', before);
}

/** Nothing closes before its date, and nothing that was open at a tick stays open past it. */
function checkDates(oracle, { history, now }, touched, before, command) {
  const dateIn = (expression) => Date.parse(expression?.slice(1, -1));
  for (const visit of touched) {
    const { config, join, forEach } = oracle.def(visit);
    const early = (expression) => now < dateIn(expression);
    must(
      !(visit.outcome === 'timed-out' && !oracle.isItem(history, visit) && early(config?.deadline)),
      `${visit.nodeId} closed before its date`,
    );
    must(!(visit.join?.cause === 'timeout' && early(join.timeout.at)), `${visit.nodeId} fired before its date`);
    must(
      !(visit.tally?.cause === 'timeout' && early(forEach.join.timeout.at)),
      `${visit.nodeId} fired before its date`,
    );
  }
  if (command.type !== 'tick') return;
  for (const visit of owners(oracle, before.history).filter(({ seq }) => isOpen(history[seq]))) {
    const { config, forEach } = oracle.def(visit);
    const isStopped = before.state.incidents.some(({ nodeId }) => nodeId === visit.nodeId);
    const fires = forEach?.join?.timeout?.action !== 'incident' && forEach?.join?.timeout?.at;
    must(isStopped || !(now >= dateIn(config?.deadline)), `${visit.nodeId} is open past its date`);
    const isStoppedNow = history.some(({ note, about }) => note === 'incident' && about === visit.nodeId);
    must(isStoppedNow || !(now >= dateIn(fires || undefined)), `the items of ${visit.nodeId} are open past their date`);
  }
}

export function checkScopes(oracle, world, changes, before, command) {
  const { history, state } = world;
  const seqs = new Set([...changes.updated, ...changes.added].map(({ seq }) => seq));
  const touched = [...seqs].map((seq) => history[seq]).filter(({ nodeId }) => nodeId);
  const open = history.filter((visit) => visit.nodeId && isOpen(visit));
  const isWhole = (visit) => oracle.def(visit).forEach && !oracle.isItem(history, visit);

  for (const visit of open) checkNothingOutlives(oracle, history, visit);
  for (const whole of open.filter(isWhole)) checkOpenList(oracle, world, whole);
  for (const whole of touched.filter(({ seq, tally }) => tally && !before.history[seq]?.tally)) {
    checkTally(oracle, world, whole);
  }
  for (const visit of new Set([...open, ...touched])) {
    if (oracle.def(visit).type === 'subflow' && !isWhole(visit)) checkSubflow(oracle, world, visit);
  }
  for (const end of changes.added.filter((entry) => entry.nodeId && oracle.def(entry).config?.error)) {
    // Another branch may have closed the step, or the instance, within the same command.
    if (history[end.seq].outcome === 'cancelled') continue;
    checkCaught(oracle, world, changes.added, history[end.seq], oracle.def(end).config.error, before);
  }
  for (const { seq, nodeId } of state.activeBranches) {
    const isContainer = isWhole(history[seq]) || oracle.def(history[seq]).type === 'subflow';
    const isStopped = state.incidents.some((incident) => incident.nodeId === nodeId);
    must(!isContainer || isStopped, `${nodeId} stands among the tokens as a whole`);
  }
  checkAnswersStay(oracle, world, touched);
  checkCommand(oracle, world, changes.added, before, command);
  checkDates(oracle, world, touched, before, command);
}

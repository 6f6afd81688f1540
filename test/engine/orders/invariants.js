// What must hold after every command, whatever the workflow and the order of events.
import { must } from './must.js';

const VOTES_YES = "branch.vote == 'yes'";

/** Each branch that has arrived, with the vote of its last token. */
function tally(oracle, history, join, pass, arrivals) {
  const votes = new Map();
  for (const [from, edgeId] of arrivals) {
    const passes = oracle.passesAlong(history, from, edgeId);
    must(oracle.passFor(passes, join) === pass, `${join.id} mixed passes`);
    votes.set(oracle.branchFor(passes, join).join(' '), oracle.voteAlong(history, from, edgeId, pass));
  }
  return { branches: votes, yes: [...votes.keys()].filter((branch) => votes.get(branch) === 'yes') };
}

const tokensOf = ({ activeBranches, containers = [] }) => [...activeBranches, ...containers];

/** To a join, a for-each step or a subflow is one token, and what is inside it none. */
function onTheirWay(oracle, history, tokens, join, pass) {
  return tokens
    .filter((token) => !oracle.isItem(history, token))
    .map((token) => ({ token, passes: oracle.passesOf(history, token) }))
    .filter(
      ({ token, passes }) => oracle.passFor(passes, join) === pass && oracle.isOnItsWay(token.nodeId, passes, join),
    );
}

/** How many branches a share is of: the split's edges that were followed toward the join. */
function leastSent(oracle, history, join, pass) {
  const { seq } = history.find(({ id }) => id === pass);
  const entered = history.filter(({ from, edgeId, join: firing }) => edgeId && !firing && from?.[0] === seq);
  return onTheirWay(oracle, history, entered, join, pass).length;
}

/** Whether a way from the edge to the join has a timer, a timeout or a catch edge in it. One that never fires is no missing path. */
function needsTimer(entry, join) {
  const edges = new Set([entry]);
  for (const { def, target } of edges) {
    if (def.timer || def.isTimeout || def.on) return true;
    if (target.id === join.id) continue;
    for (const next of target.outgoing) if (next.joinsAhead.some(({ node }) => node.id === join.id)) edges.add(next);
  }
  return false;
}

function checkFiring(oracle, { state, history }, visit, changes) {
  const join = oracle.joins.get(visit.nodeId);
  const { pass, cause, result, needed } = visit.join;
  const twice = history.filter((other) => other.nodeId === join.id && other.join?.pass === pass).length > 1;
  must(!twice, `${join.id} fired twice in one pass`);
  const { branches, yes } = tally(oracle, history, join, pass, oracle.arrivalsOf(visit));

  const touched = [...changes.updated, ...changes.added].map(({ seq }) => history[seq]);
  const withdrawn = touched.filter((entry) => oracle.isWithdrawnBy(entry, visit));
  const survivors = onTheirWay(oracle, history, tokensOf(state), join, pass);
  const missed = [...survivors, ...onTheirWay(oracle, history, withdrawn, join, pass)];
  const counts = join.kind === 'threshold' || join.kind === 'quorum';
  must(cause !== 'early' || counts, `${join.id} is no counting join, but fired early`);
  must(cause !== 'early' || !join.waitForAll, `${join.id} did not wait for the full count`);
  must(cause !== 'complete' || missed.length === 0, `${join.id} fired with a token on its way`);
  must(join.whenFired === 'ignore' || survivors.length === 0, `${join.id} left a token on its way`);

  if (cause === 'timeout' || cause === 'operator') {
    const counted = join.kind === 'quorum' ? (visit.join.votes ?? 0) : branches.size;
    const isMet = counts && counted >= needed;
    return must((result === 'reached') === isMet, `${join.id} was forced, and misjudged its number`);
  }
  if (join.kind === 'threshold') must(branches.size >= join.count, `${join.id} lowered its count`);
  if (join.kind === 'wait_all' && oracle.graph.nodes.get(join.split).takesAll) {
    const paths = oracle.graph.nodes.get(join.id).join.entries.filter((edge) => !needsTimer(edge, join));
    const came = [...branches.keys()].map((branch) => branch.split(' ')[0]);
    const wasClosed = ['timed-out', 'interrupted', 'failed'].includes(history.find(({ id }) => id === pass).outcome);
    must(wasClosed || paths.every(({ id }) => came.includes(id)), `${join.id} fired without a path`);
  }
  if (join.kind !== 'quorum' || join.condition !== VOTES_YES || needed === undefined) return undefined;
  const sent = leastSent(oracle, history, join, pass);
  const least = join.count ?? (join.majority ? Math.floor(sent / 2) + 1 : Math.ceil((sent * join.percent) / 100));
  must(needed >= least, `${join.id} lowered its count`);
  must((result === 'reached') === yes.length >= needed, `${join.id} miscounted its votes`);
  const plain = missed
    .filter(({ token }) => !oracle.isTimed(token.nodeId))
    .map(({ passes }) => oracle.branchFor(passes, join));
  const could = new Set(
    [...yes, ...plain.flatMap((branch) => (branch.length === 1 ? branch : []))].map((branch) => branch.split(' ')[0]),
  );
  return must(result === 'reached' || could.size < needed, `${join.id} gave up on a vote that could still be won`);
}

function checkOpenJoins(oracle, { state, history, joins }) {
  const records = new Map(state.joins.map((record) => [record.id, record]));
  const open = joins.filter(({ list }) => !list);
  const standIns = open.map(({ id: joinId }) => {
    const { nodeId, pass } = records.get(joinId);
    const split = history.find(({ id }) => id === pass);
    return { nodeId, passes: [...oracle.passesAt(history, split.seq), { split: split.nodeId, pass }] };
  });
  for (const described of open) {
    const { id, nodeId, pass } = records.get(described.id);
    const join = oracle.joins.get(nodeId);
    const inner = standIns.filter(
      (other) =>
        other.nodeId !== nodeId &&
        oracle.passFor(other.passes, join) === pass &&
        oracle.isOnItsWay(other.nodeId, other.passes, join),
    );
    const coming = onTheirWay(oracle, history, tokensOf(state), join, pass).length + inner.length;
    must(
      described.onTheirWay === coming,
      `${nodeId} waits for ${described.onTheirWay}, but ${coming} are on their way`,
    );
    if (described.incident && described.incident.code !== 'JOIN_TIMED_OUT') continue;
    must(coming > 0, `${nodeId} waits for nothing`);
    const arrivals = state.arrivals.filter((arrival) => arrival.join === id).map(({ from, edgeId }) => [from, edgeId]);
    const { yes } = tally(oracle, history, join, pass, arrivals);
    if (join.kind === 'threshold' && !join.waitForAll)
      must(described.branches < join.count, `${nodeId} has its count, but waits`);
    if (join.condition === VOTES_YES) must(described.votes === yes.length, `${nodeId} miscounts its votes`);
  }
}

export function checkVisible({ state, history }) {
  const { status, activeBranches: tokens, incidents, joins, passes, arrivals } = state;
  if (status === 'waiting') must(tokens.length + incidents.length > 0, 'the instance waits on nothing visible');
  else
    must(
      [tokensOf(state), incidents, joins, passes, arrivals, state.queued ?? []].flat().length === 0,
      'a finished instance has work left',
    );
  for (const { id, awaits, task, timers } of tokens) {
    const seen = { person: task, time: timers, event: true, operator: incidents.some(({ subject }) => subject === id) };
    must(seen[awaits], `the token ${id} waits on nothing visible`);
  }
  const open = history.filter(({ nodeId, completedOn }) => nodeId && !completedOn);
  must(
    open.every(({ id }) => tokensOf(state).some((token) => token.id === id)),
    'a visit is open with no token',
  );
}

function isJson(value) {
  if (typeof value !== 'object') return typeof value === 'number' ? Number.isFinite(value) : value !== undefined;
  return value === null || ([Object, Array].includes(value.constructor) && Object.values(value).every(isJson));
}

/** How a token got to the visit, with nothing in it about when its siblings moved. */
function wayTo(oracle, history, visit) {
  if (visit.join) return `${visit.join.pass} joins at ${visit.nodeId}`;
  if (!visit.edgeId) return `start ${history[visit.within]?.id} ${visit.item?.index}`;
  const parent = history[visit.from[0]];
  // Each press or event sends a branch of its own, which takes its id from that command.
  if (oracle.graph.edges.get(visit.edgeId).def.on?.keepOpen) return `sent as ${visit.id}`;
  const slot =
    oracle.graph.edges.get(visit.edgeId).def.timer &&
    Date.parse(visit.dueOn) - Date.parse(parent.dueOn ?? parent.enteredOn);
  return `${parent.id} ${visit.edgeId} ${slot}`;
}

/** `names` is shared by all orders of one instance: a way has one id in all of them, and an id one way. */
function checkIds(oracle, history, added, names) {
  for (const visit of added.filter(({ nodeId }) => nodeId)) {
    const way = wayTo(oracle, history, visit);
    must((names.get(way) ?? visit.id) === visit.id, `the id of a visit to ${visit.nodeId} depends on the order`);
    must((names.get(visit.id) ?? way) === way, 'two visits share an id');
    names.set(way, visit.id).set(visit.id, way);
  }
}

export function checkInvariants(oracle, world, changes, names) {
  must(isJson(world.state) && isJson(changes), 'a trip through JSON would change the instance');
  checkVisible(world);
  const ids = world.history.flatMap(({ nodeId, id }) => (nodeId ? id : []));
  must(new Set(ids).size === ids.length, 'two visits share an id');
  if (names) checkIds(oracle, world.history, changes.added, names);
  for (const entry of changes.added) {
    if (entry.join) checkFiring(oracle, world, entry, changes);
    if (entry.note !== 'dropped') continue;
    const { join, forEach } = oracle.def({ nodeId: entry.about });
    must(
      [join, forEach?.join].some((each) => each?.whenFired === 'ignore'),
      `${entry.about} dropped a token`,
    );
  }
  checkOpenJoins(oracle, world);
}

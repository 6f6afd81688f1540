import { isVisit } from '../../src/engine/history.js';
import type { ExchangeStatus, Outstanding } from '../../src/protocol/exchange.js';
import { beyondApitomy } from '../../src/snapshot/apitomy.js';
import { viewOf } from '../../src/snapshot/copy.js';
import type { Device, InstanceRecord } from '../../src/snapshot/record.js';
import type { Graph } from '../../src/workflow/graph/graph.js';
import { listWork } from './work.js';

export function describeStatus(graph: Graph, record: InstanceRecord, device: Device): ExchangeStatus {
  const { role, epoch, keeper, moving, news } = record.custody;
  const view = viewOf(graph, record, device);
  const work = listWork(record, view);
  const unsent = new Set(record.custody.unsent);
  const notices = new Set(record.custody.notices);
  const open = new Map(
    view.state.activeBranches.filter(({ awaits }) => awaits === 'person').map(({ nodeId, id }) => [nodeId, id]),
  );
  return {
    home: role === 'home',
    epoch,
    keeper,
    moving,
    lastNews: news,
    outstanding: role === 'home' ? listOutstanding(record) : [],
    pending: work
      .filter(({ standing }) => standing === 'pending')
      .map((item) => ({ ...item, sent: !unsent.has(item.id) })),
    setAside: work
      .filter(({ standing }) => standing === 'set-aside')
      .map((item) => ({ ...item, inInbox: notices.has(item.id), openVisit: open.get(item.nodeId ?? '') })),
    beyondApitomy: beyondApitomy(graph),
  };
}

function listOutstanding({ state, history }: InstanceRecord): Outstanding[] {
  return state.activeBranches.flatMap(({ id, seq, out, task }) => {
    const visit = history[seq];
    if (!out || !task || !visit || !isVisit(visit)) return [];
    return {
      visit: id,
      title: visit.title ?? visit.nodeName,
      assignee: task.assignee,
      audience: task.audience,
      held: task.held,
    };
  });
}

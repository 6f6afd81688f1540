import { isVisit } from '../../engine/history.js';
import type { ExchangeStatus, Outstanding } from '../../protocol/exchange.js';
import { beyondApitomy } from '../../snapshot/apitomy.js';
import { viewOf } from '../../snapshot/copy.js';
import { deliveryStatus, type Home, receivedIds } from '../../snapshot/delivery.js';
import type { InstanceRecord } from '../../snapshot/record.js';
import { findSender, mayLack } from '../../snapshot/senders.js';
import type { Attachment } from '../../workflow/fields/attachment.js';
import type { Wanted } from '../../workflow/texts/languages.js';
import { describeSignatures } from '../signing/known-names.js';
import { missingAttachments } from '../store/attachments.js';
import type { Transaction } from '../store/transaction.js';
import { translateStatus } from '../wording/details.js';
import { Reading } from '../wording/reading.js';
import { attachmentsOf, type Stored } from './stored.js';
import { listWork } from './work.js';

export async function describeStatus(tx: Transaction, stored: Stored, languages?: Wanted): Promise<ExchangeStatus> {
  const { graph, record } = stored;
  const { device } = tx;
  const { role, epoch, news } = record.custody;
  const view = viewOf(graph, record, device);
  const work = listWork(record, view);
  const { home, deliveries, unannounced } = deliveryStatus(record, device.id);
  const own = new Set(record.pending.flatMap(({ command }) => (command.device === device.id ? command.id : [])));
  const notices = new Set(record.custody.notices);
  const open = new Map(
    view.state.activeBranches.filter(({ awaits }) => awaits === 'person').map(({ nodeId, id }) => [nodeId, id]),
  );
  const missing = await missingAttachments(tx, attachmentsOf([{ graph, record, drafts: [] }]));
  const notHere = new Set(missing.map(({ hash }) => hash));
  const status: ExchangeStatus = {
    home: role === 'home',
    epoch,
    keeper: home.keeper,
    place: home.place,
    unannounced,
    lastNews: news,
    outstanding: role === 'home' ? listOutstanding(record) : [],
    pending: work.flatMap((item) => {
      const delivery = item.standing === 'pending' ? deliveries.get(item.id) : undefined;
      return delivery ? { ...item, delivery, carried: !own.has(item.id) } : [];
    }),
    setAside: work
      .filter(({ standing }) => standing === 'set-aside')
      .map((item) => ({ ...item, inInbox: notices.has(item.id), openVisit: open.get(item.nodeId ?? '') })),
    missing: missing.map(({ name }) => name),
    missingAtHome: lackedByHome(stored, home).flatMap(({ hash, name }) => (notHere.has(hash) ? [] : name)),
    signatures: await describeSignatures(tx, record),
    beyondApitomy: beyondApitomy(graph),
  };
  const reading = Reading.of(graph.workflow, languages);
  return reading ? translateStatus(status, view.history, reading) : status;
}

/** Home's word on its attachments counts only if it is as fresh as the news of its answers. */
function lackedByHome({ graph, record }: Stored, home: Home): Attachment[] {
  const sender = home.place === 'elsewhere' ? findSender(record, home.device) : undefined;
  if (!sender || sender.at !== record.custody.news) return [];
  const received = new Set(receivedIds(record));
  const atHome = { ...record, pending: record.pending.filter(({ command }) => received.has(command.id)) };
  return mayLack(sender, attachmentsOf([{ graph, record: atHome, drafts: [] }]));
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

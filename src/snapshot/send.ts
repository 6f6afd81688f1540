import type { Graph } from '../workflow/graph/graph.js';
import { release, sendOut, settlePending } from './home.js';
import type { Device, InstanceRecord } from './record.js';

/**
 * The record as it goes into a snapshot. Home must store it after the file is written, so that a failure leaves no
 * mark, and before the file leaves, so that its deadlines are held and no two homes decide.
 */
export function send(graph: Graph, record: InstanceRecord, device: Device, move = false): InstanceRecord {
  if (record.custody.role === 'copy') return record;
  const sent = sendOut(graph, settlePending(graph, record, device), device);
  return move ? release(sent, device) : sent;
}

import type { Graph } from '../workflow/graph/graph.js';
import { release, sendOut, settlePending } from './home.js';
import type { Device, InstanceRecord } from './record.js';

/** The record as it goes into a snapshot, and as the device keeps it from then on. */
export function send(graph: Graph, record: InstanceRecord, device: Device, move = false): InstanceRecord {
  if (record.custody.role === 'copy') return { ...record, custody: { ...record.custody, unsent: [] } };
  const sent = sendOut(graph, settlePending(graph, record, device), device);
  return move ? release(sent, device) : sent;
}

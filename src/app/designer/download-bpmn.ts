import type { Workflow } from '../../workflow/format.js';
import { titleOf } from '../diagram/words.js';
import { download, fileName } from '../ui/download.js';

export async function downloadBpmn(workflow: Workflow): Promise<void> {
  const { exportBpmn } = await import('../../formats/index.js');
  download(new Blob([await exportBpmn(workflow)], { type: 'application/xml' }), fileName(titleOf(workflow), 'bpmn'));
}

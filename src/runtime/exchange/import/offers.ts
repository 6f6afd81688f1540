import type { ImportChoice, ImportOffer } from '../../../protocol/import.js';

const OFFERS: Record<ImportChoice, Pick<ImportOffer, 'label' | 'detail'>> = {
  'become-home': {
    label: 'Make this device home',
    detail: 'This device will decide joins and deadlines, and run actions. Only one device can be home.',
  },
  'take-over': {
    label: 'Take over as home',
    detail:
      'Only if the home device is lost. This device will decide from now on, and may run unfinished actions again.',
  },
  'stay-home': {
    label: 'Refuse, and stay home',
    detail:
      'What was decided here stands, and only the answers are taken from the other device. Send it a file afterwards.',
  },
  'accept-old-home': {
    label: 'Accept what the earlier home did',
    detail:
      'Applies its action results and operator commands where they still fit. Otherwise they are set aside for good.',
  },
  revive: {
    label: 'Bring back what was deleted',
    detail: 'Its tasks open again. If this device becomes its home, unfinished actions run again too.',
  },
  'keep-both': {
    label: 'Keep both',
    detail: 'Imports the file’s under another id, beside the one that is here.',
  },
  'make-current': {
    label: 'Make it the current version',
    detail: 'New instances will start on it. Earlier versions, running instances and unpublished edits are kept.',
  },
};

export function offer(choice: ImportChoice, chosen: readonly ImportChoice[], suggested = false): ImportOffer {
  return { choice, ...OFFERS[choice], suggested, taken: chosen.includes(choice) };
}

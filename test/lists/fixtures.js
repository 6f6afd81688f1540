import { sketch } from '../support/sketch.js';

export const REGISTER =
  'Tag,Name,Site,Height\nSC-1,North tower,Harbour,12.5\nSC-2,Loading bay,Harbour,6\nSC-10,Łódź façade,Mill,21\n';
export const TOWER = {
  key: 'SC-1',
  label: 'North tower',
  tag: 'SC-1',
  name: 'North tower',
  site: 'Harbour',
  height: 12.5,
};

export const picker = (name, list, members) => ({ name, type: 'object', widget: 'picker', list, ...members });

export const INSPECTION = sketch('start>inspect>mend>end', {
  inspect: {
    config: {
      outputs: [
        { name: 'site', label: 'Site' },
        picker('scaffold', 'scaffolds', { label: 'Scaffold', required: true, rowIf: 'row.site == form.site' }),
      ],
    },
  },
});

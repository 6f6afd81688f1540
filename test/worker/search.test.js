import { expect } from 'chai';
import { describeOnBothStores } from '../support/engine.js';
import { parallel, sequence, task, useAuditedEngine } from './workflows.js';

const TITLES = {
  Łódź: ['lodz', 'ŁÓDŹ', 'Ło\u0301dz\u0301'],
  'Tromsø Ærø': ['tromso', 'aero'],
  'Đà Nẵng': ['da nang'],
  Straße: ['strasse'],
  'Diyarbakır İli': ['diyarbakir ili'],
  ກວດກາຄວາມປອດໄພນັ່ງຮ້ານ: ['ປອດໄພ', 'ນັ່ງຮ້ານ', 'ກວດກາ ຮ້ານ'],
  ตรวจสอบความปลอดภัยนั่งร้าน: ['ปลอดภัย', 'นั่งร้าน', 'ความปลอดภัยนั่งร้าน'],
  ត្រួតពិនិត្យសុវត្ថិភាព: ['សុវត្ថិភាព'],
  检查北门脚手架: ['脚手架', '北门', '门', '脚手架检查'],
  ポンプのメーター点検: ['メーター'],
  'مَدْرَسَة ٤٢': ['مدرسة', '42', '४२'],
  'Pump ၇၈၉': ['789', '๗๘'],
  'Valve #5': ['#', '#5', 'valve #'],
};

describeOnBothStores('a search', () => {
  const device = useAuditedEngine();
  const found = async (search) =>
    (await device.engine.listTasks({ view: 'open', search })).items.map(({ title }) => title);

  beforeEach(() =>
    device.start(
      parallel(
        'Site',
        Object.keys(TITLES).map((name, at) => ({ ...task(`t${at}`), name })),
        undefined,
        { inputs: [{ name: 'place' }] },
      ),
      { place: 'Yard' },
    ),
  );

  it('finds a word as people type it, in any script and with any script’s digits', async () => {
    for (const [title, searches] of Object.entries(TITLES)) {
      for (const search of searches) expect(await found(search), search).to.deep.equal([title]);
    }
  });

  it('finds nothing for signs or words that no title has', async () => {
    for (const search of ['%', '?!', '-', 'ราน้ำมัน', '手脚架子']) expect(await found(search), search).to.deep.equal([]);
  });

  it('finds instances alike', async () => {
    await device.start(sequence('Survey', [task('a')], { inputs: [{ name: 'site' }] }), { site: 'Łódź ນັ່ງຮ້ານ' });
    const count = async (search) => (await device.engine.listInstances({ search })).items.length;
    expect([await count('lodz'), await count('ຮ້ານ'), await count('#')]).to.deep.equal([1, 1, 0]);
  });
});

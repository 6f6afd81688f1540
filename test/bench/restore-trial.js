import { duration } from './report.js';
import { medians } from './rounds.js';
import { restore, withBrowser, withSite } from './stage.js';
import { surveys } from './surveys.js';

const RAW_COMMITS = 500;

export function restoring() {
  return withSite(async (site) => {
    // A short run catches the machine at one moment and a long one at many, so the short one is a mean of several.
    const side = (backup, count) => async () => {
      let time = 0;
      for (let done = 0; done < count; done++) time += await withBrowser((page) => restore(page, site, backup));
      return time / count;
    };
    // In a browser of its own, so that it does not wait for the compaction that follows a restore, and after a warm-up.
    const commitRaw = async (page) => {
      await page.goto(site.benchUrl);
      const time = () => page.evaluate((count) => window.bench.rawCommit(count), RAW_COMMITS);
      await time();
      return time();
    };
    const backups = { small: await surveys(1000, 3), large: await surveys(10_000, 3) };
    const sides = { small: side(backups.small, 4), raw: () => withBrowser(commitRaw), large: side(backups.large, 1) };
    const { small, raw, large } = await medians(sides, { warmUps: 0 });
    const each = large / backups.large.instances;
    return {
      title: 'Restoring a backup of instances with 3 open tasks each',
      lines: {
        '1,000 instances': duration(small),
        '10,000 instances': duration(large),
        'One of the 10,000': duration(each),
        'A raw strict transaction': duration(raw),
      },
      importGrowth: large / small,
      restoreVsRaw: each / raw,
    };
  });
}

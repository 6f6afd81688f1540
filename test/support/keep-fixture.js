import { writeFile } from 'node:fs/promises';

/** A fixture stands for what people have stored, so one that exists is never written again. */
export async function keepFixture(url, content) {
  await writeFile(url, content, { flag: 'wx' }).catch((error) => {
    if (error.code !== 'EEXIST') throw error;
  });
}

// The example, and the page that a link makes, each in a frame.

import { equal } from './check.mjs';

async function until(isDone) {
  for (const end = Date.now() + 60000; !isDone();) {
    if (Date.now() > end) throw Error(`gave up waiting for ${isDone}`);
    await new Promise((wake) => setTimeout(wake, 50));
  }
}

/** Open the page at a phone's width, and give `use` a way to find its elements. */
async function visit(src, use) {
  const frame = Object.assign(document.createElement('iframe'), { src, width: 360, height: 640 });
  await new Promise((onload) => document.documentElement.append(Object.assign(frame, { onload })));
  await use((selector) => frame.contentDocument.querySelector(selector));
  equal(frame.contentDocument.documentElement.scrollWidth <= 360, true);
  frame.remove();
}

export default {
  'the example draws waves, and changes its scene': () => visit('example/index.html', async (find) => {
    await until(() => find('#explanation').textContent.includes('½λ'));
    const pixel = (x, y) => [...find('canvas').getContext('2d').getImageData(x, y, 1, 1).data];
    const wall = [240, 200, 130, 255];
    equal(pixel(120, 160), wall);
    const still = pixel(300, 160).join();
    await until(() => pixel(32, 160).join() !== still);
    find('[value=POND]').click();
    await until(() => pixel(307, 160).join() === wall.join());
  }),

  'the page runs a program with what the user gives': () => visit('system.html', async (find) => {
    await until(() => find('#status').value === 'Exit status 0');
    equal([find('#output').textContent, find('.stderr').textContent], ['[system]\nfinished', 'finished']);
    const chosen = new DataTransfer();
    chosen.items.add(new File(['quiet'], 'my file'));
    find('#files').files = chosen.files;
    find('#arguments').value = '"my file" <b>';
    find('#input').value = 'é';
    find('#run').click();
    await until(() => find('#status').value === 'Exit status 2');
    equal(find('#output').textContent, '[system][my file][<b>]\néfinished');
    equal(await (await fetch(find('[download="shouted.txt"]').href)).text(), 'QUIET');
  }),

  'the page shows what a terminal would, up to its limit': () => visit('system.html', async (find) => {
    async function outputFor(words, input) {
      await until(() => find('#run').textContent === 'Run');
      find('#arguments').value = words;
      find('#input').value = input;
      find('#run').click();
      await until(() => find('#status').value.startsWith('Exit'));
      return find('#output').textContent;
    }
    equal(await outputFor('', 'a\x1b[1;32mb\x1b[0m'), '[system]\nabfinished');
    equal(await outputFor('progress', ''), '[system][progress]\n100%\nfinished');
    const long = await outputFor('x'.repeat(250000), '');
    equal([long.length, long.slice(-11)], [200000, 'x]\nfinished']);
  }),
};

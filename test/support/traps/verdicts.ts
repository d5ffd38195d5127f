import { caught, twins, works } from './define.ts';

// Pages that look right and are not.

const DEAD = ['inconclusive', 'the click caused nothing at all'];
const button = (script, name = 'Save') => `<button onclick="${script}">${name}</button><p id="out"></p>`;
const saves = (script) => button(`${script}; out.textContent = 'Saved'`);
const SAVE = ['click: button "Save"', 'see: text "Saved"'];
const CART = ['click: button "Add"', 'see: \'text ~"Cart: 3"\''];
const cart = (script, around = '') => `<p id="cart">Cart: 3</p>${button(script, 'Add')}${around}`;

const deadClicks = [
  ...twins('dead-button', (ok) => cart(ok ? `send('POST', '/api/status/200')` : ''), CART, DEAD),
  ...caught(
    'dead-beside-polling',
    cart('', `<script>setInterval(() => fetch('/api/status/200').then(() => (out.textContent += '.')), 30)</script>`),
    CART,
    DEAD,
  ),
  ...caught(
    'dead-beside-chained-polling',
    cart(
      '',
      `<script>(async () => { for (;;) { await send('POST', '/api/status/200'); out.textContent += '.'; await pause(20) } })()</script>`,
    ),
    CART,
    DEAD,
  ),
  ...caught(
    'dead-beside-ticking-clock',
    cart('', '<script>(function tick() { out.textContent = Date.now(); requestAnimationFrame(tick) })()</script>'),
    CART,
    DEAD,
  ),
  ...caught(
    'dead-with-ripple',
    cart(`this.classList.add('focus-ring'); this.insertAdjacentHTML('beforeend', '<span class=ripple></span>')`),
    CART,
    DEAD,
  ),
  ...caught('dead-link', '<p>Cart: 3</p><a href="#">Add</a>', ['click: link "Add"', CART[1]], DEAD),
  ...works('declared-inert', cart(''), ['click: button "Add", inert: true', CART[1]]),
  ...works(
    'small-effects',
    `<button onclick="this.ariaPressed = true">Filter</button> <button onclick="this.className = 'on'">Mark</button>
    <button onclick="localStorage.a = 1; localStorage.setItem('b', 1)">Store</button>
    <button onclick="field.value = 'x'">Prefill</button> <input id="field" aria-label="Field">
    <button onclick="setTimeout(() => (out.textContent = 'Late'), 600)">Slow</button><p id="out"></p>
    <button onclick="window.scrollTo(0, 900)">Down</button><div style="height: 3000px"></div>`,
    [
      ...['Filter', 'Mark', 'Store', 'Prefill', 'Slow', 'Down'].map((name) => `click: button "${name}"`),
      'see: button "Filter", state: pressed',
    ],
  ),
];

const writes = [
  ...twins('saved-over-500', (ok) => saves(`send('POST', '/api/status/${ok ? 201 : 500}')`), SAVE, [
    'fail',
    'POST /api/status/500 500',
  ]),
  ...twins('saved-over-late-500', (ok) => saves(`send('POST', '/api/slow/${ok ? 201 : 500}')`), SAVE, [
    'fail',
    'its write failed',
  ]),
  ...caught(
    'saved-over-xhr-500',
    saves(`const call = new XMLHttpRequest(); call.open('PUT', '/api/status/503'); call.send()`),
    SAVE,
    ['fail', 'PUT /api/status/503'],
  ),
  ...caught('saved-over-debounced-500', saves(`setTimeout(() => send('POST', '/api/status/500'), 300)`), SAVE, [
    'fail',
    'its write failed',
  ]),
  ...caught('saved-over-cut-line', saves(`send('POST', '/api/cut')`), SAVE, ['fail', 'POST /api/cut ERR_']),
  ...caught(
    'left-before-500',
    saves(`send('POST', '/api/slow/500')`),
    ['click: button "Save"', 'open: /blank', 'see: heading "Blank"'],
    ['fail', 'its write failed'],
  ),
  ...caught(
    'write-never-answered',
    saves(`send('POST', '/api/never')`),
    ['click: button "Save", SOON', 'see: text "Saved"'],
    ['inconclusive', 'POST /api/never was not answered'],
  ),
  ...works('declared-500', saves(`send('POST', '/api/status/500')`), [
    'click: button "Save", sends: POST /api/status/* 500',
  ]),
  ...caught(
    'undeclared-500',
    saves(`send('POST', '/api/status/500')`),
    ['click: button "Save", sends: POST /api/status/*'],
    ['fail', 'its write failed'],
  ),
  ...works('delete-204', saves(`send('DELETE', '/api/status/204')`), [
    'click: button "Save", sends: DELETE /api/status/204 204',
    SAVE[1],
  ]),
  ...works(
    'retried-write',
    saves(
      `send('POST', '/api/second-try').then(({ ok }) => ok || pause(100).then(() => send('POST', '/api/second-try')))`,
    ),
    SAVE,
  ),
  ...works(
    'harmless-failures',
    `${saves(`navigator.sendBeacon('/api/status/500'); fetch('/api/status/502'); fetch(OTHER + '/api/status/500', { method: 'POST' })`)}
    <script>setInterval(() => send('POST', '/api/status/503'), 50)</script>`,
    SAVE,
  ),
  ...works(
    'cancelled-write',
    saves(`fetch('/api/never', { method: 'POST', signal: AbortSignal.timeout(50) }).catch(() => {})`),
    SAVE,
  ),
  ...twins(
    'polling-is-not-sent',
    (ok) =>
      `${saves(ok ? `fetch('/api/status/200')` : '')}<script>setInterval(() => fetch('/api/status/200'), 20)</script>`,
    ['click: button "Save", sends: GET /api/status/200, SOON'],
    ['fail', 'got no request'],
  ),
  ...caught(
    'sent-with-other-status',
    saves(`send('POST', '/api/status/422')`),
    ['click: button "Save", sends: POST /api/status/* 201'],
    ['fail', 'POST /api/status/422 422'],
  ),
];

const LIST = `<ul id="list" aria-label="Notes"><li>First</li></ul>
  <script>const draw = (titles) => (list.innerHTML = titles.map((title) => '<li>' + title + '</li>').join(''))</script>`;

const checks = [
  ...twins(
    'dead-save-in-dialog',
    (ok) => `${LIST}<button onclick="box.showModal()">New</button><dialog id="box"><input id="field" aria-label="Title">
      <button onclick="${ok ? `draw(['First', field.value]); box.close()` : ''}">Save</button></dialog>`,
    ['click: button "New"', 'fill: textbox "Title", with: Oolong', 'click: button "Save"', 'see: text "Oolong", SOON'],
    ['fail', 'text "Oolong" is not on the page'],
  ),
  ...twins(
    'empty-record-arrives-late',
    (ok) => LIST + button(`send('POST', '/api/slow/${ok ? 422 : 201}').then(({ ok }) => ok && draw(['First', '-']))`),
    ['click: button "Save", sends: POST /api/slow/*', 'see: listitem, count: 1, SOON'],
    ['fail', 'expected 1, got 2'],
  ),
  ...twins(
    'record-arrives-after-timer',
    (ok) => LIST + button(`out.textContent = 'Wait'; setTimeout(() => ${ok} || draw(['First', '-']), 700)`),
    ['click: button "Save"', 'see: listitem, list: [First], SOON'],
    ['fail', 'list of listitem'],
  ),
  ...twins(
    'error-fades-in',
    (ok) => `<h1>Form</h1><p id="error" role="alert" style="opacity: 0; transition: opacity 200ms 400ms">Refused</p>
      ${button(`out.textContent = 'Sent'; error.style.opacity = ${ok ? 0 : 1}`)}`,
    ['click: button "Save"', 'absent: alert, anchor: heading "Form", SOON'],
    ['fail', 'expected absent'],
  ),
  ...works(
    'banner-fades-out',
    `<h1>Form</h1><p id="banner" style="transition: opacity 400ms">Welcome</p>${button('banner.style.opacity = 0')}`,
    ['click: button "Save"', 'absent: text "Welcome", anchor: heading "Form"'],
  ),
  ...twins(
    'old-message',
    (ok) => `<p role="status" id="note">Saved</p>
      ${button(ok ? `note.outerHTML = '<p role=status>Saved</p>'` : `out.textContent = 'Other'`)}`,
    ['click: button "Save"', 'see: status, text: Saved, new: true, SOON'],
    ['fail', 'none is new'],
  ),
  ...works(
    'brief-alert',
    button(`out.innerHTML = '<b role=alert>Out of stock</b>'; setTimeout(() => (out.innerHTML = ''), 300)`),
    ['click: button "Save"', 'see: alert, text: Out of stock, new: true'],
  ),
  ...twins(
    'does-not-stay',
    (ok) => `<p id="note">Saved</p><script>onclick = () => ${ok} || setTimeout(() => note.remove(), 1500)</script>`,
    ['click: text "Saved"', 'see: text "Saved", stays: 2s, SOON'],
    ['fail', 'text "Saved" is not on the page'],
  ),
  ...Object.entries({
    undisplayed: ['display: none', 'display: none'],
    transparent: ['opacity: 0', 'opacity: 0'],
    'off-the-page': ['position: absolute; left: -9999px', 'out of sight'],
  }).flatMap(([id, [style, why]]) =>
    caught(
      `text-${id}`,
      `<p style="${style}">Saved</p>`,
      ['see: text "Saved", SOON'],
      ['fail', `hidden match: ${why}`],
    ),
  ),
  ...twins(
    'hidden-part-of-text',
    (ok) => `<ul><li>Bob <span ${ok ? '' : 'hidden'}>admin</span></li></ul>`,
    ['see: listitem, text: admin, SOON'],
    ['fail', 'got "Bob"'],
  ),
  ...twins(
    'alert-under-aria-hidden',
    (ok) => `<h1>Form</h1><div aria-hidden="true"><p role="alert" ${ok ? 'hidden' : ''}>Refused</p></div>`,
    ['absent: alert, anchor: heading "Form", SOON'],
    ['fail', 'expected absent'],
  ),
  ...caught(
    'absent-on-wrong-page',
    '<h1>Sign in</h1>',
    ['absent: button "Purge", anchor: heading "Notes", SOON'],
    ['fail', 'the anchor'],
  ),
  ...twins(
    'absent-after-failed-read',
    (ok) =>
      `<h1 id="head">Notes</h1><script>fetch('/api/status/${ok ? 200 : 500}').then(() => (head.textContent = 'Read'))</script>`,
    ['absent: text "Oolong", anchor: heading "Read"'],
    ['inconclusive', 'GET /api/status/500 500 failed'],
  ),
  ...twins(
    'sent-away-after-opening',
    (ok) => `<h1>Admin</h1><script>fetch('/api/slow/200').then(() => ${ok} || location.replace('/blank'))</script>`,
    ['url: { matches: sent-away }, SOON'],
    ['fail', '/blank'],
  ),
  ...caught('page-not-found', '', ['open: /api/status/404', 'url: /api/status/404'], ['fail', 'got 404']),
  ...works('expected-status', '', ['open: /api/status/403, status: 403', 'url: /api/status/403']),
];

export const VERDICTS = [...deadClicks, ...writes, ...checks];

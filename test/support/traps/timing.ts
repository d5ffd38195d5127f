import { caught, twins, works } from './define.ts';

// Pages on which the answer depends on when one looks, or on what caused a change.

const OUT = '<p id="out" role="status"></p>';
const button = (script) => `<h1>Form</h1><button onclick="${script}">Save</button>${OUT}`;
const CLICK = 'click: button "Save"';
const SAVED = 'see: status, text: Saved';
const NO_ERROR = 'absent: text "Refused", anchor: heading "Form", SOON';
const shows = (ok) => `(out.textContent = '${ok ? 'Saved' : 'Refused'}')`;

export const TIMING = [
  ...twins(
    'success-taken-back',
    (ok) => button(`out.textContent = 'Saved'; send('POST', '/api/slow/${ok ? 200 : 409}').then(() => ${shows(ok)})`),
    [CLICK, `${SAVED}, SOON`],
    ['fail', 'status'],
  ),
  ...twins(
    'error-after-two-requests',
    (ok) =>
      button(
        `send('POST', '/api/slow/200').then(() => fetch('/api/slow/200')).then((reply) => reply.json()).then(() => ${shows(ok)})`,
      ),
    [CLICK, NO_ERROR],
    ['fail', 'expected absent'],
  ),
  ...twins(
    'error-through-a-message-channel',
    (ok) =>
      button(
        `const { port1, port2 } = new MessageChannel(); port1.onmessage = () => setTimeout(() => ${shows(ok)}, 500); port2.postMessage(0)`,
      ),
    [CLICK, NO_ERROR],
    ['fail', 'expected absent'],
  ),
  ...twins(
    'error-when-idle',
    (ok) => button(`this.className = 'busy'; requestIdleCallback(() => setTimeout(() => ${shows(ok)}, 300))`),
    [CLICK, NO_ERROR],
    ['fail', 'expected absent'],
  ),
  ...twins(
    'error-after-an-animation',
    (ok) => button(`this.animate({ opacity: [1, 0.5] }, 500).finished.then(() => ${shows(ok)})`),
    [CLICK, NO_ERROR],
    ['fail', 'expected absent'],
  ),
  ...twins(
    'error-on-the-next-page',
    () => '<h1>Form</h1><form action="SELF/next"><button>Save</button></form>',
    [CLICK, NO_ERROR],
    ['fail', 'step 3'],
    (ok) => ({ frames: { next: `<h1>Form</h1><p>${ok ? 'Saved' : 'Refused'}</p>` } }),
  ),
  ...twins(
    'lost-on-reload',
    (ok) =>
      `${button(`out.textContent = 'Saved'; ${ok ? `localStorage.setItem('note', 'Saved')` : ''}`)}<script>out.textContent = localStorage.note ?? 'Empty'</script>`,
    [CLICK, SAVED, 'reload: true', `${SAVED}, SOON`],
    ['fail', 'got "Empty"'],
  ),
  ...twins(
    'form-gets-500',
    (ok) => `<form method="post" action="/api/slow/${ok ? 200 : 500}"><button>Save</button></form>`,
    [CLICK, 'url: /api/slow/*'],
    ['fail', 'POST /api/slow/500'],
  ),
  ...caught(
    'autosave-gets-500',
    `<input aria-label="Name" oninput="setTimeout(() => send('PUT', '/api/slow/500'), 500)"><input aria-label="Town">`,
    ['fill: textbox "Name", with: Ann', 'fill: textbox "Town", with: Oslo', 'see: textbox "Name", value: Ann'],
    ['fail', 'PUT /api/slow/500'],
  ),
  ...caught(
    'write-in-a-frame-gets-500',
    '<iframe src="SELF/inner"></iframe>',
    ['click: frame "iframe" >> button "Save"', 'see: frame "iframe" >> status, text: Saved'],
    ['fail', 'POST /api/slow/500'],
    { frames: { inner: button(`out.textContent = 'Saved'; send('POST', '/api/slow/500')`) } },
  ),
  ...caught(
    'write-then-redirect-gets-500',
    button(`send('POST', '/api/slow/500').then(() => (location.href = '/blank'))`),
    [CLICK, 'see: heading "Blank"'],
    ['fail', 'POST /api/slow/500'],
  ),
  ...caught(
    'write-in-a-worker-gets-500',
    `${button(`out.textContent = 'Saved'; worker.postMessage(location.origin + '/api/slow/500')`)}
    <script>const worker = new Worker(URL.createObjectURL(new Blob(['onmessage = ({ data }) => fetch(data, { method: "POST" })'])))</script>`,
    [`${CLICK}, sends: POST /api/slow/*`, SAVED],
    ['fail', 'POST /api/slow/500'],
  ),
  ...caught(
    'dead-beside-pushed-events',
    `${button('')}<script>new EventSource('/api/events').onmessage = () => (out.textContent += '.')</script>`,
    ['see: status', CLICK, 'see: heading'],
    ['inconclusive', 'caused nothing at all'],
  ),
  ...caught(
    'dead-with-exception',
    button('nothing.here()'),
    [CLICK, 'see: heading'],
    ['inconclusive', 'caused nothing at all'],
  ),
  ...works(
    'restless-page',
    `<style>@keyframes spin { to { rotate: 1turn } } i { display: inline-block; animation: spin 1s infinite }</style><i>*</i>
    ${button(shows(true))}<script>new EventSource('/api/events'); setInterval(() => fetch('/api/slow/200'), 300)</script>`,
    [CLICK, NO_ERROR, 'see: status, count: 1'],
  ),
  ...works(
    'redrawn-all-the-time',
    `<div id="bar"></div>${OUT}<script>let count = 0; const timer = setInterval(() => { bar.innerHTML = '<button>Save</button>'; if (++count > 20) clearInterval(timer) }, 40);
    bar.onpointerdown = ({ target }) => target.matches('button') && ${shows(true)}</script>`,
    [CLICK, SAVED],
  ),
  ...works(
    'handlers-come-with-a-late-script',
    `<button>Save</button>${OUT}<script async src="/api/slow-script"></script>`,
    [CLICK, SAVED],
  ),
  ...works(
    'debounced-search',
    `<input aria-label="Search" oninput="clearTimeout(this.timer); this.timer = setTimeout(() => fetch('/api/slow/200').then(() => teas.children[1]?.remove()), 400)">
    <ul id="teas"><li>Green</li><li>Black</li></ul>`,
    ['type: textbox "Search", with: gre, sends: GET /api/slow/200', 'see: listitem, list: [Green]'],
  ),
  ...works(
    'menu-opens-on-focus',
    '<style>p { display: none } button:focus + p { display: block }</style><button>Save</button><p>Menu</p>',
    [CLICK, 'see: text "Menu"'],
  ),
  ...works(
    'route-within-the-page',
    `<a href="/orders" onclick="history.pushState(0, '', this.href); return false">Orders</a> <a href="#help">Help</a>`,
    [
      'click: link "Orders"',
      'url: /orders',
      'click: link "Help"',
      'url: "/orders#help"',
      'back: true',
      'back: true',
      'url: /route-within-the-page',
    ],
  ),
];

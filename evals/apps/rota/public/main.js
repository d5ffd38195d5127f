import { api } from './lib/api.js';
import { h } from './lib/dom.js';
import { link, navigate, startRouter } from './lib/router.js';
import { session } from './lib/session.js';
import { toastError } from './lib/toast.js';
import { approvalsView } from './views/approvals.js';
import { coverView } from './views/cover.js';
import { inboxView } from './views/inbox.js';
import { myShiftsView } from './views/my-shifts.js';
import { rotaView } from './views/rota.js';
import { signInView } from './views/sign-in.js';
import { timeOffView } from './views/time-off.js';

const ROLE_NAMES = { area: 'Area manager', manager: 'Café manager', staff: 'Staff' };
const PAGES = [
  { path: '/rota', title: 'Rota', view: rotaView, roles: ['area', 'manager', 'staff'] },
  { path: '/my-shifts', title: 'My shifts', view: myShiftsView, roles: ['manager', 'staff'] },
  { path: '/cover', title: 'Cover board', view: coverView, roles: ['manager', 'staff'] },
  { path: '/time-off', title: 'Time off', view: timeOffView, roles: ['manager', 'staff'] },
  { path: '/approvals', title: 'Approvals', view: approvalsView, roles: ['area', 'manager'] },
  { path: '/inbox', title: 'Inbox', view: inboxView, roles: ['manager', 'staff'] },
];

async function signOut() {
  Object.assign(session, await api('DELETE', '/session'));
  navigate('/');
}

function header(pages, current) {
  const links = pages.map((page) => link(page.path, page.title, { 'aria-current': page === current && 'page' }));
  return h(
    'header',
    {},
    h('strong', { class: 'brand' }, 'Kettle & Crumb'),
    h('nav', { 'aria-label': 'Main' }, links),
    h('span', {}, `${session.user.name} · ${ROLE_NAMES[session.user.role]}`),
    h('button', { onclick: () => signOut().catch(toastError) }, 'Sign out'),
  );
}

function render() {
  const app = document.querySelector('#app');
  const focused = document.activeElement?.id;
  for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  if (!session.user) {
    document.title = 'Sign in · Kettle & Crumb';
    app.replaceChildren(signInView(render));
    return;
  }
  if (location.pathname === '/') history.replaceState(null, '', '/rota');
  const pages = PAGES.filter((page) => page.roles.includes(session.user.role));
  const current = pages.find((page) => page.path === location.pathname);
  const content = current?.view() ?? h('p', { class: 'empty' }, 'This page does not exist, or is not for your role.');
  document.title = `${current?.title ?? 'Not found'} · Kettle & Crumb`;
  app.replaceChildren(header(pages, current), h('main', {}, h('h1', {}, current?.title ?? 'Not found'), content));
  if (focused) document.getElementById(focused)?.focus();
}

Object.assign(session, await api('GET', '/session'));
startRouter(render);

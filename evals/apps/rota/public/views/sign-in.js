import { api } from '../lib/api.js';
import { field, h, valuesOf } from '../lib/dom.js';
import { session } from '../lib/session.js';

export function signInView(onSignedIn) {
  const problem = h('p', { class: 'problem', role: 'alert' });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      Object.assign(session, await api('POST', '/session', valuesOf(event.target)));
      onSignedIn();
    } catch (error) {
      problem.textContent = error.message;
    }
  };
  const form = h(
    'form',
    { class: 'card sign-in', onsubmit },
    h('h1', {}, 'Kettle & Crumb rota'),
    field('Username', { name: 'username', required: true, autocomplete: 'username' }),
    field('Password', { name: 'password', type: 'password', required: true, autocomplete: 'current-password' }),
    problem,
    h('button', { class: 'primary' }, 'Sign in'),
  );
  return h('main', {}, form);
}

import { insert, messages } from '../store.mjs';

export function notify(person, text) {
  insert(messages, { personId: person.id, text, at: new Date().toISOString() });
}

export const inboxRoutes = {
  'GET /inbox': ({ user }) => messages.filter((message) => message.personId === user.id).reverse(),
};

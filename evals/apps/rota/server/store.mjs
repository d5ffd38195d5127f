import { ensure } from './input.mjs';

export const cafes = [];
export const people = [];
export const shifts = [];
export const requests = [];
export const messages = [];

let lastId = 0;

export function insert(table, fields) {
  const row = { id: ++lastId, ...fields };
  table.push(row);
  return row;
}

export function find(table, id, label) {
  const row = table.find((candidate) => candidate.id === id);
  ensure(row, 404, `That ${label} does not exist.`);
  return row;
}

export function remove(table, row) {
  table.splice(table.indexOf(row), 1);
}

export const personOf = (id) => find(people, id, 'person');

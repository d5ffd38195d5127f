// Days are `YYYY-MM-DD` and times are `HH:MM`, in café time, which is UTC. The server uses this file too.
const DAY_MS = 86_400_000;
const WEEKDAYS = ['Sun', 'Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat'];
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

export const addDays = (date, days) => new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);

export const isDate = (value) =>
  typeof value === 'string' && /^20\d\d-\d\d-\d\d$/.test(value) && Date.parse(value) > 0 && addDays(value, 0) === value;

export const daysBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / DAY_MS;

export const mondayOf = (date) => addDays(date, -((new Date(date).getUTCDay() + 6) % 7));

export const weekDays = (monday) => Array.from({ length: 7 }, (_, offset) => addDays(monday, offset));

export function minutesOf({ start, end }) {
  const minutes = (time) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3));
  return minutes(end) - minutes(start);
}

export function shortDay(date) {
  const day = new Date(date);
  return `${WEEKDAYS[day.getUTCDay()]} ${day.getUTCDate()} ${MONTHS[day.getUTCMonth()]}`;
}

export const longDay = (date) => `${shortDay(date)} ${date.slice(0, 4)}`;

export const shiftLabel = ({ date, start, end }) => `${longDay(date)}, ${start}–${end}`;

export function periodLabel({ from, to, days }) {
  const dates = from === to ? longDay(from) : `${longDay(from)} – ${longDay(to)}`;
  return `${dates} · ${days} ${days === 1 ? 'day' : 'days'}`;
}

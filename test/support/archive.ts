export const ARCHIVE = 'docs/test-sessions';

const COMMIT = 'https://git.example.com/shop/blob/0123456789012345678901234567890123456789';

/** Session folders and files that link to them, with `a` and `b` as the place of the two old ones. */
const tree = (a, b, up, aToB) => ({
  [`${ARCHIVE}/${a}/99-report.md`]: `[next](${aToB}/99-report.md) [guide](${up}guide.md) [own](screenshots/a.png)`,
  [`${ARCHIVE}/${a}/screenshots/a.png`]: 'picture',
  [`${ARCHIVE}/${b}/99-report.md`]: 'nothing to mend',
  [`${ARCHIVE}/2999-01-01_future/99-report.md`]: `[before](../${a}/99-report.md)`,
  [`${ARCHIVE}/README.md`]: `| [a](${a}/99-report.md) | \`${b}/\` |`,
  'docs/guide.md': `[b](test-sessions/${encodeURI(b)}/99-report.md) and 2020-01-05_cart-2, which is another`,
  'tests/cart.spec.ts': `// ${ARCHIVE}/${a}\n// ${COMMIT}/${ARCHIVE}/2020-01-05_cart`,
});

export const OLD_SESSIONS = tree('2020-01-05_cart', '2020-02-07_купоны', '../../', '../2020-02-07_купоны');
export const SWEPT = tree(
  '2020-01/2020-01-05_cart',
  '2020-02/2020-02-07_купоны',
  '../../../',
  '../../2020-02/2020-02-07_купоны',
);

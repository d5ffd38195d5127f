// The same work twice: as scenarios, and as a Playwright Test spec with the same requests, actions and checks.

const numbered = (count, one) => Array.from({ length: count }, (_, n) => one(n)).join('\n');

export const api = {
  scenarios: (count) => `scenarios:
${numbered(
  count,
  (n) => `  - id: item-${n}
    steps:
      - { api: POST /api/items, body: { name: item-${n} }, status: 201, save: { id: $.id } }
      - { api: "GET /api/items/{{id}}", json: { $.name: item-${n} } }
      - { api: "PATCH /api/items/{{id}}", body: { stars: 5 }, json: { $.stars: 5 } }
      - { api: "DELETE /api/items/{{id}}" }
      - { api: "GET /api/items/{{id}}", status: 404 }`,
)}`,

  spec: (count) => `for (let n = 0; n < ${count}; n++) test('item-' + n, async ({ request }) => {
  const made = await request.post('/api/items', { data: { name: 'item-' + n } });
  expect(made.status()).toBe(201);
  const path = '/api/items/' + (await made.json()).id;
  expect((await (await request.get(path)).json()).name).toBe('item-' + n);
  expect((await (await request.patch(path, { data: { stars: 5 } })).json()).stars).toBe(5);
  expect((await request.delete(path)).ok()).toBe(true);
  expect((await request.get(path)).status()).toBe(404);
});`,
};

export const browser = {
  scenarios: (count) => `defaults: { timeout: 30s }
scenarios:
${numbered(
  count,
  (n) => `  - id: order-${n}
    steps:
      - open: /form
      - { fill: textbox "Name", with: Ann ${n} }
      - { fill: textbox "Email", with: ann@example.com }
      - { select: combobox "Plan", with: Pro }
      - check: checkbox "Agree"
      - click: button "Add"
      - click: button "Save"
      - { see: status, text: Saved Ann ${n} }
      - click: link "Next"
      - see: heading "Done"`,
)}`,

  spec: (count) => `for (let n = 0; n < ${count}; n++) test('order-' + n, async ({ page }) => {
  await page.goto('/form');
  await page.getByRole('textbox', { name: 'Name' }).fill('Ann ' + n);
  await page.getByRole('textbox', { name: 'Email' }).fill('ann@example.com');
  await page.getByRole('combobox', { name: 'Plan' }).selectOption('Pro');
  await page.getByRole('checkbox', { name: 'Agree' }).check();
  await page.getByRole('button', { name: 'Add' }).click();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('status')).toContainText('Saved Ann ' + n);
  await page.getByRole('link', { name: 'Next' }).click();
  await expect(page.getByRole('heading', { name: 'Done' })).toBeVisible();
});`,
};

/** Replays `count` scenarios of a suite with evidence on. Exit 0 means that each of them passed. */
export function replayOf({ write, qa }, suite, count) {
  const file = `${suite === api ? 'api' : 'browser'}-${count}.qa.yaml`;
  write(file, suite.scenarios(count));
  return (options) => qa(['replay', file, '--out', 'evidence'], options);
}

// Posts a form to the API as JSON, then shows the refusal or draws the page again.

function showRefusal(form, text) {
  const alert = Object.assign(document.createElement('p'), { role: 'alert', textContent: text });
  form.after(alert);
}

async function redraw() {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), 'text/html');
  document.querySelector('main').replaceWith(fresh.querySelector('main'));
}

document.addEventListener('submit', async (event) => {
  const form = event.target;
  if (!form.dataset.api) return;
  event.preventDefault();
  document.querySelector('[role=alert]')?.remove();
  const fields = [...form.elements].filter((field) => field.name);
  const values = fields.map(({ name, type, value }) => [name, type === 'number' ? Number(value) : value]);
  const reply = await fetch(form.dataset.api, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(Object.fromEntries(values)),
  });
  if (!reply.ok) showRefusal(form, (await reply.json()).error);
  else if (form.dataset.next) location.assign(form.dataset.next);
  else await redraw();
});

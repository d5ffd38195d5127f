export async function api(method, path, body) {
  const response = await fetch(`/api${path}`, {
    method,
    headers: { 'content-type': 'application/json' },
    body: body && JSON.stringify(body),
  }).catch(() => {
    throw new Error('The server cannot be reached. Please try again.');
  });
  const answer = await response.json();
  if (response.status === 401 && path !== '/session') location.reload();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

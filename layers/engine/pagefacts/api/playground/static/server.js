// Calls to `pagefacts serve`. A refusal becomes an Error that says why.

async function call(route, options) {
  const response = await fetch(route, options).catch(() => {
    throw new Error("The server did not answer. Is `pagefacts serve` still running?");
  });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

export const getText = async (route) => (await call(route)).text();

export const get = async (route) => (await call(route)).json();

export async function post(route, body) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  return (await call(route, options)).json();
}

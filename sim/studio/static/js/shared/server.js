// Asking the server. Addresses are relative, so each carries the token that the page's own address has.
import { pause } from "./dom.js";

// A message that is meant for the user.
export class Refusal extends Error {}

async function ask(address, options, onWait) {
  for (;;) {
    let response;
    try {
      response = await fetch(`api/${address}`, { ...options, headers: { Accept: "application/json", ...options.headers } });
    } catch {
      response = null;
    }
    document.getElementById("offline").hidden = Boolean(response) && response.status !== 403;
    if (!response) throw new Refusal("The studio does not answer.");
    if (response.status === 500) throw new Refusal("This is a fault in lbf, not in your input. The studio's terminal has the details.");
    if (!response.ok) throw new Refusal(await response.text());
    const answer = await response.json();
    if (answer.error) throw new Refusal(answer.error);
    if (!answer.waiting) return answer;
    // The server is compiling or training. `onWait` shows that, and returns false if nobody is waiting any more.
    if (onWait?.(answer.waiting) === false) return new Promise(() => {});
    await pause(500);
  }
}

export const withQuery = (address, query) => `${address}?${new URLSearchParams(query)}`;
export const get = (address, query = {}, onWait) => ask(withQuery(address, query), {}, onWait);

export function post(address, body, onWait) {
  return ask(address, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }, onWait);
}

export const upload = (address, file) => ask(withQuery(address, { name: file.name }), { method: "POST", body: file });

/**
 * @param {Response} response One that is not ok.
 * @returns {Promise<{message: string}>} The server's own explanation, from its JSON or from its page.
 */
export async function refusalIn(response) {
  if (response.headers.get("Content-Type") === "application/json") return response.json();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { message: page.querySelector("[role=alert]")?.textContent ?? `The server answered with error ${response.status}. Try again.` };
}

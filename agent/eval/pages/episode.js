// How a page tells the page server its goal and its reward. The server defines EPISODE before this runs.
const episode = {
  report(body) {
    return fetch("/report", { method: "POST", keepalive: true, body: JSON.stringify({ id: EPISODE.id, ...body }) });
  },
  start: (goal) => episode.report({ goal }),
  finish: (reward) => episode.report({ reward }),
};
addEventListener("error", (event) => event.message && episode.report({ error: event.message }));

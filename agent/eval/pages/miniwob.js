// Starts one seeded episode of a MiniWoB++ page, with only the task area in sight.
addEventListener("load", () => {
  // The page's own load handler must run first. A timer would do, but for being slowed in a background tab.
  const channel = new MessageChannel();
  channel.port1.onmessage = startMiniWoB;
  channel.port2.postMessage(null);
});

function startMiniWoB() {
  const style = document.createElement("style");
  style.textContent = "#reward-display, #sync-task-cover, #click-canvas { display: none !important }";
  document.head.append(style);

  const endEpisode = core.endEpisode;
  core.endEpisode = (...args) => {
    endEpisode(...args);
    if (WOB_DONE_GLOBAL) episode.finish(WOB_RAW_REWARD_GLOBAL);
  };
  Math.seedrandom(EPISODE.seed);
  core.EPISODE_MAX_TIME = 24 * 60 * 60 * 1000; // the runner keeps the time
  core.startEpisodeReal();
  const utterance = core.getUtterance();
  episode.start(utterance.utterance ?? utterance);
}

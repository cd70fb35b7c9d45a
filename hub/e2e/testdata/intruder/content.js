// Like a password manager, it adds a frame of its own when a login field gets the focus.
document.querySelector("[name=user]")?.addEventListener(
  "focus",
  () => document.body.append(Object.assign(document.createElement("iframe"), { src: chrome.runtime.getURL("menu.html") })),
  { once: true },
);

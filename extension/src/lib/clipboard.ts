/** Reports whether it worked. navigator.clipboard is missing over plain HTTP, which is how a hub on the LAN is reached. */
export function copyText(text: string): boolean {
  function fill(event: ClipboardEvent) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

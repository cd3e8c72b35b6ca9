/** What carries the transport's text to the service and back. In the served page, that is a WebSocket. */

const TOO_MANY = 4429;

/**
 * Opens a channel. Text can be sent at once, and goes in order. Nothing is heard after `close`.
 * @param {(text: string) => void} heard
 * @param {(crowded: boolean) => void} lost called if the channel breaks, or is turned away as one too many
 * @returns {{send: (text: string) => void, close: () => void}}
 */
export function openChannel(heard, lost) {
  // The address is relative, so the page also works under a proxy's path.
  const socket = new WebSocket(new URL("api/page", location.href).href.replace(/^http/, "ws"));
  /** @type {string[]} */
  const early = [];
  socket.onopen = () => {
    for (const text of early.splice(0)) socket.send(text);
  };
  socket.onmessage = ({ data }) => heard(data);
  socket.onclose = ({ code }) => lost(code === TOO_MANY);
  const offline = () => lost(false);
  addEventListener("offline", offline);
  return {
    send: (text) => (socket.readyState === WebSocket.CONNECTING ? early.push(text) : socket.send(text)),
    close() {
      removeEventListener("offline", offline);
      socket.onmessage = socket.onclose = null;
      // Browsers log an error when a socket is closed before it opens.
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    },
  };
}
